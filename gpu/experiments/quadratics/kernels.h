#pragma once

#include <cuda_runtime_api.h>

#include "gpu/experiments/quadratics/steps.h"

namespace warpglass::quadratics {

/// The one argument of every kernel: arrays of `count` elements in the GPU's memory.
struct Arrays {
    int count;
    const float *a, *b, *c;
    float *bSquared, *minusFourAc, *discriminant, *root, *plusNumerator, *minusNumerator;
    float *plus, *minus;
    int* solves;  ///< one counter
};

/// The eight kernels, bound to their arrays, for a stream or for a graph.
class Kernels {
public:
    /// Loads the kernels, so that no later time includes that.
    explicit Kernels(const Arrays& arrays);
    Kernels(const Kernels&) = delete;
    Kernels& operator=(const Kernels&) = delete;

    void launch(Step step, cudaStream_t stream);

    /// The result points into this object.
    cudaKernelNodeParams node(Step step);

private:
    Arrays arrays_;
    void* argument_ = &arrays_;
};

}  // namespace warpglass::quadratics

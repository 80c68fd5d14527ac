// The quadratic formula, cut into eight kernels of one operation each.
//
// Nobody should solve quadratics this way. It stands for any program made of many short kernels: with 64 equations a
// kernel's arithmetic takes nanoseconds, so all that is measured is the cost of getting it started.

#include "gpu/cuda/check.h"
#include "gpu/cuda/grid.h"
#include "gpu/experiments/quadratics/kernels.h"

namespace warpglass::quadratics {

__global__ void squareB(Arrays x) {
    if (const auto i = cuda::threadInGrid(); i < x.count) x.bSquared[i] = x.b[i] * x.b[i];
}

__global__ void minusFourAc(Arrays x) {
    if (const auto i = cuda::threadInGrid(); i < x.count) x.minusFourAc[i] = -4 * x.a[i] * x.c[i];
}

__global__ void sum(Arrays x) {
    if (const auto i = cuda::threadInGrid(); i < x.count) x.discriminant[i] = x.bSquared[i] + x.minusFourAc[i];
}

// Every solve passes through here once, so this is where they are counted for the check.
__global__ void squareRoot(Arrays x) {
    const auto i = cuda::threadInGrid();
    if (i == 0) atomicAdd(x.solves, 1);
    if (i < x.count) x.root[i] = sqrtf(x.discriminant[i]);
}

__global__ void addRoot(Arrays x) {
    if (const auto i = cuda::threadInGrid(); i < x.count) x.plusNumerator[i] = -x.b[i] + x.root[i];
}

__global__ void subtractRoot(Arrays x) {
    if (const auto i = cuda::threadInGrid(); i < x.count) x.minusNumerator[i] = -x.b[i] - x.root[i];
}

__global__ void dividePlus(Arrays x) {
    if (const auto i = cuda::threadInGrid(); i < x.count) x.plus[i] = x.plusNumerator[i] / (2 * x.a[i]);
}

__global__ void divideMinus(Arrays x) {
    if (const auto i = cuda::threadInGrid(); i < x.count) x.minus[i] = x.minusNumerator[i] / (2 * x.a[i]);
}

cudaKernelNodeParams Kernels::node(Step step) {
    constexpr int threadsPerBlock = 32;
    static const std::array inStepOrder{squareB, minusFourAc,  sum,        squareRoot,
                                        addRoot, subtractRoot, dividePlus, divideMinus};
    return {.func = reinterpret_cast<void*>(inStepOrder[indexOf(step)]),
            .gridDim = cuda::blocksFor(arrays_.count, threadsPerBlock),
            .blockDim = threadsPerBlock,
            .kernelParams = &argument_};
}

void Kernels::launch(Step step, cudaStream_t stream) {
    const cudaKernelNodeParams kernel = node(step);
    CUDA_CHECK(cudaLaunchKernel(kernel.func, kernel.gridDim, kernel.blockDim, kernel.kernelParams, 0, stream));
}

Kernels::Kernels(const Arrays& arrays) : arrays_(arrays) {
    for (const StepInfo& info : steps) {
        cudaFuncAttributes attributes;
        CUDA_CHECK(cudaFuncGetAttributes(&attributes, node(info.step).func));
    }
}

}  // namespace warpglass::quadratics

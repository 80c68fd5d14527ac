#pragma once

#include "gpu/cuda/gpu.h"
#include "gpu/cuda/routed_array.h"
#include "gpu/experiments/matmul/trial.h"

namespace warpglass::matmul {

/// Moves A and B to the GPU, and C back, by the route that the point's `memory` names.
///
/// Explicit copies happen before and after the timed region. Unified memory starts each sample on the host, so the trip
/// to the GPU is inside it: as page faults in the kernel, or as a phase of prefetching.
template <class T>
class GpuTrial : public ProductTrial<T> {
public:
    explicit GpuTrial(const Setup<T>& setup)
        : ProductTrial<T>(setup),
          route_(setup.point.settings.contains("memory") ? cuda::routeNamed(setup.point.word("memory"))
                                                         : cuda::Route::Explicit),
          pageableProduct_(setup.product) {}

    bool onGpu() const override { return true; }
    bool usesUnifiedMemory() const override { return cuda::isUnified(route_); }

    void allocate() override {
        a = {route_, this->input.a};
        b = {route_, this->input.b};
        c = {route_, pageableProduct_};
        this->product = c.host();
    }

    void upload() override { a.upload(), b.upload(); }
    void download() override { c.download(); }
    void rewind() override { a.rewind(), b.rewind(), c.rewind(); }
    void release() override { a = {}, b = {}, c = {}, this->product = {}; }

    void poison() override {
        ProductTrial<T>::poison();
        c.poison();
    }

    std::vector<Phase> phases() override {
        std::vector<Phase> all = ProductTrial<T>::phases();
        if (route_ == cuda::Route::UnifiedPrefetch) {
            all.insert(all.begin(), {"prefetch", [this] { a.prefetch(), b.prefetch(), c.prefetch(); }});
        }
        return all;
    }

protected:
    cuda::RoutedArray<const T> a;
    cuda::RoutedArray<const T> b;
    cuda::RoutedArray<T> c;

private:
    cuda::Route route_;
    std::span<T> pageableProduct_;
};

/// Skips the point on a GPU from before the tensor cores of TF32, bfloat16 and double.
inline void requireComputeCapability8(const std::string& what) {
    if (cuda::deviceAttribute(cudaDevAttrComputeCapabilityMajor) < 8) {
        throw Skip(what + " needs a GPU of compute capability 8.0 or later");
    }
}

}  // namespace warpglass::matmul

#include "gpu/cuda/gpu.h"

#include <cmath>

namespace warpglass::cuda {

int deviceAttribute(cudaDeviceAttr attribute) {
    int device = 0;
    int value = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

void Gpu::select() {
    // cudaSetDevice creates the context. Most programs never call it, and pay for that in their first cudaMalloc.
    if (index_ != 0) CUDA_CHECK(cudaSetDevice(index_));
}

void Gpu::synchronize() {
    CUDA_CHECK(cudaDeviceSynchronize());
}

void Gpu::flushCache() {
    if (cacheFiller_.size() == 0) cacheFiller_ = Buffer<std::byte>(deviceAttribute(cudaDevAttrL2CacheSize));
    cacheFiller_.zero();
}

double Gpu::timeNs(const std::function<void()>& enqueue) {
    if (!stopwatch_) stopwatch_ = Stopwatch();
    auto& [gate, start, stop] = *stopwatch_;
    gate.close();
    CUDA_CHECK(cudaEventRecord(start.get()));
    enqueue();
    CUDA_CHECK(cudaEventRecord(stop.get()));
    gate.open();
    CUDA_CHECK(cudaEventSynchronize(stop.get()));

    float milliseconds = 0;
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()));
    return std::round(static_cast<double>(milliseconds) * 1e6);
}

}  // namespace warpglass::cuda

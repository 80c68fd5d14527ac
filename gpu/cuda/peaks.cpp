#include "gpu/cuda/peaks.h"

#include <algorithm>
#include <cmath>

namespace warpglass::cuda {
namespace {

/// Work doubles until it takes this long, which hides the cost of starting it on a fast GPU and spares a slow one.
constexpr double longEnoughSeconds = 1e-3;

}  // namespace

Peaks::Peaks(int index) : gpu_(index) {
    gpu_.select();
    std::size_t freeBytes = 0;
    std::size_t totalBytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&freeBytes, &totalBytes));
    source_ = Buffer<std::byte>(std::min(std::size_t{1} << 30, freeBytes / 4 / 4096 * 4096));
    target_ = Buffer<std::byte>(source_.size());
    CUDA_CHECK(cudaMemset(source_.data(), 0x3C, source_.bytes()));  // a small number in every type
}

double Peaks::bestRate(double amount, const std::function<void()>& enqueue) {
    constexpr int runs = 5;
    enqueue();  // loads the kernel
    double leastNs = HUGE_VAL;
    for (int run = 0; run < runs; ++run) leastNs = std::min(leastNs, gpu_.timeNs(enqueue));
    return amount / leastNs * 1e9;
}

double Peaks::copyBandwidth() {
    return bestRate(2 * static_cast<double>(source_.bytes()), [&] {
        CUDA_CHECK(cudaMemcpyAsync(target_.data(), source_.data(), source_.bytes(), cudaMemcpyDeviceToDevice));
    });
}

template <class T>
double Peaks::multiplyAddRate() {
    const int blocks = 48 * deviceAttribute(cudaDevAttrMultiProcessorCount);
    for (int rounds = 4;; rounds *= 2) {
        const auto launch = [&] { return launchMultiplyAdds(reinterpret_cast<T*>(target_.data()), blocks, rounds); };
        const double flops = launch();
        const double rate = bestRate(flops, launch);
        if (flops / rate >= longEnoughSeconds) return rate;
    }
}

double Peaks::tensorRate(cudaDataType type) {
    const bool wide = type == CUDA_R_64F;
    const std::size_t elementBytes = wide ? 8 : type == CUDA_R_32F ? 4 : 2;
    const cublasComputeType_t sums = wide                 ? CUBLAS_COMPUTE_64F
                                     : type == CUDA_R_32F ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                          : CUBLAS_COMPUTE_32F;
    const double wideOne = 1;
    const float narrowOne = 1;
    const void* const one = wide ? static_cast<const void*>(&wideOne) : &narrowOne;
    const double zero = 0;  // in either type
    double best = 0;
    for (int n = 1024; elementBytes * n * n <= source_.bytes(); n *= 2) {
        const double flops = 2.0 * n * n * n;
        best = std::max(best, bestRate(flops, [&] {
                            CUDA_CHECK(cublasGemmEx(blas_.handle(), CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, one,
                                                    source_.data(), type, n, source_.data(), type, n, &zero,
                                                    target_.data(), type, n, sums, CUBLAS_GEMM_DEFAULT));
                        }));
        if (flops / best >= longEnoughSeconds) break;
    }
    return best;
}

template double Peaks::multiplyAddRate<float>();
template double Peaks::multiplyAddRate<double>();

}  // namespace warpglass::cuda

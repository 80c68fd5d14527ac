#include "gpu/cuda/peaks.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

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
    CUDA_CHECK(cudaMemset(source_.data(), 0x3C, source_.bytes()));  // a small number, as a float and as a double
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

template <class T>
double Peaks::tensorRate() {
    constexpr bool single = std::is_same_v<T, float>;
    CUDA_CHECK(cublasSetMathMode(blas_.handle(), single ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH));
    const auto* const factor = reinterpret_cast<const T*>(source_.data());
    auto* const product = reinterpret_cast<T*>(target_.data());
    double best = 0;
    for (int n = 1024; sizeof(T) * n * n <= source_.bytes(); n *= 2) {
        const auto gemm = [&](auto* cublasGemm) {
            const T one = 1;
            const T zero = 0;
            CUDA_CHECK(cublasGemm(blas_.handle(), CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, factor, n, factor, n, &zero,
                                  product, n));
        };
        const double flops = 2.0 * n * n * n;
        best = std::max(best, bestRate(flops, [&] {
                            if constexpr (single) {
                                gemm(cublasSgemm);
                            } else {
                                gemm(cublasDgemm);
                            }
                        }));
        if (flops / best >= longEnoughSeconds) break;
    }
    return best;
}

template double Peaks::multiplyAddRate<float>();
template double Peaks::multiplyAddRate<double>();
template double Peaks::tensorRate<float>();
template double Peaks::tensorRate<double>();

}  // namespace warpglass::cuda

#include "gpu/cuda/blas.h"

#include <stdexcept>

#include <fmt/format.h>

namespace warpglass::cuda {

void check(cublasStatus_t status, const char* call, const char* file, int line) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    if (status == CUBLAS_STATUS_ALLOC_FAILED) check(cudaErrorMemoryAllocation, call, file, line);
    throw std::runtime_error(fmt::format("{} failed at {}:{}: {}", call, file, line, cublasGetStatusString(status)));
}

cublasHandle_t Blas::handle() {
    if (!handle_) {
        cublasHandle_t created = nullptr;
        CUDA_CHECK(cublasCreate(&created));
        handle_.reset(created);
    }
    return handle_.get();
}

}  // namespace warpglass::cuda

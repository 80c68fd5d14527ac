#include "gpu/cuda/check.h"

#include <fmt/format.h>

#include "gpu/harness/trial.h"

namespace warpglass::cuda {

void check(cudaError_t status, const char* call, const char* file, int line) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // or the next launch would be blamed for it
    if (status == cudaErrorMemoryAllocation) {
        throw Skip("Out of GPU memory. Choose a smaller size, or close other programs that use the GPU");
    }
    throw std::runtime_error(fmt::format("{} failed at {}:{}: {}", call, file, line, cudaGetErrorString(status)));
}

}  // namespace warpglass::cuda

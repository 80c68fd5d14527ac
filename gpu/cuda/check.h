#pragma once

#include <cuda_runtime_api.h>

namespace warpglass::cuda {

/// Throws Skip when the GPU is out of memory, and std::runtime_error for any other failure.
void check(cudaError_t status, const char* call, const char* file, int line);

}  // namespace warpglass::cuda

/// Runs a CUDA or cuBLAS call, and throws with the call and its place if it fails.
#define CUDA_CHECK(...) ::warpglass::cuda::check((__VA_ARGS__), #__VA_ARGS__, __FILE_NAME__, __LINE__)

/// Follows every kernel launch, which has no status of its own.
#define CUDA_CHECK_LAUNCH() ::warpglass::cuda::check(cudaGetLastError(), "A kernel launch", __FILE_NAME__, __LINE__)

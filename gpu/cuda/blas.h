#pragma once

#include <cublas_v2.h>

#include "gpu/cuda/owners.h"

namespace warpglass::cuda {

/// Lets CUDA_CHECK take cuBLAS calls too.
void check(cublasStatus_t status, const char* call, const char* file, int line);

/// A cuBLAS handle, made on first use and then kept, as a program would keep it: only a cold start pays for it.
class Blas {
public:
    cublasHandle_t handle();

private:
    Owner<cublasHandle_t, cublasDestroy> handle_;
};

}  // namespace warpglass::cuda

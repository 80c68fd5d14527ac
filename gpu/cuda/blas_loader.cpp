// cuBLAS is loaded and not linked, so that a package built with CUDA still runs its CPU variants on a laptop that has
// none. Each function that the experiments call is defined here, and passes its arguments on. Without the library it
// throws Skip.

#include <cublas_v2.h>

#include "gpu/harness/loaded_library.h"

namespace {

using warpglass::LoadedLibrary;

/// The system's, or else the toolkit's that the build found. This loads it as the program starts, just as linking
/// would, so that a cold start measures the same.
const char* const blasFile =
    LoadedLibrary::exists(WARPGLASS_CUBLAS_NAME) || !LoadedLibrary::exists(WARPGLASS_CUBLAS_PATH)
        ? WARPGLASS_CUBLAS_NAME
        : WARPGLASS_CUBLAS_PATH;

}  // namespace

#define PASS_ON(name, ...)                                                                       \
    static auto* const real = LoadedLibrary("cuBLAS", blasFile).function<decltype(name)>(#name); \
    return real(__VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses,modernize-avoid-c-arrays)

// The functions that come in both precisions. P is S or D.
#define DEFINE_FOR(P, T)                                                                                               \
    cublasStatus_t cublas##P##gemm_v2(cublasHandle_t h, cublasOperation_t opA, cublasOperation_t opB, int m, int n,    \
                                      int k, const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta,  \
                                      T* c, int ldc) {                                                                 \
        PASS_ON(cublas##P##gemm_v2, h, opA, opB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);                        \
    }                                                                                                                  \
    cublasStatus_t cublas##P##getrfBatched(cublasHandle_t h, int n, T* const* a, int lda, int* pivots, int* info,      \
                                           int count) {                                                                \
        PASS_ON(cublas##P##getrfBatched, h, n, a, lda, pivots, info, count);                                           \
    }                                                                                                                  \
    cublasStatus_t cublas##P##getriBatched(cublasHandle_t h, int n, const T* const* a, int lda, const int* pivots,     \
                                           T* const* c, int ldc, int* info, int count) {                               \
        PASS_ON(cublas##P##getriBatched, h, n, a, lda, pivots, c, ldc, info, count);                                   \
    }                                                                                                                  \
    cublasStatus_t cublas##P##matinvBatched(cublasHandle_t h, int n, const T* const* a, int lda, T* const* c, int ldc, \
                                            int* info, int count) {                                                    \
        PASS_ON(cublas##P##matinvBatched, h, n, a, lda, c, ldc, info, count);                                          \
    }

DEFINE_FOR(S, float)
DEFINE_FOR(D, double)

cublasStatus_t cublasCreate_v2(cublasHandle_t* h) {
    PASS_ON(cublasCreate_v2, h);
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t h) {
    PASS_ON(cublasDestroy_v2, h);
}

cublasStatus_t cublasGemmEx(cublasHandle_t h, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k,
                            const void* alpha, const void* a, cudaDataType typeA, int lda, const void* b,
                            cudaDataType typeB, int ldb, const void* beta, void* c, cudaDataType typeC, int ldc,
                            cublasComputeType_t sums, cublasGemmAlgo_t algorithm) {
    // The header overloads this name, so decltype cannot give its type.
    using Function = cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const void*,
                                    const void*, cudaDataType, int, const void*, cudaDataType, int, const void*, void*,
                                    cudaDataType, int, cublasComputeType_t, cublasGemmAlgo_t);
    static auto* const real = LoadedLibrary("cuBLAS", blasFile).function<Function>("cublasGemmEx");
    return real(h, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc, sums, algorithm);
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int* value) {
    PASS_ON(cublasGetProperty, type, value);
}

const char* cublasGetStatusString(cublasStatus_t status) {
    PASS_ON(cublasGetStatusString, status);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t h, cublasMath_t mode) {
    PASS_ON(cublasSetMathMode, h, mode);
}

cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t h, cublasPointerMode_t mode) {
    PASS_ON(cublasSetPointerMode_v2, h, mode);
}

cublasStatus_t cublasSasum_v2(cublasHandle_t h, int n, const float* x, int strideX, float* sum) {
    PASS_ON(cublasSasum_v2, h, n, x, strideX, sum);
}

cublasStatus_t cublasSaxpy_v2(cublasHandle_t h, int n, const float* a, const float* x, int strideX, float* y,
                              int strideY) {
    PASS_ON(cublasSaxpy_v2, h, n, a, x, strideX, y, strideY);
}

cublasStatus_t cublasScopy_v2(cublasHandle_t h, int n, const float* x, int strideX, float* y, int strideY) {
    PASS_ON(cublasScopy_v2, h, n, x, strideX, y, strideY);
}

cublasStatus_t cublasSdot_v2(cublasHandle_t h, int n, const float* x, int strideX, const float* y, int strideY,
                             float* dot) {
    PASS_ON(cublasSdot_v2, h, n, x, strideX, y, strideY, dot);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses,modernize-avoid-c-arrays)

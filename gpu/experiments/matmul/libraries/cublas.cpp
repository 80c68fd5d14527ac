// Let NVIDIA's library do it. GEMM computes C = α·A·B + β·C, with a kernel chosen for this GPU and this size.
//
// cuBLAS stores matrices column after column, so it sees each of ours transposed. Nothing has to be copied for that:
// Cᵀ = Bᵀ·Aᵀ, so it is enough to pass B first.

#include "gpu/experiments/matmul/libraries/cublas.h"

namespace warpglass::matmul {

template <class T>
void BlasTrial<T>::multiply() {
    using Sum = std::conditional_t<IsShortFloat<T>, float, T>;
    const int n = this->input.n;
    const Sum alpha = 1;
    const Sum beta = 0;
    const T* const left = this->b.device();
    const T* const right = this->a.device();
    T* const out = this->c.device();
    if constexpr (std::is_same_v<T, float>) {
        CUDA_CHECK(
            cublasSgemm(blas.handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, left, n, right, n, &beta, out, n));
    } else if constexpr (std::is_same_v<T, double>) {
        CUDA_CHECK(
            cublasDgemm(blas.handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, left, n, right, n, &beta, out, n));
    } else {
        // 16-bit floats go to the tensor cores, and are summed in float, as deep learning does it.
        const cudaDataType type = std::is_same_v<T, Half> ? CUDA_R_16F : CUDA_R_16BF;
        CUDA_CHECK(cublasGemmEx(blas.handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, left, type, n, right, type, n,
                                &beta, out, type, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    }
}

template <class T>
void BlasTrial<T>::allocate() {
    if constexpr (std::is_same_v<T, Bfloat16>) requireComputeCapability8("bfloat16");
    GpuTrial<T>::allocate();
    // Full precision: no TF32, and no partial sums in 16 bits.
    CUDA_CHECK(cublasSetMathMode(
        blas.handle(), IsShortFloat<T> ? CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION : CUBLAS_DEFAULT_MATH));
}

template <class T>
TrialPointer makeCublas(const Setup<T>& setup) {
    return std::make_unique<BlasTrial<T>>(setup);
}

template class BlasTrial<float>;
template TrialPointer makeCublas(const Setup<float>&);
template TrialPointer makeCublas(const Setup<double>&);
template TrialPointer makeCublas(const Setup<Half>&);
template TrialPointer makeCublas(const Setup<Bfloat16>&);

}  // namespace warpglass::matmul

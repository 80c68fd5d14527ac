// One more line lets cuBLAS use the tensor cores for floats.
//
// The call and the data are those of the cuBLAS variant, but the factors are rounded to TF32, with 10 bits of fraction
// in place of 23. Look at the error beside the time: it is hundreds of times larger. It is only a permission, and for
// small matrices cuBLAS may stay in FP32.

#include "gpu/experiments/matmul/libraries/cublas.h"

namespace warpglass::matmul {
namespace {

class BlasInTf32 final : public BlasTrial<float> {
public:
    using BlasTrial::BlasTrial;

    void allocate() override {
        requireComputeCapability8("TF32");
        BlasTrial::allocate();
        CUDA_CHECK(cublasSetMathMode(blas.handle(), CUBLAS_TF32_TENSOR_OP_MATH));
    }

private:
    double tolerance() const override { return tf32Tolerance; }
};

}  // namespace

TrialPointer makeCublasTf32(const Setup<float>& setup) {
    return std::make_unique<BlasInTf32>(setup);
}

}  // namespace warpglass::matmul

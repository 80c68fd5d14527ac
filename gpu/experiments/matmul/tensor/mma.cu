// Tensor cores by hand, in a shape that suits the type and the size.
//
// The kernel is multiplyOnTensorCores. The list of its shapes follows it, each with the costs that forecast its time.

#include "gpu/experiments/matmul/planning/trial.cuh"
#include "gpu/experiments/matmul/tensor/mma.cuh"

namespace warpglass::matmul {
namespace tensor {

// The shapes to choose from on any GPU. Each fits the 99 KB of shared memory that a GeForce card gives a block.
template <class T>
std::vector<Kernel<T>> kernels() {
    if constexpr (std::is_same_v<T, float>) {
        return {kernel<Tf32Pieces, Shape<256, 128, 16, 64, 64, 3, 1>>({730, 730, 3250, 2090}),
                kernel<Tf32Pieces, Shape<64, 64, 32, 32, 32, 4, 3>>({300, 300, 1110, 730})};
    } else if constexpr (std::is_same_v<T, double>) {
        return {kernel<DoublePieces<8>, Shape<64, 64, 16, 32, 32, 4, 3>, 1>({580, 580, 1270, 890})};
    } else {
        return {kernel<ShortPieces<T>, Shape<128, 256, 32, 64, 64, 3, 1>>({690, 690, 5350, 1390}),
                kernel<ShortPieces<T>, Shape<64, 64, 64, 32, 32, 4, 3>>({370, 370, 610, 850})};
    }
}

}  // namespace tensor

// The rest is the host's side.

/// Defined in warpgroups.cu, which is built for compute capability 9.0 alone.
template <class T>
std::vector<Kernel<T>> kernelsForHopper();

template <class T>
using OnGpu =
    std::conditional_t<IsShortFloat<T>, std::conditional_t<std::is_same_v<T, Half>, __half, __nv_bfloat16>, T>;

template <class T>
class TensorTrial final : public PlannedTrial<T, OnGpu<T>> {
public:
    TensorTrial(const Setup<T>& setup, bool mmaOnly)
        : PlannedTrial<T, OnGpu<T>>(setup, tensor::kernels<OnGpu<T>>()), mmaOnly_(mmaOnly) {}

    void allocate() override {
        requireComputeCapability8("This kernel");
        if (!mmaOnly_ && cuda::deviceAttribute(cudaDevAttrComputeCapabilityMajor) == 9 &&
            cuda::deviceAttribute(cudaDevAttrComputeCapabilityMinor) == 0) {
            this->kernels = kernelsForHopper<OnGpu<T>>();
        }
        PlannedTrial<T, OnGpu<T>>::allocate();
        cudaFuncAttributes built{};
        CUDA_CHECK(cudaFuncGetAttributes(&built, this->kernels.front().function));
        if (built.ptxVersion < 80) throw Skip("This build is for older GPUs. Build it again on this machine");
    }

private:
    double tolerance() const override {
        return std::is_same_v<T, float> ? tf32Tolerance : toleranceFor<T>(this->input.n);
    }

    bool mmaOnly_;
};

template <class T>
TrialPointer makeTensor(const Setup<T>& setup, bool mmaOnly) {
    return std::make_unique<TensorTrial<T>>(setup, mmaOnly);
}

template TrialPointer makeTensor(const Setup<float>&, bool);
template TrialPointer makeTensor(const Setup<double>&, bool);
template TrialPointer makeTensor(const Setup<Half>&, bool);
template TrialPointer makeTensor(const Setup<Bfloat16>&, bool);

}  // namespace warpglass::matmul

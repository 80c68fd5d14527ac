// A demonstration of why every result is checked: this variant is wrong.
//
// cublasSasum looks like the sum that BLAS lacks, but the "a" stands for absolute. On data with no negative values it
// gives the right answer, so it survives a casual test. Here half of the x are negative: their mean comes out as 5
// instead of 0, and the slope as 19 instead of 25. All else is the cuBLAS variant.

#include "gpu/experiments/regression/cublas.h"

namespace warpglass::regression {
namespace {

class AsumTrial final : public BlasTrial {
public:
    using BlasTrial::BlasTrial;

private:
    void sum(const float* values, int count, float* total) override {
        CUDA_CHECK(cublasSasum(blas.handle(), count, values, 1, total));
    }
};

}  // namespace

std::unique_ptr<Trial> makeCublasAsum(const Setup& setup) {
    return std::make_unique<AsumTrial>(setup);
}

}  // namespace warpglass::regression

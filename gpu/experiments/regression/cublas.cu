// Let the library do it: every sum is a dot product, and every prediction an axpy (y += a·x).
//
// Each call is well tuned, but each is also a separate pass over the data, with launches of its own. Scalars stay in
// the GPU's memory, so that no call has to wait for the one before it to reach the host.

#include <array>

#include "gpu/experiments/regression/cublas.h"

namespace warpglass::regression {

// The only step that is not a vector operation. It runs on one thread.
__global__ void solveForLine(BlasTotals* totals, double count) {
    const double meanX = totals->x / count;
    const double meanY = totals->y / count;
    const double slope = (totals->xy - count * meanX * meanY) / (totals->xx - count * meanX * meanX);
    totals->slope = slope;
    totals->intercept = meanY - slope * meanX;
}

// BLAS has no plain sum. A dot product with a vector of ones is one, and a stride of 0 makes that vector from one
// value.
void BlasTrial::sum(const float* values, int count, float* total) {
    CUDA_CHECK(cublasSdot(blas.handle(), count, values, 1, one(), 0, total));
}

void BlasTrial::fitLine() {
    const auto [x, y, count] = training();
    sum(x, count, &totals()->x);
    sum(y, count, &totals()->y);
    CUDA_CHECK(cublasSdot(blas.handle(), count, x, 1, y, 1, &totals()->xy));
    CUDA_CHECK(cublasSdot(blas.handle(), count, x, 1, x, 1, &totals()->xx));
    solveForLine<<<1, 1>>>(totals(), count);
    CUDA_CHECK_LAUNCH();
}

void BlasTrial::predict() {
    const auto [x, y, count] = test();
    CUDA_CHECK(cublasScopy(blas.handle(), count, &totals()->intercept, 0, predicted(), 1));
    CUDA_CHECK(cublasSaxpy(blas.handle(), count, &totals()->slope, x, 1, predicted(), 1));
}

void BlasTrial::score() {
    const auto [x, y, count] = test();
    float* const misses = misses_.data();
    CUDA_CHECK(cublasScopy(blas.handle(), count, predicted(), 1, misses, 1));
    CUDA_CHECK(cublasSaxpy(blas.handle(), count, minusOne(), y, 1, misses, 1));
    CUDA_CHECK(cublasSdot(blas.handle(), count, misses, 1, misses, 1, &totals()->squaredError));
}

std::vector<Phase> BlasTrial::phases() {
    return {{"fit", [this] { fitLine(); }}, {"predict", [this] { predict(); }}, {"error", [this] { score(); }}};
}

void BlasTrial::allocate() {
    GpuTrial::allocate();
    constants_ = cuda::Buffer<float>(2);
    misses_ = cuda::Buffer<float>(data.test.count());
    CUDA_CHECK(cublasSetPointerMode(blas.handle(), CUBLAS_POINTER_MODE_DEVICE));
}

void BlasTrial::upload() {
    GpuTrial::upload();
    constants_.upload(std::array{1.0F, -1.0F});
}

void BlasTrial::release() {
    GpuTrial::release();
    constants_ = {};
    misses_ = {};
}

std::unique_ptr<Trial> makeCublas(const Setup& setup) {
    return std::make_unique<BlasTrial>(setup);
}

}  // namespace warpglass::regression

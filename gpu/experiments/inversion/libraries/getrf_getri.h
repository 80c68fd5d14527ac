#pragma once

#include <utility>

#include "gpu/experiments/inversion/libraries/blas_trial.h"

namespace warpglass::inversion {

/// getrfBatched overwrites each matrix with its LU factors, and getriBatched makes the inverse from them.
template <class T>
class GetrfGetriTrial : public BlasTrial<T> {
public:
    explicit GetrfGetriTrial(const Setup<T>& setup) : BlasTrial<T>(setup, /*calls=*/2) {}

    std::vector<Phase> phases() override {
        return {{"factorise", [this] { factorise(); }}, {"invert", [this] { invert(); }}};
    }

    void upload() override {
        BlasTrial<T>::upload();
        spareIsCurrent_ = false;
    }

    /// Only the measuring needs a spare copy of the input, so a plain pass never makes one.
    void rewind() override {
        if (spare_.size() == 0) spare_ = cuda::Buffer<T>(this->matrices.size());
        if (!std::exchange(spareIsCurrent_, true)) spare_.upload(this->host.matrices.elements());
        CUDA_CHECK(cudaMemcpy(this->matrices.data(), spare_.data(), spare_.bytes(), cudaMemcpyDeviceToDevice));
    }

    void release() override {
        BlasTrial<T>::release();
        spare_ = {};
        spareIsCurrent_ = false;
    }

protected:
    /// Where getrf leaves each matrix's n row swaps for getri, in the GPU's memory.
    virtual int* pivots() const = 0;

private:
    void factorise() {
        const int n = this->n();
        const auto getrfBatched = forPrecision<T>(cublasSgetrfBatched, cublasDgetrfBatched);
        CUDA_CHECK(getrfBatched(this->blas.handle(), n, this->matrixPointers.data(), n, pivots(), this->info(0),
                                this->batch()));
    }

    void invert() {
        const int n = this->n();
        const auto getriBatched = forPrecision<T>(cublasSgetriBatched, cublasDgetriBatched);
        CUDA_CHECK(getriBatched(this->blas.handle(), n, this->matrixPointers.data(), n, pivots(),
                                this->inversePointers.data(), n, this->info(1), this->batch()));
    }

    cuda::Buffer<T> spare_;
    bool spareIsCurrent_ = false;  ///< a check may change the input
};

}  // namespace warpglass::inversion

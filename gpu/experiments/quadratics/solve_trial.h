#pragma once

#include "gpu/cuda/buffer.h"
#include "gpu/experiments/quadratics/kernels.h"
#include "gpu/experiments/quadratics/problem.h"

namespace warpglass::quadratics {

/// Everything but the way of launching: the arrays, their transfers and the check.
class SolveTrial : public Trial {
public:
    explicit SolveTrial(const Setup& setup);

    bool onGpu() const override { return true; }
    void allocate() override;
    void upload() override;
    std::vector<Phase> phases() override;
    void download() override;
    void release() override;
    void poison() override;
    void rewind() override;
    Verdict check() override;
    std::string shortenForTrace(int passes) override;

protected:
    /// Launches all the solves, each after the one before. They may still be running when it returns.
    virtual void launchSolves() = 0;

    /// How many solves go in one launch. A shortened run keeps to whole launches.
    virtual std::int64_t solvesPerLaunch() const { return 1; }

    std::int64_t solves() const { return solves_; }
    Kernels& kernels() { return *kernels_; }
    cudaStream_t stream() const { return stream_.get(); }

private:
    const Equations& equations_;
    std::int64_t solves_;
    Solution solution_;

    struct {
        cuda::Buffer<float> a, b, c, between, plus, minus;
        cuda::Buffer<int> solves;
    } memory_;
    std::optional<Kernels> kernels_;
    cuda::Stream stream_;
};

}  // namespace warpglass::quadratics

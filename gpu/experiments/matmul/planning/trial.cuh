#pragma once

#include "gpu/experiments/matmul/gpu_trial.h"
#include "gpu/experiments/matmul/planning/plan.cuh"

namespace warpglass::matmul {

// The rest is the host's side.

/// A variant with several kernels. D is the GPU's name for T.
template <class T, class D = T>
class PlannedTrial : public GpuTrial<T> {
public:
    PlannedTrial(const Setup<T>& setup, std::vector<Kernel<D>> candidates)
        : GpuTrial<T>(setup), kernels(std::move(candidates)), wanted_(setup.plan) {}

    void allocate() override {
        GpuTrial<T>::allocate();
        plan_ = wanted_ ? planNumber(*wanted_) : fastestPlan(kernels, this->input.n);
        if (plan_.workspaceBytes() == 0) return;
        workspace_ = cuda::Buffer<std::byte>(plan_.workspaceBytes());
        plan_.useWorkspace(workspace_.data());
    }

    void release() override {
        GpuTrial<T>::release();
        workspace_ = {};
    }

protected:
    void multiply() override {
        plan_.launch(reinterpret_cast<const D*>(this->a.device()), reinterpret_cast<const D*>(this->b.device()),
                     reinterpret_cast<D*>(this->c.device()));
    }

    std::vector<Kernel<D>> kernels;

private:
    Plan<D> planNumber(int number) const {
        const std::vector<Way<D>> ways = waysToMultiply(kernels, this->input.n);
        if (number >= std::ssize(ways)) throw Skip("There are no more plans");
        return {ways[number], this->input.n};
    }

    std::optional<int> wanted_;
    Plan<D> plan_;
    cuda::Buffer<std::byte> workspace_;
};

}  // namespace warpglass::matmul

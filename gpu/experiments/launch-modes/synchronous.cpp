// Launch a kernel, wait for it, and only then launch the next.
//
// The host and the GPU take turns. The GPU is idle while each launch travels to it, and again while the news that the
// kernel has finished travels back.

#include "gpu/experiments/launch-modes/variants.h"
#include "gpu/experiments/quadratics/solve_trial.h"

namespace warpglass::launch_modes {
namespace {

class Synchronous final : public quadratics::SolveTrial {
public:
    using SolveTrial::SolveTrial;

private:
    void launchSolves() override {
        for (std::int64_t i = 0; i < solves(); ++i) {
            for (const quadratics::StepInfo& info : quadratics::steps) {
                kernels().launch(info.step, stream());
                CUDA_CHECK(cudaStreamSynchronize(stream()));
            }
        }
    }
};

}  // namespace

std::unique_ptr<Trial> makeSynchronous(const quadratics::Setup& setup) {
    return std::make_unique<Synchronous>(setup);
}

}  // namespace warpglass::launch_modes

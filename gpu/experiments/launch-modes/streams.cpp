// Queue everything and never wait: two streams, forked and joined by events, keep the order on the GPU.
//
// The host runs ahead, and steps that do not depend on each other may overlap. But a solve still costs the host sixteen
// calls: eight launches, and a record and a wait for each fork and each join.

#include "gpu/experiments/launch-modes/variants.h"
#include "gpu/experiments/quadratics/solve_trial.h"
#include "gpu/experiments/quadratics/two_streams.h"

namespace warpglass::launch_modes {
namespace {

class Streams final : public quadratics::SolveTrial {
public:
    using SolveTrial::SolveTrial;

    void allocate() override {
        SolveTrial::allocate();
        streams_.emplace();
    }

    void release() override {
        streams_.reset();
        SolveTrial::release();
    }

private:
    void launchSolves() override {
        for (std::int64_t i = 0; i < solves(); ++i) streams_->enqueueSolve(kernels(), stream());
    }

    std::optional<quadratics::TwoStreams> streams_;
};

}  // namespace

std::unique_ptr<Trial> makeStreams(const quadratics::Setup& setup) {
    return std::make_unique<Streams>(setup);
}

}  // namespace warpglass::launch_modes

// Describe a solve once, as a graph, and then launch all eight kernels with one call.
//
// The graph is captured from the code for two streams. Instantiating it does, once, the checking and preparing that
// every separate launch would repeat.

#include "gpu/experiments/launch-modes/variants.h"
#include "gpu/experiments/quadratics/solve_trial.h"
#include "gpu/experiments/quadratics/two_streams.h"

namespace warpglass::launch_modes {
namespace {

class Graph final : public quadratics::SolveTrial {
public:
    using SolveTrial::SolveTrial;

    void allocate() override {
        SolveTrial::allocate();
        quadratics::TwoStreams streams;
        solve_ = cuda::instantiate(cuda::capture(stream(), [&] { streams.enqueueSolve(kernels(), stream()); }));
    }

    void release() override {
        solve_ = {};
        SolveTrial::release();
    }

private:
    void launchSolves() override {
        for (std::int64_t i = 0; i < solves(); ++i) CUDA_CHECK(cudaGraphLaunch(solve_.get(), stream()));
    }

    cuda::GraphExec solve_;
};

}  // namespace

std::unique_ptr<Trial> makeGraph(const quadratics::Setup& setup) {
    return std::make_unique<Graph>(setup);
}

}  // namespace warpglass::launch_modes

#include "gpu/experiments/launch-modes/variants.h"
#include "support/build.h"

namespace warpglass::launch_modes {
namespace {

std::unique_ptr<Trial> makeTrial(const quadratics::Setup& setup) {
    if constexpr (build::hasCuda) {
        if (setup.point.variant == "synchronous") return makeSynchronous(setup);
        if (setup.point.variant == "streams") return makeStreams(setup);
        if (setup.point.variant == "graph") return makeGraph(setup);
    }
    return nullptr;
}

}  // namespace

std::unique_ptr<Problem> makeProblem(const Point& point, bool /*gpuPresent*/) {
    return std::make_unique<quadratics::Quadratics>(point, makeTrial);
}

}  // namespace warpglass::launch_modes

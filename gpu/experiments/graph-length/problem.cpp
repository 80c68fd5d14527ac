#include "gpu/experiments/graph-length/variants.h"
#include "support/build.h"

namespace warpglass::graph_length {
namespace {

std::unique_ptr<Trial> makeTrial(const quadratics::Setup& setup) {
    if constexpr (build::hasCuda) {
        if (setup.point.variant == "child-graphs") return makeChildGraphs(setup);
        if (setup.point.variant == "flat") return makeFlat(setup);
    }
    return nullptr;
}

}  // namespace

std::unique_ptr<Problem> makeProblem(const Point& point, bool /*gpuPresent*/) {
    return std::make_unique<quadratics::Quadratics>(point, makeTrial);
}

}  // namespace warpglass::graph_length

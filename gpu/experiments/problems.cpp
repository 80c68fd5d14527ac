#include "gpu/experiments/problems.h"

#include "gpu/experiments/catalogue.h"
#include "gpu/experiments/list.h"

namespace warpglass {

#define DECLARE(folder)                                                        \
    namespace folder {                                                         \
    std::unique_ptr<Problem> makeProblem(const Point& point, bool gpuPresent); \
    }
WARPGLASS_EXPERIMENTS(DECLARE)

ProblemFactory problemFactory(std::string_view experiment) {
#define FACTORY(folder) folder::makeProblem,
    const std::vector<ProblemFactory> inCatalogueOrder{WARPGLASS_EXPERIMENTS(FACTORY)};
    return inCatalogueOrder[&experimentNamed(experiment) - catalogue().data()];
}

}  // namespace warpglass

#include "gpu/experiments/regression/trial.h"
#include "support/build.h"

namespace warpglass::regression {
namespace {

class Regression final : public Problem {
public:
    explicit Regression(const Point& point)
        : data_(makeDataset(point.integer("points"), point.real("x-offset"), point.integer("seed"))),
          reference_(data_) {}

    std::unique_ptr<Trial> trial(const Point& point) override {
        const Setup setup{data_, reference_, point};
        if (point.variant == "cpu") return makeCpu(setup);
        if constexpr (build::hasCuda) {
            if (point.variant == "no-shared") return makeNoShared(setup);
            if (point.variant == "shared") return makeShared(setup);
            if (point.variant == "fused") return makeFused(setup);
            if (point.variant == "cublas") return makeCublas(setup);
            if (point.variant == "cublas-asum") return makeCublasAsum(setup);
        }
        throw Skip("This build has no such variant");
    }

private:
    Dataset data_;
    Reference reference_;
};

}  // namespace

std::unique_ptr<Problem> makeProblem(const Point& point, bool /*gpuPresent*/) {
    return std::make_unique<Regression>(point);
}

}  // namespace warpglass::regression

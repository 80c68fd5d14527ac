// One core, one point at a time.
//
// The least-squares line goes through the mean of the points, with
//     slope = Σ (x − mean x)(y − mean y) / Σ (x − mean x)²
// The sums are doubles: a float holds 7 digits, so a sum of millions would stop noticing each new term.

#include "gpu/experiments/regression/trial.h"

namespace warpglass::regression {
namespace {

class Cpu final : public FitTrial {
public:
    using FitTrial::FitTrial;

    bool onGpu() const override { return false; }

    std::vector<Phase> phases() override {
        return {{"fit", [this] { fitLine(data.training); }},
                {"predict", [this] { predict(data.test); }},
                {"error", [this] { score(data.test); }}};
    }

private:
    void fitLine(const Samples& training) {
        double sumX = 0;
        double sumY = 0;
        for (std::int64_t i = 0; i < training.count(); ++i) {
            sumX += training.x[i];
            sumY += training.y[i];
        }
        const double meanX = sumX / static_cast<double>(training.count());
        const double meanY = sumY / static_cast<double>(training.count());

        double sumXY = 0;
        double sumXX = 0;
        for (std::int64_t i = 0; i < training.count(); ++i) {
            const double dx = training.x[i] - meanX;
            sumXY += dx * (training.y[i] - meanY);
            sumXX += dx * dx;
        }
        fit.slope = sumXY / sumXX;
        fit.intercept = meanY - fit.slope * meanX;
    }

    void predict(const Samples& test) {
        for (std::int64_t i = 0; i < test.count(); ++i) {
            predictions[i] = static_cast<float>(fit.slope * test.x[i] + fit.intercept);
        }
    }

    void score(const Samples& test) {
        double squaredError = 0;
        for (std::int64_t i = 0; i < test.count(); ++i) {
            const double miss = predictions[i] - test.y[i];
            squaredError += miss * miss;
        }
        fit.mse = squaredError / static_cast<double>(test.count());
    }
};

}  // namespace

std::unique_ptr<Trial> makeCpu(const Setup& setup) {
    return std::make_unique<Cpu>(setup);
}

}  // namespace warpglass::regression

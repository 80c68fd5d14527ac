#pragma once

#include <algorithm>
#include <limits>

#include "gpu/experiments/regression/reference.h"
#include "gpu/harness/trial.h"

namespace warpglass::regression {

struct Setup {
    const Dataset& data;
    const Reference& reference;
    const Point& point;  ///< lasts only while the trial is being made
};

/// Every variant ends with a fit and a prediction for each test point, in the host's memory.
class FitTrial : public Trial {
public:
    explicit FitTrial(const Setup& setup)
        : data(setup.data), predictions(data.test.count()), reference_(setup.reference) {}

    void poison() override {
        constexpr float nan = std::numeric_limits<float>::quiet_NaN();
        fit = {nan, nan, nan};
        std::ranges::fill(predictions, nan);
    }

    Verdict check() override { return reference_.judge(fit, predictions); }

protected:
    const Dataset& data;
    Fit fit;
    std::vector<float> predictions;

private:
    const Reference& reference_;
};

std::unique_ptr<Trial> makeCpu(const Setup& setup);
std::unique_ptr<Trial> makeNoShared(const Setup& setup);
std::unique_ptr<Trial> makeShared(const Setup& setup);
std::unique_ptr<Trial> makeFused(const Setup& setup);
std::unique_ptr<Trial> makeCublas(const Setup& setup);
std::unique_ptr<Trial> makeCublasAsum(const Setup& setup);

}  // namespace warpglass::regression

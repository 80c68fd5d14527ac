#pragma once

#include <span>

#include "gpu/experiments/regression/dataset.h"
#include "gpu/harness/measurement.h"

namespace warpglass::regression {

struct Fit {
    double slope = 0;
    double intercept = 0;
    double mse = 0;
};

/// The least-squares fit, centred and in double, that every variant is held against.
class Reference {
public:
    static constexpr double tolerance = 0.01;

    explicit Reference(const Dataset& data);

    const Fit& fit() const { return fit_; }

    /// The error is the worst of three: the slope's and the mean squared error's, each relative to its reference, and
    /// the worst prediction's, relative to the standard deviation of y.
    Verdict judge(const Fit& fit, std::span<const float> predictions) const;

private:
    const Dataset& data_;
    Fit fit_;
    double yDeviation_ = 0;
};

}  // namespace warpglass::regression

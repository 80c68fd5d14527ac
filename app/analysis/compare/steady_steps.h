#pragma once

#include <optional>
#include <span>
#include <vector>

#include "profiling/compare/change.h"
#include "profiling/steps/span.h"
#include "profiling/trace/trace.h"

namespace warpglass::analysis {

/// The steady steps of one run, on the rank that its findings speak of.
struct SteadySteps {
    steps::Span span;
    std::size_t repeats = 0;     ///< the steady steps
    std::size_t allRepeats = 0;  ///< with the warm-up, and an incomplete one
    std::vector<double> durationsNs;
    std::vector<double> busyNs;
};

struct StepComparison {
    std::vector<SteadySteps> before;  ///< of each run
    std::vector<SteadySteps> after;
    compare::Change step;
    compare::Change busy;

    /// Whether the runs differ in their number of steps, so that their totals do not compare.
    bool lengthsDiffer() const;
};

/// Returns none unless every run has steps, and they are evidently the same steps.
std::optional<StepComparison> compareSteps(std::span<const Trace> before, std::span<const Trace> after);

}  // namespace warpglass::analysis

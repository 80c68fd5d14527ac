#include "profiling/steps/step_phases.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "support/statistics.h"

namespace warpglass::steps {
namespace {

template <class Measure>
Spread spreadAmong(std::span<const Step> steps, Measure measure) {
    std::vector<double> values;
    values.reserve(steps.size());
    for (const Step& step : steps) values.push_back(static_cast<double>(measure(step)));
    return spreadOf(std::move(values));
}

std::int64_t lengthOf(const Step& step) {
    return step.span.lengthNs();
}

std::size_t eventsOf(const Step& step) {
    return step.work.events;
}

/// Tukey's outer fence, and at least a quarter more than the median.
double slowAboveNs(std::span<const Step> steps) {
    const Spread spread = spreadAmong(steps, lengthOf);
    return std::max(1.25 * spread.median, spread.q3 + 3 * (spread.q3 - spread.q1));
}

void assignPhasesOfWhole(std::span<Step> rest, StepSource source) {
    if (rest.size() < 2) return;

    // A period ends where the next begins, so the end of the last is unknown. It counts only if it is slow already.
    const std::span<const Step> others = rest.first(rest.size() - 1);
    const Spread events = spreadAmong(others, eventsOf);
    const auto lastEvents = static_cast<double>(eventsOf(rest.back()));
    const bool isSlow = lastEvents <= events.q3 && static_cast<double>(lengthOf(rest.back())) > slowAboveNs(others);
    if ((source == StepSource::Period && !isSlow) || lastEvents < 0.9 * events.q1) {
        rest.back().phase = StepPhase::Incomplete;
        rest = rest.first(rest.size() - 1);
    }

    const std::size_t half = rest.size() / 2;
    const double warmAboveNs = slowAboveNs(rest.subspan(half));
    // More slow steps than this are a phase of the program, and must not be left out.
    const std::size_t maxWarmUp = std::min(half, std::max<std::size_t>(rest.size() / 5, 3));
    // The first step may be quick only because what precedes it is not in the trace, or not in the step.
    const auto isWarmUp = [&](std::size_t i) {
        return i != maxWarmUp && static_cast<double>(lengthOf(rest[i])) > warmAboveNs;
    };
    std::size_t warmUp = 0;
    while (isWarmUp(warmUp) || (warmUp == 0 && maxWarmUp > 1 && isWarmUp(1))) rest[warmUp++].phase = StepPhase::WarmUp;
    rest = rest.subspan(warmUp);

    const double limitNs = slowAboveNs(rest);
    for (Step& step : rest) {
        if (static_cast<double>(lengthOf(step)) > limitNs) step.phase = StepPhase::Slow;
    }
}

}  // namespace

void assignPhases(std::vector<Step>& steps, StepSource source) {
    const auto launches = [](const Step& step) { return step.work.events > 0; };
    steps.erase(std::ranges::find_if(steps.rbegin(), steps.rend(), launches).base(), steps.end());
    steps.erase(steps.begin(), std::ranges::find_if(steps, launches));
    std::vector<Step> whole;
    std::ranges::copy_if(steps, std::back_inserter(whole), &Step::isSteady);
    if (whole.empty()) return steps.clear();
    assignPhasesOfWhole(whole, source);
    auto assigned = whole.begin();
    for (Step& step : steps) {
        if (step.isSteady()) step.phase = (assigned++)->phase;
    }
}

bool describeRank(const std::vector<Step>& steps, const TimeSplit& all) {
    const double usualEvents = spreadAmong(steps, eventsOf).median;
    std::int64_t kernelsNs = 0;
    std::size_t alike = 0;
    for (const Step& step : steps) {
        if (step.phase != StepPhase::Incomplete) kernelsNs += step.work.computeNs + step.work.exposedCommunicationNs();
        if (std::abs(static_cast<double>(step.work.events) - usualEvents) <= 0.25 * usualEvents) ++alike;
    }
    return usualEvents > 0 && 3 * alike >= 2 * steps.size() &&
           2 * kernelsNs >= all.computeNs + all.exposedCommunicationNs();
}

}  // namespace warpglass::steps

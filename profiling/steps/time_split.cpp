#include "profiling/steps/time_split.h"

#include <algorithm>

namespace warpglass::steps {

std::optional<double> TimeSplit::overlapPercent() const {
    if (communicationNs == 0) return std::nullopt;
    return 100 * static_cast<double>(overlapNs) / static_cast<double>(communicationNs);
}

void SplitSweep::add(const StreamEvent& work) {
    if (split_.events++ == 0) split_.span.startNs = nowNs_ = work.startNs;
    upTo(work.startNs);
    split_.span.endNs = std::max(split_.span.endNs, work.endNs);
    if (work.work == WorkKind::Compute) computeUntilNs_ = std::max(computeUntilNs_, work.endNs);
    if (work.work == WorkKind::Communication) communicationUntilNs_ = std::max(communicationUntilNs_, work.endNs);
}

const TimeSplit& SplitSweep::upTo(std::int64_t ns) {
    const auto lasts = [&](std::int64_t untilNs) { return std::clamp(untilNs, nowNs_, ns) - nowNs_; };
    const std::int64_t computeNs = lasts(computeUntilNs_);
    const std::int64_t communicationNs = lasts(communicationUntilNs_);
    split_.computeNs += computeNs;
    split_.communicationNs += communicationNs;
    split_.overlapNs += std::min(computeNs, communicationNs);
    split_.copyNs += lasts(split_.span.endNs) - std::max(computeNs, communicationNs);
    nowNs_ = ns;
    return split_;
}

TimeSplit SplitSweep::finish() {
    return upTo(split_.span.endNs);
}

}  // namespace warpglass::steps

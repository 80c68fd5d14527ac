#include "app/analysis/explain/step_speedup.h"

#include <vector>

#include <fmt/format.h>

#include "app/analysis/explain/bottleneck_rules.h"
#include "app/analysis/results/ties.h"
#include "profiling/table/units.h"

namespace warpglass::analysis {
namespace {

/// Of the earlier variants of its group that were timed at the same parameters, the last.
std::optional<PointId> previousOf(const ResultSet& resultSet, PointId id) {
    const RecordedPoint& point = resultSet[id];
    const auto placeOf = [&](const RecordedPoint& some) { return resultSet.placeOf(some.point.variant); };
    std::optional<PointId> previous;
    for (const PointId candidate : resultSet.recordedAt(point.point.settings)) {
        const RecordedPoint& other = resultSet[candidate];
        const bool comesBefore = other.variant().group == point.variant().group && placeOf(other) < placeOf(point);
        const bool comparable = other.timed() && other.measurement.onGpu && !other.variant().demonstration &&
                                !resultSet.isUpperBound(other.point.variant) && candidate.run == id.run;
        if (comesBefore && comparable && (!previous || placeOf(other) > placeOf(resultSet[*previous])))
            previous = candidate;
    }
    return previous;
}

std::optional<Explanation::Reason> mainCostOf(const RecordedPoint& point) {
    const std::vector<Explanation::Reason> reasons =
        findBottlenecks(point, rooflineLimitOf(point), regionProfile(point));
    return !reasons.empty() && reasons.front().severity == Severity::Bad ? std::optional(reasons.front())
                                                                         : std::nullopt;
}

}  // namespace

std::optional<Explanation::Reason> stepSpeedup(const ResultSet& resultSet, PointId id) {
    constexpr double leastGain = 1.2;
    const RecordedPoint& point = resultSet[id];
    const std::optional<PointId> before = previousOf(resultSet, id);
    if (point.status != Status::Ok || !before || tied(resultSet, id, *before, Timing::Region)) return std::nullopt;
    const RecordedPoint* const previous = &resultSet[*before];
    const double ns = *timeNs(point, Timing::Region);
    const double previousNs = *timeNs(*previous, Timing::Region);
    if (ns <= 0 || previousNs < leastGain * ns) return std::nullopt;

    std::string text =
        fmt::format("That variant: {}. This one: {}.", previous->variant().method, point.variant().method);
    const std::optional<Explanation::Reason> cost = mainCostOf(*previous);
    const std::optional<Explanation::Reason> ownCost = mainCostOf(point);
    if (cost && (!ownCost || ownCost->title != cost->title))
        text += fmt::format(" {} is held back by {}. {}", previous->variant().label, cost->title, cost->diagnosis);
    return Explanation::Reason{
        fmt::format("{} the speed of {}", readableRatio(previousNs / ns), previous->variant().label), text,
        Severity::Good};
}

}  // namespace warpglass::analysis

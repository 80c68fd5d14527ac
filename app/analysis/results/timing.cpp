#include "app/analysis/results/timing.h"

#include <algorithm>
#include <cmath>

#include "support/statistics.h"

namespace warpglass::analysis {
namespace {

bool migrates(const RecordedPoint& point) {
    return std::ranges::any_of(point.trace.loaded(), [](const auto& batch) {
        return std::ranges::count(batch->operations, CopyKind::UnifiedHostToDevice, &Operation::copyKind) > 0;
    });
}

RegionHolds findRegionHolds(const ResultSet& resultSet) {
    const auto any = [&](auto is) {
        return std::ranges::any_of(resultSet.points(),
                                   [&](PointId id) { return resultSet[id].measurement.onGpu && is(resultSet[id]); });
    };
    const auto exists = [](const RecordedPoint&) { return true; };
    const auto copiesAround = [](const RecordedPoint& point) {
        return point.measurement.uploadNs + point.measurement.downloadNs > 0;
    };
    const auto timedByEvents = [](const RecordedPoint& point) { return point.variant().clock == Clock::Events; };

    if (!any(exists)) return RegionHolds::Compute;
    if (!any(copiesAround)) return RegionHolds::Everything;
    if (any(migrates)) return RegionHolds::Migrations;
    return any(timedByEvents) ? RegionHolds::Compute : RegionHolds::Launching;
}

bool anyColdStart(const ResultSet& resultSet) {
    return std::ranges::any_of(resultSet.points(),
                               [&](PointId id) { return timeNs(resultSet[id], Timing::Cold).has_value(); });
}

const char* nameOf(RegionHolds holds) {
    switch (holds) {
    case RegionHolds::Compute: return "Compute alone";
    case RegionHolds::Migrations: return "Compute and migrations";
    case RegionHolds::Launching: return "Without copies";
    default: return "Whole time";
    }
}

}  // namespace

std::optional<Timing> findTiming(std::string_view TimingName::* among, std::string_view name) {
    const auto* const found = std::ranges::find(timingNames, name, among);
    return found == timingNames.end() ? std::nullopt : std::optional(found->timing);
}

std::string_view columnOf(Timing timing) {
    return std::ranges::find(timingNames, timing, &TimingName::timing)->column;
}

std::optional<double> timeNs(const PointResult& point, Timing timing) {
    if (!point.timed()) return std::nullopt;
    if (timing == Timing::Cold) return point.measurement.coldNs;
    return timing == Timing::Region ? spreadOf(point.measurement.samplesNs).median : point.measurement.endToEndNs;
}

std::optional<double> throughput(const PointResult& point, Timing timing) {
    const std::optional<double> ns = timeNs(point, timing);
    return ns > 0 ? std::optional(point.work.amount * 1e9 / *ns) : std::nullopt;
}

std::optional<double> speedup(const ResultSet& resultSet, PointId id, Timing timing) {
    const RecordedPoint* const baseline = resultSet.baselineFor(id);
    const std::optional<double> baselineNs = baseline != nullptr ? timeNs(*baseline, timing) : std::nullopt;
    const std::optional<double> ns = timeNs(resultSet[id], timing);
    return baselineNs && ns > 0 ? std::optional(*baselineNs / *ns) : std::nullopt;
}

std::optional<double> uncertainty(const PointResult& point, Timing timing) {
    constexpr std::size_t fewestValues = 3;
    const Measurement& measurement = point.measurement;
    if (timing == Timing::Cold || measurement.samplesNs.size() < fewestValues) return std::nullopt;

    double share = medianUncertainty(measurement.samplesNs);
    if (measurement.rounds.size() >= fewestValues) {
        std::vector<double> logs = measurement.roundMediansNs();
        for (double& value : logs) value = std::log(std::max(value, 1.0));
        const Estimate estimate = trimmedMeanOf(logs);
        share = std::max(share, std::expm1(studentsT(estimate.freedom) * estimate.error));
    }
    if (timing == Timing::Region || measurement.endToEndNs <= 0) return share;
    // An older recording has no samples with copies, so all of that time is taken to vary as its timed region does.
    if (measurement.endToEndSamplesNs.size() < fewestValues) return share;
    return std::max(medianUncertainty(measurement.endToEndSamplesNs),
                    share * *timeNs(point, Timing::Region) / measurement.endToEndNs);
}

RegionHolds regionHolds(const ResultSet& resultSet) {
    return resultSet.cached<findRegionHolds>();
}

bool hasColdStarts(const ResultSet& resultSet) {
    return resultSet.cached<anyColdStart>();
}

std::vector<std::pair<Timing, std::string>> timingChoices(const ResultSet& resultSet) {
    const RegionHolds holds = regionHolds(resultSet);
    std::vector<std::pair<Timing, std::string>> choices{{Timing::Region, nameOf(holds)}};
    if (holds != RegionHolds::Everything) choices.emplace_back(Timing::EndToEnd, "With copies");
    if (hasColdStarts(resultSet)) choices.emplace_back(Timing::Cold, "Cold start");
    return choices;
}

}  // namespace warpglass::analysis

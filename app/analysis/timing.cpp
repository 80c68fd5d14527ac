#include "app/analysis/timing.h"

#include <algorithm>

#include "support/lookup.h"
#include "support/statistics.h"

namespace warpglass {
namespace {

bool migrates(const RecordedPoint& point) {
    return std::ranges::any_of(point.trace.batches, [](const auto& batch) {
        return std::ranges::count(batch->operations, CopyKind::UnifiedHostToDevice, &Operation::copyKind) > 0;
    });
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

std::optional<double> speedup(const Study& study, PointId id, Timing timing) {
    const RecordedPoint* const baseline = study.baselineFor(id);
    const std::optional<double> baselineNs = baseline != nullptr ? timeNs(*baseline, timing) : std::nullopt;
    const std::optional<double> ns = timeNs(study[id], timing);
    return baselineNs && ns > 0 ? std::optional(*baselineNs / *ns) : std::nullopt;
}

RegionHolds regionHolds(const Study& study) {
    const auto any = [&](auto is) {
        return std::ranges::any_of(study.points(),
                                   [&](PointId id) { return study[id].measurement.onGpu && is(study[id]); });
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

bool hasColdStarts(const Study& study) {
    return std::ranges::any_of(study.points(), [&](PointId id) { return timeNs(study[id], Timing::Cold).has_value(); });
}

std::vector<std::pair<Timing, std::string>> timingChoices(const Study& study) {
    const RegionHolds holds = regionHolds(study);
    std::vector<std::pair<Timing, std::string>> choices{{Timing::Region, nameOf(holds)}};
    if (holds != RegionHolds::Everything) choices.emplace_back(Timing::EndToEnd, "With copies");
    if (hasColdStarts(study)) choices.emplace_back(Timing::Cold, "Cold start");
    return choices;
}

}  // namespace warpglass

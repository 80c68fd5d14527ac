#include "app/analysis/hardware/dram_traffic.h"

#include "app/analysis/hardware/kernel_profile.h"
#include "app/analysis/results/timing.h"
#include "profiling/trace/counter_names.h"

namespace warpglass::analysis {
namespace {

/// None if any launch lacks it.
std::optional<double> sumOf(const PointCounters& counters, const char* metric) {
    double sum = 0;
    for (const auto& [name, values] : counters.launches) {
        const auto found = values.find(metric);
        if (found == values.end() || !(found->second >= 0 && found->second < 1e18)) return std::nullopt;
        sum += found->second;
    }
    return sum;
}

/// A region that repeats its work is shortened for counting, and the counters do not say so.
bool coverRegion(const PointCounters& counters, const RecordedPoint& point) {
    if (counters.partial || counters.launches.empty()) return false;
    if (const double traced = regionProfile(point).launches; traced > 0)
        return point.traceNote.empty() && static_cast<double>(counters.launches.size()) >= traced;
    // With no trace, only their time shows it. One repeat of two would take half of the region.
    constexpr double leastShare = 0.6;
    return sumOf(counters, metric::durationNs) >= leastShare * *timeNs(point, Timing::Region);
}

}  // namespace

std::optional<double> countedDramBytes(const RecordedPoint& point) {
    if (!point.timed() || !point.counters || !coverRegion(*point.counters, point)) return std::nullopt;
    return sumOf(*point.counters, metric::dramBytes);
}

}  // namespace warpglass::analysis

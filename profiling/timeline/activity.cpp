#include "profiling/timeline/activity.h"

#include <algorithm>

namespace warpglass {
namespace {

void addTo(GpuActivity::Part& part, double binNs, double fromNs, double toNs) {
    part.totalNs += toNs - fromNs;
    ++part.count;
    for (auto bin = static_cast<std::size_t>(fromNs / binNs); bin < part.busyNs.size(); ++bin) {
        const double binStartNs = static_cast<double>(bin) * binNs;
        if (binStartNs >= toNs) return;
        part.busyNs[bin] += std::min(toNs, binStartNs + binNs) - std::max(fromNs, binStartNs);
    }
}

}  // namespace

GpuActivity activityOf(const Timeline& timeline, std::size_t bins) {
    const std::int64_t originNs = timeline.span().startNs;
    GpuActivity activity{static_cast<double>(timeline.span().durationNs())};
    activity.binNs = std::max(activity.durationNs, 1.0) / static_cast<double>(bins);
    for (const auto& batch : timeline.trace().batches) {
        std::vector<GpuActivity::Part*> partOfOperation;
        for (const Operation& operation : batch->operations) {
            const Shade shade = shadeOf(operation);
            partOfOperation.push_back(shade == Shade::Range || shade == Shade::Call ? nullptr : &activity.parts[shade]);
            if (partOfOperation.back() != nullptr) partOfOperation.back()->busyNs.resize(bins);
        }
        for (const Event& event : batch->events) {
            if (GpuActivity::Part* const part = partOfOperation[static_cast<std::size_t>(event.operation)]) {
                addTo(*part, activity.binNs, static_cast<double>(event.startNs - originNs),
                      static_cast<double>(event.endNs - originNs));
            }
        }
    }
    return activity;
}

}  // namespace warpglass

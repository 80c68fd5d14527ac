#include "profiling/timeline/gpu_utilisation.h"

#include <algorithm>
#include <array>

#include "profiling/trace/process_facts.h"
#include "profiling/trace/start_order.h"

namespace warpglass::timeline {
namespace {

struct BusyWork {
    std::int64_t startNs;
    std::int64_t endNs;
    EventCategory category;

    bool operator<(const BusyWork& other) const { return startNs < other.startNs; }
};

/// Takes one device's events in order of start, and gives each busy moment to one category.
class BusySweep {
public:
    BusySweep(GpuUtilisation::Device& device, TimeSpan span, std::size_t bins, double binNs)
        : device_(device), span_(span), bins_(bins), binNs_(binNs), nowNs_(span.startNs) {
        busyUntilNs_.fill(span.startNs);
    }

    void add(const BusyWork& event) {
        const EventCategory category = event.category;
        advanceTo(event.startNs);
        const auto index = static_cast<std::size_t>(category);
        busyUntilNs_[index] = std::max(busyUntilNs_[index], event.endNs);
        if (parts_[index] != nullptr) return;
        parts_[index] = &device_.parts[category];
        parts_[index]->busyNs.resize(bins_);
    }

    void advanceTo(std::int64_t ns) {
        for (std::size_t index = 0; index < shadeCount; ++index) {
            const std::int64_t untilNs = std::min(busyUntilNs_[index], ns);
            if (untilNs <= nowNs_) continue;
            credit(*parts_[index], static_cast<double>(nowNs_ - span_.startNs),
                   static_cast<double>(untilNs - span_.startNs));
            nowNs_ = untilNs;
        }
        nowNs_ = std::max(nowNs_, ns);
    }

private:
    static constexpr std::size_t shadeCount = static_cast<std::size_t>(EventCategory::OtherMemory) + 1;

    void credit(GpuUtilisation::Part& part, double fromNs, double toNs) const {
        part.totalNs += toNs - fromNs;
        for (auto bin = static_cast<std::size_t>(fromNs / binNs_); bin < bins_; ++bin) {
            const double binStartNs = static_cast<double>(bin) * binNs_;
            if (binStartNs >= toNs) return;
            part.busyNs[bin] += std::min(toNs, binStartNs + binNs_) - std::max(fromNs, binStartNs);
        }
    }

    GpuUtilisation::Device& device_;
    TimeSpan span_;
    std::size_t bins_;
    double binNs_;
    std::int64_t nowNs_;  ///< all before it has been credited
    std::array<std::int64_t, shadeCount> busyUntilNs_{};
    std::array<GpuUtilisation::Part*, shadeCount> parts_{};
};

bool hasGpuWork(const BatchSummary& batch) {
    return batch.has(EventKind::Kernel) || batch.has(EventKind::Graph) || batch.has(EventKind::Copy) ||
           batch.has(EventKind::Memset);
}

struct BusyDevice {
    BusySweep sweep;
    StartQueue<BusyWork> waiting;
};

double leastPausedNs(const Trace& trace, TimeSpan span) {
    std::optional<std::int64_t> leastNs;
    for (const std::uint32_t process : workingProcessesOf(trace)) {
        std::int64_t ns = 0;
        for (const Pause& pause : trace.pausesOf(process))
            ns += std::max<std::int64_t>(std::min(pause.endNs, span.endNs) - std::max(pause.startNs, span.startNs), 0);
        leastNs = std::min(leastNs.value_or(ns), ns);
    }
    return static_cast<double>(leastNs.value_or(0));
}

}  // namespace

/// Work that was launched before a pause may run on into it.
double GpuUtilisation::busyShare(const Device& device) const {
    return device.busyNs() / std::max({durationNs - pausedNs, device.busyNs(), 1.0});
}

double GpuUtilisation::Device::busyNs() const {
    double sumNs = 0;
    for (const auto& [category, part] : parts) sumNs += part.totalNs;
    return sumNs;
}

GpuUtilisation utilisationOf(const Trace& trace, TimeSpan span, std::size_t bins) {
    GpuUtilisation activity{static_cast<double>(span.durationNs())};
    activity.binNs = std::max(activity.durationNs, 1.0) / static_cast<double>(bins);
    activity.pausedNs = leastPausedNs(trace, span);
    std::map<std::uint32_t, BusyDevice> devices;
    const auto deviceAt = [&](std::uint32_t number) -> BusyDevice& {
        return devices.try_emplace(number, BusyDevice{{activity.devices[number], span, bins, activity.binNs}})
            .first->second;
    };
    // A GPU that is idle throughout the span is listed too.
    for (const std::uint32_t number : batchesWhere(trace, hasGpuWork)) {
        for (const Lane& lane : trace.batches[number].summary().lanes) {
            if (lane.onGpu) deviceAt(lane.device);
        }
    }

    const auto inSpan = [&](const BatchSummary& batch) {
        return hasGpuWork(batch) && batch.startNs <= span.endNs && batch.endNs >= span.startNs;
    };
    const auto take = [&](std::uint32_t, const Batch& batch) {
        std::vector<EventCategory> categories;
        categories.reserve(batch.operations.size());
        for (const Operation& operation : batch.operations) categories.push_back(eventCategoryOf(batch, operation));
        std::vector<BusyDevice*> deviceOfLane(batch.lanes.size());
        for (const Event& event : batch.events) {
            const Operation& operation = batch[event.operation];
            if (!isGpuWork(operation.kind) || !span.meets(event)) continue;
            BusyDevice*& device = deviceOfLane[static_cast<std::size_t>(event.lane)];
            if (device == nullptr) device = &deviceAt(batch[event.lane].device);
            device->waiting.push({event.startNs, event.endNs, categories[static_cast<std::size_t>(event.operation)]});
            ++(operation.movesMemory()              ? activity.memoryOperations
               : operation.kind == EventKind::Graph ? activity.wholeGraphs
                                                    : activity.kernels);
        }
    };
    readByStart(trace, batchesWhere(trace, inSpan), take, [&](std::int64_t untilNs) {
        for (auto& entry : devices)
            entry.second.waiting.release(untilNs, [&](const BusyWork& work) { entry.second.sweep.add(work); });
        return true;
    });
    for (auto& [number, device] : devices) device.sweep.advanceTo(span.endNs);
    return activity;
}

}  // namespace warpglass::timeline

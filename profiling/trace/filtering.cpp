#include "profiling/trace/filtering.h"

#include <algorithm>

#include "profiling/trace/joining.h"
#include "support/find_by_name.h"

namespace warpglass {

Trace filtered(const Trace& trace, const EventFilter& filter) {
    const std::int64_t originNs = originOf(trace);
    const auto inTime = [originNs, fromNs = filter.fromNs, toNs = filter.toNs](std::int64_t startNs,
                                                                               std::int64_t endNs) {
        return (endNs - originNs > fromNs || startNs - originNs >= fromNs) && startNs - originNs < toNs;
    };
    const auto inPlace = [shared = std::make_shared<const EventFilter>(filter)](const Lane& lane) {
        return (shared->processes.empty() || contains(shared->processes, lane.process)) &&
               (shared->devices.empty() || !lane.onGpu || contains(shared->devices, lane.device));
    };
    const auto cut = [=, toNs = filter.toNs](Batch& batch) {
        batch.originNs = originNs;
        std::erase_if(batch.events, [&](const Event& event) {
            return !inTime(event.startNs, event.endNs) || !inPlace(batch[event.lane]);
        });
        // What was allocated before the chosen time is still in use during it.
        std::erase_if(batch.readings.memory, [&](const MemoryChange& change) {
            return change.ns - originNs >= toNs ||
                   !inPlace({change.process, change.kind == MemoryKind::Device, 0, change.device});
        });
        std::erase_if(batch.readings.samples, [&](const GpuSample& sample) {
            return !inTime(sample.startNs, sample.endNs) || !inPlace({sample.process, true, 0, sample.device});
        });
    };
    Trace kept;
    for (const StoredBatch& batch : trace.batches) {
        BatchSummary summary = batch.summary();
        summary.originNs = originNs;
        if (summary.hasMemory || summary.hasSamples) {
            kept.batches.push_back(batch.changed(cut));
            continue;
        }
        if (summary.endNs - originNs < filter.fromNs || summary.startNs - originNs >= filter.toNs ||
            std::ranges::none_of(summary.lanes, inPlace)) {
            kept.batches.emplace_back(std::make_shared<Batch>(Batch{.losses = summary.losses,
                                                                    .originNs = originNs,
                                                                    .processes = summary.processes,
                                                                    .readings = {.pauses = summary.pauses}}));
            continue;
        }
        const bool whole = inTime(summary.startNs, summary.startNs) && inTime(summary.endNs, summary.endNs) &&
                           std::ranges::all_of(summary.lanes, inPlace);
        kept.batches.push_back(batch.changed(cut, whole ? std::optional(summary) : std::nullopt));
    }
    return kept;
}

}  // namespace warpglass

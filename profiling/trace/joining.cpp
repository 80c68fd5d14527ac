#include "profiling/trace/joining.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

namespace warpglass {
namespace {

/// Visits all that has a process and a time besides the events. A summary has only the pauses.
void eachReading(Batch& batch, const auto& visit) {
    for (MemoryChange& change : batch.readings.memory) visit(change.process, change.ns);
    for (GpuSample& sample : batch.readings.samples) visit(sample.process, sample.startNs, sample.endNs);
    for (Pause& pause : batch.readings.pauses) visit(pause.process, pause.startNs, pause.endNs);
}

void eachReading(BatchSummary& summary, const auto& visit) {
    for (Pause& pause : summary.pauses) visit(pause.process, pause.startNs, pause.endNs);
}

}  // namespace

std::set<std::uint32_t> processesOf(const Trace& trace) {
    std::set<std::uint32_t> processes;
    for (const StoredBatch& batch : trace.batches) {
        for (const Lane& lane : batch.summary().lanes) processes.insert(lane.process);
        for (const ProcessFacts& facts : batch.summary().processes) processes.insert(facts.process);
    }
    return processes;
}

Trace renumbered(Trace trace, const std::map<std::uint32_t, std::uint32_t>& numbers) {
    // For a batch and for its summary alike.
    const auto renumber = [shared = std::make_shared<const std::map<std::uint32_t, std::uint32_t>>(numbers)](auto& of) {
        const auto move = [&](std::uint32_t& process) {
            if (const auto found = shared->find(process); found != shared->end()) process = found->second;
        };
        for (Lane& lane : of.lanes) move(lane.process);
        for (ProcessFacts& facts : of.processes) move(facts.process);
        eachReading(of, [&](std::uint32_t& process, auto&...) { move(process); });
    };
    for (StoredBatch& batch : trace.batches) {
        BatchSummary summary = batch.summary();
        renumber(summary);
        if (summary != batch.summary() || (!numbers.empty() && (summary.hasMemory || summary.hasSamples)))
            batch = batch.changed(renumber, std::move(summary));
    }
    return trace;
}

void joinTraces(Trace& trace, const Trace& other) {
    const std::set<std::uint32_t> taken = processesOf(trace);
    const std::set<std::uint32_t> arriving = processesOf(other);
    std::set<std::uint32_t> used = taken;
    used.insert(arriving.begin(), arriving.end());
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (const std::uint32_t process : arriving) {
        if (!taken.contains(process)) continue;
        std::uint32_t free = process;
        while (!used.insert(free).second) ++free;
        numbers[process] = free;
    }
    const Trace added = renumbered(other, numbers);
    trace.batches.insert(trace.batches.end(), added.batches.begin(), added.batches.end());
}

Trace shifted(Trace trace, std::int64_t byNs) {
    if (byNs == 0) return trace;
    // Unsigned, so that a damaged file's times wrap around and do not overflow.
    const auto shift = [byNs](std::int64_t& ns) {
        ns = static_cast<std::int64_t>(static_cast<std::uint64_t>(ns) + static_cast<std::uint64_t>(byNs));
    };
    const auto shiftReading = [shift](std::uint32_t, auto&... times) { (shift(times), ...); };
    const auto shiftAll = [shift, shiftReading](Batch& batch) {
        eachReading(batch, shiftReading);
        if (batch.originNs != 0) shift(batch.originNs);
        for (Event& event : batch.events) {
            shift(event.startNs);
            shift(event.endNs);
        }
    };
    for (StoredBatch& batch : trace.batches) {
        BatchSummary summary = batch.summary();
        if (summary.originNs != 0) shift(summary.originNs);
        eachReading(summary, shiftReading);
        if (summary.eventCount > 0) {
            shift(summary.startNs);
            shift(summary.endNs);
        }
        batch = batch.changed(shiftAll, std::move(summary));
    }
    return trace;
}

std::int64_t originOf(const Trace& trace) {
    constexpr std::int64_t none = std::numeric_limits<std::int64_t>::max();
    std::int64_t originNs = none;
    for (const StoredBatch& batch : trace.batches) {
        const BatchSummary& of = batch.summary();
        if (of.originNs != 0 || of.eventCount > 0)
            originNs = std::min(originNs, of.originNs != 0 ? of.originNs : of.startNs);
    }
    return originNs == none ? 0 : originNs;
}

}  // namespace warpglass

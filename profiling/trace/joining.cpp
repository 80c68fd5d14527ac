#include "profiling/trace/joining.h"

#include <algorithm>
#include <limits>
#include <map>
#include <memory>

namespace warpglass {

std::set<std::uint32_t> processesOf(const Trace& trace) {
    std::set<std::uint32_t> processes;
    for (const auto& batch : trace.batches) {
        for (const Lane& lane : batch->lanes) processes.insert(lane.process);
    }
    return processes;
}

void joinTraces(Trace& trace, const Trace& other) {
    const std::set<std::uint32_t> taken = processesOf(trace);
    const std::set<std::uint32_t> arriving = processesOf(other);
    std::set<std::uint32_t> used = taken;
    used.insert(arriving.begin(), arriving.end());
    std::map<std::uint32_t, std::uint32_t> renumbered;
    for (const std::uint32_t process : arriving) {
        if (!taken.contains(process)) continue;
        std::uint32_t free = process;
        while (!used.insert(free).second) ++free;
        renumbered[process] = free;
    }

    const auto moves = [&](const Lane& lane) { return renumbered.contains(lane.process); };
    for (const auto& batch : other.batches) {
        trace.batches.push_back(batch);
        if (std::ranges::none_of(batch->lanes, moves)) continue;
        const auto copy = std::make_shared<Batch>(*batch);
        for (Lane& lane : copy->lanes) {
            if (moves(lane)) lane.process = renumbered[lane.process];
        }
        trace.batches.back() = copy;
    }
}

Trace shifted(Trace trace, std::int64_t byNs) {
    if (byNs == 0) return trace;
    // Unsigned, so that a damaged file's times wrap around and do not overflow.
    const auto shift = [&](std::int64_t& ns) {
        ns = static_cast<std::int64_t>(static_cast<std::uint64_t>(ns) + static_cast<std::uint64_t>(byNs));
    };
    for (auto& batch : trace.batches) {
        const auto copy = std::make_shared<Batch>(*batch);
        if (copy->originNs != 0) shift(copy->originNs);
        for (Event& event : copy->events) {
            shift(event.startNs);
            shift(event.endNs);
        }
        batch = copy;
    }
    return trace;
}

std::int64_t originOf(const Trace& trace) {
    constexpr std::int64_t none = std::numeric_limits<std::int64_t>::max();
    std::int64_t originNs = none;
    for (const auto& batch : trace.batches) {
        if (batch->originNs != 0) {
            originNs = std::min(originNs, batch->originNs);
        } else {
            for (const Event& event : batch->events) originNs = std::min(originNs, event.startNs);
        }
    }
    return originNs == none ? 0 : originNs;
}

}  // namespace warpglass

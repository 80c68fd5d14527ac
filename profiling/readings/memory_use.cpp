#include "profiling/readings/memory_use.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>
#include <unordered_map>

#include "profiling/steps/event_stream.h"

namespace warpglass::readings {
namespace {

/// Follows the live allocations. A second reading stops at the peak that the first has found.
class MemoryLedger {
public:
    void add(const MemoryChange& change) {
        if (replaysToPeak_ && changes_ == changesToPeak_) return;
        ++changes_;
        if (const auto known = live_.extract(change.address)) bytes_ -= known.mapped().bytes;
        if (change.frees) return;
        live_.emplace(change.address, change);
        bytes_ += change.bytes;
        if (replaysToPeak_) return;
        ++use.allocations;
        if (bytes_ <= use.peakBytes) return;
        use.peakBytes = bytes_;
        use.peakNs = change.ns;
        changesToPeak_ = changes_;
    }

    /// Ends a reading, and returns what is live.
    std::vector<MemoryChange> rewind() {
        const auto values = live_ | std::views::values;
        std::vector<MemoryChange> allocations(values.begin(), values.end());
        std::ranges::sort(allocations, {}, [](const MemoryChange& one) { return std::pair(one.ns, one.address); });
        live_.clear();
        bytes_ = changes_ = 0;
        replaysToPeak_ = true;
        return allocations;
    }

    MemoryUse use;

private:
    std::unordered_map<std::uint64_t, MemoryChange> live_;
    std::uint64_t bytes_ = 0;
    std::size_t changes_ = 0;
    std::size_t changesToPeak_ = 0;
    bool replaysToPeak_ = false;
};

using CallAndRange = std::pair<steps::NameIndex, steps::NameIndex>;

/// Finds the call of each correlation, and the range around it.
void findCalls(const steps::ProcessTrace& source, std::int64_t untilNs, std::map<std::uint32_t, CallAndRange>& calls) {
    std::map<std::uint32_t, std::vector<steps::StreamEvent>> openByThread;
    steps::EventStream stream(source,
                              [](EventKind kind) { return kind == EventKind::ApiCall || kind == EventKind::Range; });
    for (const steps::StreamEvent* event = stream.next(); event != nullptr && event->startNs <= untilNs;
         event = stream.next()) {
        const auto call = calls.find(event->correlation);
        if (!event->isRange() && (call == calls.end() || call->second.first != steps::NameIndex::None)) continue;
        std::vector<steps::StreamEvent>& open = openByThread[event->place];
        while (!open.empty() && open.back().endNs <= event->startNs) open.pop_back();
        if (event->isRange()) {
            open.push_back(*event);
        } else {
            call->second = {event->name, open.empty() ? steps::NameIndex::None : open.back().name};
        }
    }
}

}  // namespace

std::vector<MemoryUse> memoryUseOf(const Trace& trace) {
    std::map<std::tuple<std::uint32_t, MemoryKind, std::uint32_t>, MemoryLedger> ledgers;
    for (const auto list : {&MemoryUse::neverFreed, &MemoryUse::atPeak}) {
        for (const StoredBatch& stored : trace.batches) {
            if (!stored.summary().hasMemory) continue;
            const std::shared_ptr<const Batch> batch = stored.load();
            for (const MemoryChange& change : batch->readings.memory)
                ledgers[{change.process, change.kind, change.device}].add(change);
        }
        for (auto& [key, ledger] : ledgers) ledger.use.*list = ledger.rewind();
    }
    std::vector<MemoryUse> uses;
    for (auto& [key, ledger] : ledgers) {
        std::tie(ledger.use.process, ledger.use.kind, ledger.use.device) = key;
        if (ledger.use.allocations > 0) uses.push_back(std::move(ledger.use));
    }
    return uses;
}

std::uint64_t bytesOf(std::span<const MemoryChange> allocations) {
    std::uint64_t bytes = 0;
    for (const MemoryChange& allocation : allocations) bytes += allocation.bytes;
    return bytes;
}

std::vector<AllocationSite> sitesOf(const Trace& trace, std::span<const MemoryChange> allocations) {
    if (allocations.empty()) return {};
    std::map<std::uint32_t, CallAndRange> calls;
    for (const MemoryChange& allocation : allocations) {
        if (allocation.correlation != 0) calls[allocation.correlation];
    }
    steps::Names names;
    findCalls({trace, allocations.front().process, names}, allocations.back().ns, calls);

    std::vector<AllocationSite> sites;
    std::map<std::pair<CallAndRange, std::uint64_t>, std::size_t> numbers;
    for (const MemoryChange& allocation : allocations) {
        const CallAndRange where = calls[allocation.correlation];
        const auto [number, isNew] = numbers.try_emplace({where, allocation.bytes}, sites.size());
        if (isNew)
            sites.push_back({names[where.first].substr(0, names[where.first].rfind("_v")), names[where.second],
                             allocation.bytes, 0, allocation.ns});
        ++sites[number->second].count;
    }
    std::ranges::stable_sort(sites, std::greater(), &AllocationSite::bytes);
    return sites;
}

}  // namespace warpglass::readings

#include "profiling/cupti/calls/memory_watch.h"

#include <algorithm>

namespace warpglass::cupti {

void MemoryWatch::add(std::span<const MemoryRecord> records) {
    const std::lock_guard guard(lock_);
    std::ranges::copy_if(records, std::back_inserter(waiting_),
                         [](const MemoryRecord& record) { return record.change.address != 0; });
}

void MemoryWatch::endContext(std::uint32_t context, std::int64_t ns) {
    const std::lock_guard guard(lock_);
    waiting_.push_back({{.ns = ns, .frees = true}, context});
}

std::vector<MemoryChange> MemoryWatch::takeUntil(std::int64_t ns) {
    const std::lock_guard guard(lock_);
    const auto timeOf = [](const MemoryRecord& record) { return record.change.ns; };
    std::ranges::stable_sort(waiting_, {}, timeOf);
    const auto end = std::ranges::lower_bound(waiting_, ns, {}, timeOf);
    std::vector<MemoryChange> changes;
    for (const MemoryRecord& record : std::span(waiting_.begin(), end)) {
        const auto release = [&](MemoryChange allocation) {
            allocation.ns = record.change.ns;
            allocation.frees = true;
            allocation.correlation = record.change.correlation;
            changes.push_back(allocation);
        };
        if (record.change.address == 0) {
            std::erase_if(live_, [&](const auto& entry) {
                if (entry.second.context == record.context) release(entry.second.change);
                return entry.second.context == record.context;
            });
        }
        if (const auto earlier = live_.extract(record.change.address)) release(earlier.mapped().change);
        if (record.change.frees) continue;
        changes.push_back(record.change);
        live_.emplace(record.change.address, record);
    }
    waiting_.erase(waiting_.begin(), end);
    return changes;
}

}  // namespace warpglass::cupti

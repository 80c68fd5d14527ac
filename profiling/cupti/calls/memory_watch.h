#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "profiling/trace/readings.h"

// Internal to this folder.

namespace warpglass::cupti {

struct MemoryRecord {
    MemoryChange change;
    std::uint32_t context = 0;
};

/// Puts a process's allocations and releases in order, and pairs them. Any thread may call it.
class MemoryWatch {
public:
    void add(std::span<const MemoryRecord> records);

    /// Frees all that the context has at that time, of which CUPTI makes no records.
    void endContext(std::uint32_t context, std::int64_t ns);

    /// Returns the changes before a time that all records have reached. A release has its allocation's size, and one
    /// with no allocation is left out.
    std::vector<MemoryChange> takeUntil(std::int64_t ns);

private:
    std::mutex lock_;
    std::vector<MemoryRecord> waiting_;           ///< the end of a context has no address
    std::map<std::uint64_t, MemoryRecord> live_;  ///< by address
};

}  // namespace warpglass::cupti

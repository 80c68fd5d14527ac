#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "profiling/trace/trace.h"

namespace warpglass::readings {

/// What one process allocated of one kind of memory, on one GPU.
struct MemoryUse {
    std::uint32_t process = 0;
    MemoryKind kind = MemoryKind::Device;
    std::uint32_t device = 0;
    std::size_t allocations = 0;
    std::uint64_t peakBytes = 0;
    std::int64_t peakNs = 0;  ///< when it was first reached

    // Allocations, in order of time.
    std::vector<MemoryChange> atPeak;
    std::vector<MemoryChange> neverFreed;
};

/// Sorted by process, kind and GPU. It holds only the allocations that are live at once.
std::vector<MemoryUse> memoryUseOf(const Trace& trace);

std::uint64_t bytesOf(std::span<const MemoryChange> allocations);

/// Allocations of one size that one call made in one range.
struct AllocationSite {
    std::string call;   ///< empty if the call was not recorded
    std::string range;  ///< the innermost around the call, or empty
    std::uint64_t bytesEach = 0;
    std::size_t count = 0;
    std::int64_t firstNs = 0;

    std::uint64_t bytes() const { return bytesEach * count; }
};

/// Groups one process's allocations, which must be in order of time. The site with the most bytes comes first.
std::vector<AllocationSite> sitesOf(const Trace& trace, std::span<const MemoryChange> allocations);

}  // namespace warpglass::readings

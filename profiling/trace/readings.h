#pragma once

#include <cstdint>
#include <vector>

// What a trace holds besides its events. The numbers of the enumeration are part of the recording's format.

namespace warpglass {

/// Numbered as CUPTI numbers them.
enum class MemoryKind : std::uint8_t { Unknown, Pageable, Pinned, Device, Array, Managed, DeviceStatic, ManagedStatic };

/// An allocation, or its release. A process's changes are stored in order of time.
struct MemoryChange {
    std::int64_t ns = 0;
    std::uint32_t process = 0;
    std::uint32_t device = 0;
    MemoryKind kind = MemoryKind::Device;
    bool frees = false;
    std::uint64_t address = 0;  ///< joins a release to its allocation
    std::uint64_t bytes = 0;
    std::uint32_t correlation = 0;  ///< of the call

    bool operator==(const MemoryChange&) const = default;
};

/// What a whole GPU did in a short time, for whichever process.
struct GpuSample {
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
    std::uint32_t process = 0;  ///< that took the sample, and numbered the device
    std::uint32_t device = 0;
    std::uint32_t activePermille = 0;  ///< of the multiprocessors, with at least one warp
    std::uint32_t dramPermille = 0;    ///< of DRAM's peak rate
    std::uint64_t dramBytes = 0;
    std::uint64_t pcieInBytes = 0;  ///< to the GPU
    std::uint64_t pcieOutBytes = 0;

    bool operator==(const GpuSample&) const = default;
};

/// A time between two recorded parts of a run, whose calls and the work that they launched are not in the trace.
struct Pause {
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
    std::uint32_t process = 0;

    bool operator==(const Pause&) const = default;
};

struct Readings {
    std::vector<MemoryChange> memory;
    std::vector<GpuSample> samples;
    std::vector<Pause> pauses;

    bool empty() const { return memory.empty() && samples.empty() && pauses.empty(); }
    bool operator==(const Readings&) const = default;
};

}  // namespace warpglass

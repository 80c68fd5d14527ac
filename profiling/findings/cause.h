#pragma once

#include <cstddef>
#include <cstdint>

namespace warpglass::findings {

/// What a moment of a GPU's time went on. Each moment has one cause.
enum class Cause : std::uint8_t {
    // A kernel computes.
    Compute,
    SmallGrids,

    // Data moves, with no compute beside it.
    Communication,
    Copy,
    CopyBound,
    ExposedCopies,
    PageableCopies,
    SmallCopies,
    PageFaults,

    // The GPU is idle.
    BlockingCalls,
    LaunchBound,
    HostWork,
    Allocation,
    FirstCall,
    SlowCalls,
    StalledQueue,
    SetUp,
    NotRecorded,  ///< around a pause, the GPU may have run work that the trace lacks
    Remainder,
};

inline constexpr std::size_t causeCount = static_cast<std::size_t>(Cause::Remainder) + 1;

}  // namespace warpglass::findings

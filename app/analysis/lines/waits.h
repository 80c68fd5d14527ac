#pragma once

#include <cstdint>
#include <string_view>

#include "profiling/lines/line_profile.h"

namespace warpglass::analysis {

/// What a warp waited for, in a beginner's terms. Each stands for some of NVIDIA's stall reasons.
enum class Wait : std::uint8_t { GlobalMemory, SharedMemory, Barrier, Arithmetic, Turn, Other };

struct WaitShare {
    Wait wait = Wait::Other;
    double share = 0;

    bool operator==(const WaitShare&) const = default;
};

/// Shared memory's queue also serves shuffles, special functions and, further on, global memory. So a kernel that has
/// no shared memory cannot wait for it, and a line whose counts show no access to it cannot queue for it.
Wait waitOf(std::string_view stall, bool usesSharedMemory, const lines::Execution& ofLine);

/// As in "global memory", to follow "waited for".
std::string_view nameOf(Wait wait);

/// Returns a sentence or two on the usual cause and cure.
std::string_view cureFor(Wait wait);

/// Returns a stall reason in a few plain words, or nothing for one that is not known.
std::string_view meaningOfStall(std::string_view stall);

}  // namespace warpglass::analysis

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "profiling/lines/line_profile.h"
#include "profiling/trace/counted_launch.h"

namespace warpglass::cupti {

/// Why a launch cannot be replayed.
enum class Obstacle : std::uint8_t { InGraph, UsesHostMemory, UsesOtherGpu, OtherWorkRuns, Failed };

/// Chooses the launches to profile, and takes the results. It is called on the program's threads, one at a time.
class LaunchClient {
public:
    virtual ~LaunchClient() = default;

    /// Is told of every launch of a kernel.
    virtual bool wants(const std::string& kernel) = 0;

    // One of these two follows for each launch that is wanted.
    virtual void counted(const CountedLaunch& launch) = 0;
    virtual void leftAlone(const std::string& kernel, Obstacle obstacle) = 0;

    virtual void profiledLines(const std::vector<lines::InstructionProfile>& instructions) = 0;
    virtual void launchedGraph() = 0;
    virtual void calledProfiler(bool start) = 0;
    virtual void problem(const std::string& sentence) = 0;
};

/// From now on, replays chosen launches of somebody else's program for their counters. A kernel that was built with
/// -lineinfo has its instructions profiled too, once. Call it once in a process, as the driver starts. The client must
/// never be destroyed. Throws Unavailable.
void profileLaunches(std::vector<std::string> metrics, LaunchClient& client);

}  // namespace warpglass::cupti

#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "profiling/trace/counted_launch.h"

namespace warpglass::cupti {

/// Work that launches the same kernels every time it is run.
struct Region {
    std::function<void()> rewind;        ///< restores its input; what this launches is not counted
    std::function<void()> prepareCache;  ///< just before each run
    std::function<void()> run;           ///< waits for the GPU
};

struct RegionCounts {
    std::vector<CountedLaunch> launches;
    bool partial = false;
    bool inGraph = false;  ///< the region launches a CUDA graph, whose kernels are not counted
};

/// Reads hardware counters with CUPTI's Range Profiler, on the calling thread's GPU. It slows every launch for as long
/// as it lives, so the process should time nothing.
///
/// The hardware counts only a few things at once, so the work is run about ten times. Running it again, where `ncu`
/// would save and restore the GPU's memory around each kernel, lets each kernel find the cache as it does when timed.
class Counters {
public:
    /// Throws Unavailable, whose message says how to get access to the counters.
    explicit Counters(const std::vector<std::string>& metrics);
    ~Counters();

    /// Counts the first `maxLaunches` launches of each region. A replay has a fixed cost of about 20 ms, which regions
    /// that are counted in one call share. Throws Unavailable.
    std::vector<RegionCounts> count(std::span<const Region> regions, std::size_t maxLaunches);

private:
    class Session;
    std::unique_ptr<Session> session_;
};

}  // namespace warpglass::cupti

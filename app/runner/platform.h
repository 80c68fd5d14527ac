#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/recording/messages.h"
#include "gpu/harness/bench.h"
#include "profiling/trace/batch_builder.h"

// All that the runner needs of CUDA. A build with the toolkit has cuda_platform.cpp, and one without has
// plain_platform.cpp.

namespace warpglass::runner::platform {

/// Adds the GPUs, the versions and the problems. It makes a context only to launch a test kernel.
void describeGpus(const Describe& question, Machine& machine);

/// Leaves the GPU alone until it is used.
std::unique_ptr<Device> openGpu(int index);

/// Reports a failure in the result, after which the process must be replaced.
HardwarePeaks measureCeilings(const MeasurePeaks& wanted);

/// Returns the counters of each region, with `point` unset, or else a single result with `refused` set.
using CounterReader = std::function<std::vector<PointCounters>(std::span<const ReplayableRegion>)>;

/// Loads the profiler on first use, after which the process should time nothing.
CounterReader counterReader();

/// Samples a region's instructions or else counts them, and sums them by their lines in `files`. `point` is unset.
using LineReader = std::function<PointLines(const ReplayableRegion& region, std::span<const std::string> files)>;

/// Call it before the process loads a kernel, after which it should time nothing.
LineReader lineReader(Task task);

struct TraceReport {
    std::string problem;  ///< why there is no trace, and what to do
    bool missedMigrations = false;
    bool leftAttached = false;  ///< an old CUPTI cannot be detached safely
};

/// The work to trace. It must call `fetchMigrations`, unless that is empty, before it frees unified memory.
using TracedWork = std::function<void(const std::function<void()>& fetchMigrations)>;

/// Runs `work` with CUPTI attached, and adds what it did to the batch. Without CUPTI it still runs.
TraceReport traced(const TracedWork& work, bool withMigrations, BatchBuilder& batch);

/// NVTX ranges, for another profiler to see.
void pushRange(const std::string& name);
void popRange();

}  // namespace warpglass::runner::platform

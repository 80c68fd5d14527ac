#pragma once

#include <string>

namespace warpglass {

/// What to record of a program, and when.
struct CaptureOptions {
    // A process is recorded while all of these allow it. Times count from its first CUDA call.
    double delaySeconds = 0;
    double durationSeconds = 0;  ///< after the delay; 0 has no end
    std::string range;           ///< the name of an NVTX range that must be open, or empty
    bool paused = false;         ///< until cudaProfilerStart, or the user resumes

    bool gpuMetrics = false;

    // With `counters`, launches are replayed and nothing is traced.
    bool counters = false;
    std::string kernel;  ///< a regular expression; empty matches all
    int skip = 0;        ///< launches of each kernel
    int count = 3;

    bool operator==(const CaptureOptions&) const = default;
};

}  // namespace warpglass

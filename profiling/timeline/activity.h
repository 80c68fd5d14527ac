#pragma once

#include <map>
#include <vector>

#include "profiling/timeline/blocks.h"

namespace warpglass {

/// How much the GPUs did, over the length of a trace.
struct GpuActivity {
    struct Part {
        std::vector<double> busyNs;  ///< in each bin; work on several streams at once adds up
        double totalNs = 0;
        std::size_t count = 0;
    };

    double durationNs = 0;
    double binNs = 1;
    std::map<Shade, Part> parts;  ///< only those that happened
};

GpuActivity activityOf(const Timeline& timeline, std::size_t bins);

}  // namespace warpglass

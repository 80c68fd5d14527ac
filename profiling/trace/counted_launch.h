#pragma once

#include <map>
#include <string>

namespace warpglass {

/// The hardware counters of one launch of a kernel, which was replayed to read them.
struct CountedLaunch {
    std::string kernel;
    std::map<std::string, double> values;  ///< by Nsight Compute's name for the metric
};

}  // namespace warpglass

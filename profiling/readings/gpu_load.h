#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "profiling/steps/span.h"
#include "profiling/trace/trace.h"

namespace warpglass::readings {

/// A GPU's samples over some time.
struct GpuLoad {
    struct Figure {
        double mean = 0;
        double peak = 0;  ///< of one sample
    };

    double sampledNs = 0;
    Figure activeShare;
    Figure dramShare;
    Figure dramBytesPerSecond;
    Figure pcieInBytesPerSecond;
    Figure pcieOutBytesPerSecond;
};

using ProcessAndGpu = std::pair<std::uint32_t, std::uint32_t>;

/// A sample counts as far as it overlaps the span. A GPU with none is left out.
std::map<ProcessAndGpu, GpuLoad> gpuLoadsIn(const Trace& trace, const steps::Span& span);

/// "the multiprocessors were 62 % active, DRAM ran at 40 % of its peak, and PCIe carried 1.2 GB/s"
std::string describe(const GpuLoad& load);

}  // namespace warpglass::readings

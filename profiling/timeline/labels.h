#pragma once

#include <string>

#include "profiling/timeline/draw_blocks.h"
#include "profiling/timeline/lanes.h"

// The labels and tooltips of a timeline.

namespace warpglass::timeline {

/// "scale<float>", "Host to device"
std::string shortName(const Batch& batch, const Operation& operation);

/// "Host to device · 1.6 GB · 50 GB/s", "12,000 kernels"
std::string blockLabel(const Timeline& timeline, const TimelineLine& line, const Block& block);

/// "25 %", "0.4 %". A value between 0 and 100 is never rounded to either.
std::string readableBusyShare(double share);

/// Returns all that is known of a block, in several lines. The first is its whole name.
std::string blockDetails(const Timeline& timeline, const TimelineLine& line, const Block& block);

/// "1.20 ms to 3.45 ms", since the trace began.
std::string spanLabel(const Timeline& timeline, TimeSpan span);
std::string spanLabel(std::int64_t originNs, TimeSpan span);

}  // namespace warpglass::timeline

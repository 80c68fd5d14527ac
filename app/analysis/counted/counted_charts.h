#pragma once

#include "app/analysis/charts/trace_source.h"

// The charts of a source that has counted kernels.

namespace warpglass::analysis {

/// The kernels with the most replayed time, a bar each.
Chart replayedTimeChart(const TraceSource& source);

/// The same kernels under the GPU's peak rates, or bars of DRAM's bandwidth if none has arithmetic.
Chart countedRooflineChart(const TraceSource& source);

/// The margin of the longest kernel that has one.
Chart countedLinesChart(const TraceSource& source);

/// The roofline if there is one, and otherwise the times. The second chart is the other of the two.
Chart firstCountedChart(const TraceSource& source);
Chart secondCountedChart(const TraceSource& source);

}  // namespace warpglass::analysis

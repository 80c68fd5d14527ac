#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "profiling/reports/activity_reports.h"
#include "profiling/steps/span.h"

namespace warpglass::readings {

inline constexpr reports::ReportName memoryReport{"memory", "Memory in use"};
inline constexpr reports::ReportName atPeakReport{"memory_at_peak", "Memory at the peak"};
inline constexpr reports::ReportName neverFreedReport{"memory_never_freed", "Memory never freed"};
inline constexpr reports::ReportName gpuMetricsReport{"gpu_metrics", "GPU metrics"};
inline constexpr std::array readingReports{memoryReport, atPeakReport, neverFreedReport, gpuMetricsReport};

/// Returns one of readingReports, or none for another name. Only the GPU's metrics are limited to `span`.
std::optional<Table> readingTable(std::string_view name, const Trace& trace, const steps::Span& span = steps::allTime);

}  // namespace warpglass::readings

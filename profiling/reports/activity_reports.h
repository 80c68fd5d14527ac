#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profiling/table/table.h"
#include "profiling/trace/trace.h"

// All ten of nsys's reports.

namespace warpglass {

struct ReportName {
    std::string_view name;  ///< nsys's
    std::string_view title;
};

/// The six that are not among summaries(), which are made only when they are asked for.
std::vector<ReportName> furtherReports();

/// `deviceNames` go by the numbers of the GPUs. None if there is no such report.
std::optional<Table> nsysReport(std::string_view name, const Trace& trace, const std::vector<std::string>& deviceNames);

}  // namespace warpglass

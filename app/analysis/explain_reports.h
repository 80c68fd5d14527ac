#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/analysis/study.h"
#include "profiling/table/table.h"

namespace warpglass {

/// The reports that say why a point is as fast as it is.
std::vector<std::string> explainReportNames();

/// None for another name.
std::optional<Table> explainReport(const Study& study, const std::string& name, std::span<const PointId> points);

}  // namespace warpglass

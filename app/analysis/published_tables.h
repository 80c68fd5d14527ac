#pragma once

#include <optional>

#include "app/analysis/study.h"
#include "profiling/reports/side_by_side.h"
#include "profiling/reports/summaries.h"

namespace warpglass {

/// Every published figure beside ours.
Table publishedTable(const Study& study);

/// The published table that a point's summary repeats, with shares, totals and counts, if there is one.
std::optional<Side> publishedSide(const Study& study, PointId id, const Summary& summary);

}  // namespace warpglass

#pragma once

#include "profiling/formats/stats_text/kinds.h"
#include "profiling/formats/stats_text/numbers.h"

namespace warpglass::stats_text {

/// The grid in its kind's columns and units. Rows that cannot be read are added to `skipped`.
Table tableOf(const Grid& grid, const Kind& kind, DecimalMark mark, std::uint64_t& skipped);

}  // namespace warpglass::stats_text

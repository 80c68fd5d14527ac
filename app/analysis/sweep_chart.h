#pragma once

#include "app/analysis/charts.h"

namespace warpglass {

/// Time, throughput, speed-up or samples along the lens's axis, with a series for each variant of each run.
Chart sweepChart(const Study& study, const Lens& lens, View view);

}  // namespace warpglass

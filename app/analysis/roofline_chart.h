#pragma once

#include <vector>

#include "app/analysis/charts.h"

namespace warpglass {

/// The variants at the lens's focus under their GPU's ceilings. Work with no arithmetic has only the memory's
/// ceiling, and gets bars of bandwidth.
Chart rooflineChart(const Study& study, const Lens& lens);

/// For a sweep of time or of throughput whose series are in place: a line for each ceiling that they are held against.
std::vector<SweepChart::Limit> limitsOf(const Study& study, const SweepChart& sweep);

}  // namespace warpglass

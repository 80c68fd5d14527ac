#pragma once

#include "app/analysis/charts/chart_data.h"
#include "app/analysis/explain/explanation.h"
#include "app/analysis/lines/margin.h"
#include "app/analysis/results/sweep_slice.h"

namespace warpglass::analysis {

/// The `lines` report, with a row for each source line of each kernel.
Table linesTable(std::span<const lines::KernelLines> kernels, const Sources& files, std::string note);
Table linesTable(const RecordedPoint& point);

/// The margin beside its busiest file. `subject` is what was profiled.
Chart linesChart(const Margin& margin, const Sources& files, const std::string& subject);

/// The same for a point. The default is the slowest at the focus that has lines.
Chart linesChart(const ResultSet& resultSet, const SweepSlice& slice, std::optional<PointId> selected);

/// After the first reason, names the line with the most samples, and then those that waste most.
void addLineReasons(Explanation& explanation, const Margin& margin);

}  // namespace warpglass::analysis

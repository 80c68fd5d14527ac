#pragma once

#include <span>
#include <vector>

#include "app/analysis/answer.h"
#include "app/analysis/trace_source.h"

// What can be drawn and said from summaries alone, with no events behind them.

namespace warpglass {

/// The largest totals of one table, a bar each.
Chart totalsChart(const TraceSource& source, const Table& table, std::size_t mostBars = 10);

/// The table that says most about the GPU. There must be one.
const Table& mainTable(std::span<const Table> tables);

/// What takes the most time in that table.
std::vector<Phrase> tablesAnswer(std::span<const Table> tables);

}  // namespace warpglass

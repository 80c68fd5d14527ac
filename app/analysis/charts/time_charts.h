#pragma once

#include <string>
#include <vector>

#include "app/analysis/charts/trace_source.h"

namespace warpglass::analysis {

struct NamedChart {
    std::string name;  ///< that of the report with its numbers
    std::string tab;
    Chart chart;
};

/// Returns the charts of the steps, the time split, the ranks and the operators. One that has nothing to show is
/// Chart::Empty, and says why.
std::vector<NamedChart> timeCharts(const TraceSource& source, const FindingsReport& report);

/// `part` is one of the account's own.
SeriesColour colourOf(const findings::Account& account, const findings::Part& part);

}  // namespace warpglass::analysis

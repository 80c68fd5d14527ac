#include "app/analysis/explain_reports.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "app/analysis/bound.h"
#include "app/analysis/explanation.h"
#include "app/analysis/kernel_facts.h"
#include "app/analysis/results.h"

namespace warpglass {
namespace {

struct Report {
    std::string_view name;
    Table (*of)(const RecordedPoint&);
};

constexpr std::array<Report, 4> reports{{{"explanation", explanationTable},
                                         {"roofline", rooflineTable},
                                         {"occupancy", occupancyTable},
                                         {"counters", countersTable}}};

}  // namespace

std::vector<std::string> explainReportNames() {
    std::vector<std::string> names;
    names.reserve(reports.size());
    for (const Report& report : reports) names.emplace_back(report.name);
    return names;
}

std::optional<Table> explainReport(const Study& study, const std::string& name, std::span<const PointId> points) {
    const auto* const report = std::ranges::find(reports, name, &Report::name);
    if (report == reports.end()) return std::nullopt;
    if (points.empty()) return Table{.name = name, .title = name, .note = "No point has been measured."};

    std::vector<Table> tables;
    tables.reserve(points.size());
    for (const PointId id : points) tables.push_back(report->of(study[id]));
    Table table = stacked(study, points, tables, points.size() > 1);
    // The note of a point that ran on the CPU would seem to speak for them all.
    const auto onGpu = std::ranges::find_if(points, [&](PointId id) { return study[id].measurement.onGpu; });
    if (table.rows.empty() && onGpu != points.end()) table.note = tables[onGpu - points.begin()].note;
    return table;
}

}  // namespace warpglass

#include "app/analysis/counted/counted_source.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "app/analysis/counted/counted_charts.h"
#include "app/analysis/counted/counted_explanation.h"
#include "app/analysis/counted/counted_reports.h"
#include "app/analysis/reports/program_report.h"
#include "profiling/symbols/symbol.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass::analysis {
namespace {

/// The window has the explanation in a tab of its own, and so the source lacks that table.
std::vector<Table> allCountedReports(const TraceSource& source) {
    std::vector<Table> tables = source.tables;
    tables.insert(tables.begin() + 1, explanationTable(*source.counted));
    return tables;
}

}  // namespace

void addCountedKernels(TraceSource& source, const Recording& recording) {
    if (recording.countedLaunches() == nullptr) return;
    source.counted = std::make_shared<CountedKernels>(countedKernels(recording));
    for (Table& launches : source.tables) launches.note = replayedNote;
    std::vector<Table> tables = countedTables(*source.counted);
    source.tables.insert(source.tables.begin(), std::move_iterator(tables.begin()), std::move_iterator(tables.end()));
    if (!source.hardware.empty()) return;
    // The details page does not name the card.
    source.hardware = "a GPU that the file does not name";
    for (const GpuModel& gpu : recording.programHeader().machine.gpus) {
        if (!gpu.computeCapability.empty()) source.hardware = "a GPU of compute capability " + gpu.computeCapability;
    }
}

std::vector<Table> countedReports(const TraceSource& source, const std::vector<std::string>& names) {
    const std::vector<Table> all = allCountedReports(source);
    if (names.empty()) return {all.begin(), all.end() - 1};
    std::vector<Table> named;
    for (const std::string& name : names) {
        const Table* const found = findNamed(all, name);
        if (found == nullptr) {
            throw UserError("{} holds the counters of replayed launches, and has no report '{}'. It has: {}",
                            source.label, name, namesOf(all));
        }
        named.push_back(*found);
    }
    return named;
}

std::vector<ExportItem> countedExportPlan(const TraceSource& source) {
    std::vector<ExportItem> items;
    for (const Table& table : allCountedReports(source)) items.push_back({table.name, [table] { return table; }});
    for (const auto& [path, drawn] : {std::pair("charts/time", replayedTimeChart(source)),
                                      {"charts/roofline", countedRooflineChart(source)},
                                      {"charts/lines", countedLinesChart(source)}}) {
        if (!std::holds_alternative<Chart::Empty>(drawn.body))
            items.push_back({path, [chart = drawn] { return chart; }});
    }
    return items;
}

ReportDocument countedDocument(const TraceSource& source) {
    constexpr std::size_t maxExplained = 16;
    const std::vector<CountedKernel>& kernels = source.counted->kernels;
    ReportDocument document{
        .title = programQuestion(source),
        .answer = countedAnswer(*source.counted),
        .charts = {firstCountedChart(source), secondCountedChart(source), countedLinesChart(source)},
        .tables = source.tables};
    std::erase_if(document.charts, [](const Chart& chart) { return std::holds_alternative<Chart::Empty>(chart.body); });
    for (const CountedKernel& kernel : std::span(kernels).first(std::min(kernels.size(), maxExplained)))
        document.explained.push_back({symbols::briefSymbol(kernel.profile.name), explain(kernel)});
    if (kernels.size() > maxExplained)
        document.scope = fmt::format("Only the {} kernels with the most time are explained.", maxExplained);
    return document;
}

}  // namespace warpglass::analysis

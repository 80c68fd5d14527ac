#include "app/analysis/reports/report_document.h"

#include <fmt/format.h>

#include "app/analysis/charts/summary_charts.h"
#include "app/analysis/charts/time_charts.h"
#include "app/analysis/counted/counted_source.h"
#include "app/analysis/reports/program_report.h"
#include "app/analysis/reports/report_registry.h"
#include "profiling/steps/job_tables.h"
#include "support/find_by_name.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

constexpr std::size_t maxBars = 12;

void add(ReportDocument& document, Chart chart) {
    if (!std::holds_alternative<Chart::Empty>(chart.body)) document.charts.push_back(std::move(chart));
}

void addFacts(ReportDocument& document, const Recording& recording, const std::string& suffix) {
    document.factLists.push_back({(recording.isProgram() ? "Source" : "Parameters") + suffix, runMetadata(recording)});
    if (std::vector<Fact> facts = machineMetadata(recording); !facts.empty())
        document.factLists.push_back({"Hardware" + suffix, std::move(facts)});
    for (const std::string& notice : recording.notices()) document.cautions.push_back(notice + '.');
    if (const std::string why = recording.whyUnfinished(); !why.empty())
        document.cautions.push_back(fmt::format("The run{} did not finish: it {}.", suffix, why));
}

/// They come first, since they hold the answer.
void addTimeTables(ReportDocument& document, const FindingsReport& report) {
    std::vector<Table> tables;
    for (const std::string_view name : {findings::findingsName, findings::splitName, steps::ranksReport.name,
                                        steps::operatorsReport.name, steps::stepsReport.name})
        tables.push_back(*timeReport(std::string(name), report));
    document.tables.insert(document.tables.begin(), tables.begin(), tables.end());
}

void addDetailsOf(ReportDocument& document, const ViewState& viewState, const std::vector<PointId>& points) {
    constexpr std::size_t maxExplained = 16;
    const ResultSet& resultSet = *viewState.resultSet;
    std::size_t onGpu = 0;
    for (const PointId id : points) {
        document.markedRows.push_back(std::ranges::lower_bound(resultSet.points(), id) - resultSet.points().begin());
        if (resultSet[id].timed() && resultSet[id].measurement.onGpu && ++onGpu <= maxExplained)
            document.explained.push_back({resultSet.pointLabel(id), explain(resultSet, id)});
    }
    // The answer compares with the baseline, so a reader wants to know what holds that back.
    for (const PointId id : pointsAt(resultSet, viewState.slice.focus)) {
        if (resultSet[id].point.variant == resultSet.baseline().name && resultSet[id].measurement.onGpu &&
            !contains(points, id))
            document.explained.push_back({resultSet.pointLabel(id) + " (the baseline)", explain(resultSet, id)});
    }
    const std::string where = resultSet.atLabel(viewState.slice.focus);
    document.scope = fmt::format(
        "Results has every point. The explanations and the other tables are of {}, highlighted there.",
        viewState.selectedByUser ? points.size() == 1 ? resultSet.pointLabel(points.front()) + ", the selected point"
                                                      : fmt::format("the {} selected points", points.size())
        : where.empty() ? "all of them"
                                 : "those " + where);
    if (onGpu > 0)
        addSentence(document.scope,
                    "Those tables come from a separate, traced pass with no cache flush, so their times can differ "
                    "from the medians.");
    if (onGpu > maxExplained)
        addSentence(document.scope, fmt::format("Only the first {} are explained.", maxExplained));
}

}  // namespace

ReportDocument documentOf(const ViewState& viewState) {
    const ResultSet& resultSet = *viewState.resultSet;
    ReportDocument document{resultSet.descriptor().question, viewState.answer};
    const std::optional<PointId> selected =
        viewState.selection.empty() ? std::nullopt : std::optional(viewState.selection.back());
    for (const auto& [view, title] : viewState.views) {
        add(document, makeChart(resultSet, viewState.slice, view, selected));
        if (view == View::Time) add(document, viewState.breakdown);
    }
    add(document, makeChart(resultSet, viewState.slice, View::Timeline, selected));

    document.tables.push_back(report(resultSet, "results", resultSet.points()));
    const std::vector<PointId> here =
        viewState.selectedByUser ? viewState.selection : pointsAt(resultSet, viewState.slice.focus);
    addDetailsOf(document, viewState, here);
    std::vector<std::string> names{std::string(findings::findingsName)};
    for (const reports::Summary& summary : reports::summaries()) names.emplace_back(summary.name);
    for (const std::string& name : names) {
        Table table = report(resultSet, name, here);
        if (here.size() == 1) {
            table.title += " of " + resultSet.pointLabel(here.front());
        } else if (!viewState.selectedByUser && !viewState.slice.focus.empty()) {
            table.title += " at " + resultSet.sweptLabel(viewState.slice.focus);
            for (Column& column : table.columns) column.fileOnly |= viewState.slice.focus.contains(column.name);
        }
        if (!table.rows.empty() || name == findings::findingsName) document.tables.push_back(std::move(table));
    }
    if (const Table* const published = findNamed(viewState.tables, "published")) document.tables.push_back(*published);
    for (const Run& run : resultSet.runs())
        addFacts(document, *run.recording, resultSet.runs().size() > 1 ? " of " + run.label : "");
    return document;
}

ReportDocument documentOf(const Recording& recording) {
    const TraceSource source = sourceOf(recording, false);
    ReportDocument document{.title = programQuestion(source), .tables = recording.tables()};
    FindingsReport report;
    if (source.counted) {
        document = countedDocument(source);
    } else if (document.tables.empty()) {
        Chart activity = activityChart(source);
        report = findingsIn(source);
        document.answer = programAnswer(source, activity, report);
        for (NamedChart& one : timeCharts(source, report)) add(document, std::move(one.chart));
        add(document, std::move(activity));
        add(document, timelineChart(source));
        document.tables = traceTables(source, std::nullopt, "nvtx_sum");
        std::erase_if(document.tables, [](const Table& table) { return table.rows.empty(); });
    } else {
        document.answer = tablesAnswer(document.tables);
    }
    for (const Table& table : document.tables) {
        if (!source.counted) add(document, totalsChart(source, table, maxBars));
    }
    if (recording.tables().empty()) addTimeTables(document, report);
    std::ranges::move(readingTables(source), std::back_inserter(document.tables));
    for (const QualityCheck& item : programQualityChecks(recording, false)) {
        if (item.severity == Severity::Bad) document.cautions.push_back(fmt::format("{}. {}", item.text, item.detail));
    }
    addFacts(document, recording, "");
    return document;
}

ReportDocument documentOf(const Comparison& comparison) {
    ReportDocument document{comparison.title, answer(comparison), comparison.cautions};
    for (const ComparedReport& report : comparison.reports) {
        if (!report.ofCounters()) add(document, changeChart(comparison, report, maxBars));
        document.tables.push_back(report.table);
    }
    addFacts(document, *comparison.firstBefore, " before");
    addFacts(document, *comparison.firstAfter, " after");
    return document;
}

}  // namespace warpglass::analysis

#include "app/analysis/reports/report_registry.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/charts/trace_source.h"
#include "app/analysis/counted/counted_source.h"
#include "app/analysis/explain/explanation.h"
#include "app/analysis/hardware/kernel_profile.h"
#include "app/analysis/hardware/roofline_limit.h"
#include "app/analysis/lines/line_reports.h"
#include "app/analysis/reports/published_tables.h"
#include "app/analysis/results/results_table.h"
#include "profiling/findings/findings.h"
#include "profiling/readings/reading_tables.h"
#include "profiling/reports/gpu_trace.h"
#include "profiling/steps/job_tables.h"
#include "profiling/table/csv.h"
#include "profiling/table/units.h"
#include "support/find_by_name.h"
#include "support/sentence_text.h"
#include "support/user_error.h"

namespace warpglass::analysis {
namespace {

constexpr std::string_view totalsWhenLost = "these totals are too low";
constexpr std::string_view findingsWhenLost = "findings may be missing or wrong";

/// Why a point has no CUDA activity at all, or nothing.
std::string whyUntraced(const RecordedPoint& point) {
    if (!point.timed())
        return fmt::format("This point {}: {}.", point.status == Status::Skipped ? "was skipped" : "failed",
                           point.reason);
    if (!point.measurement.onGpu) return "This variant runs on the CPU, and makes no CUDA call.";
    if (!point.header->request.options.trace) return "This run was made with tracing off.";
    return point.trace.batches.empty() ? "This point has not been traced." : "";
}

void noteLosses(Table& table, const Losses& losses, std::string_view whenLost) {
    if (const std::uint64_t lost = losses.total(); lost > 0)
        addSentence(table.note, fmt::format("{} lost, so {}.", counted(lost, "record"), whenLost));
}

/// Adds to an activity table's note why the point has no trace, or what follows from its lost records.
Table withTraceNotes(Table table, const RecordedPoint& point, std::string_view whenLost) {
    if (const std::string why = point.traceNote.empty() ? whyUntraced(point) : point.traceNote; !why.empty())
        table.note = why;
    noteLosses(table, point.trace.losses(), whenLost);
    return table;
}

Table summaryOf(const RecordedPoint& point, const reports::Summary& summary) {
    return withTraceNotes(summary.of(point.trace), point, totalsWhenLost);
}

bool isJobReport(const std::string& name) {
    return std::ranges::count(steps::jobReports, name, &reports::ReportName::name) > 0;
}

bool isOfProgramsOnly(const std::string& name) {
    return isJobReport(name) || std::ranges::count(readings::readingReports, name, &reports::ReportName::name) > 0;
}

bool isOfAccount(const std::string& name) {
    return name == findings::findingsName || name == findings::splitName;
}

std::optional<Table> tableOfTrace(const std::string& name, const TraceSource& source) {
    if (isJobReport(name)) return steps::jobTable(name, jobOf(source));
    if (std::optional<Table> table = readings::readingTable(name, source.trace)) return table;
    return isOfAccount(name) ? timeReport(name, findingsIn(source))
                             : reports::nsysReport(name, source.trace, source.deviceNames);
}

Table activityReport(const std::string& name, const TraceSource& source) {
    std::optional<Table> table = tableOfTrace(name, source);
    if (!table) throw UserError("A program has no report '{}'. It has: {}", name, fmt::join(traceReportNames(), ", "));
    noteLosses(*table, source.trace.losses(), isOfAccount(name) ? findingsWhenLost : totalsWhenLost);
    return std::move(*table);
}

Table listingOf(const RecordedPoint& point) {
    const std::optional<Listing>& listing = point.measurement.verdict.listing;
    if (!listing) return {.name = "listing", .title = "Listing", .note = "This point lists none of its values."};
    Table table{"listing", listing->title};
    for (const std::string& name : listing->columns) table.columns.push_back({name, name, Unit::Number});
    for (const std::vector<double>& values : listing->rows) table.rows.emplace_back(values.begin(), values.end());
    return table;
}

/// The reports that say why a point is as fast as it is.
struct ExplainingReport {
    std::string_view name;
    Table (*of)(const ResultSet&, PointId);
};

constexpr std::array<ExplainingReport, 5> explainingReports{
    {{"explanation", [](const ResultSet& resultSet, PointId id) { return explanationTable(explain(resultSet, id)); }},
     {"roofline", [](const ResultSet& resultSet, PointId id) { return rooflineTable(resultSet[id]); }},
     {"occupancy", [](const ResultSet& resultSet, PointId id) { return occupancyTable(resultSet[id]); }},
     {"counters", [](const ResultSet& resultSet, PointId id) { return countersTable(resultSet[id]); }},
     {"lines", [](const ResultSet& resultSet, PointId id) { return linesTable(resultSet[id]); }}}};

/// One of those that have a table for each point.
Table pointReport(const ResultSet& resultSet, const std::string& name, PointId id) {
    for (const ExplainingReport& explaining : explainingReports) {
        if (explaining.name == name) return explaining.of(resultSet, id);
    }
    if (name == "listing") return listingOf(resultSet[id]);
    return withTraceNotes(*tableOfTrace(name, sourceOf(resultSet, id)), resultSet[id],
                          isOfAccount(name) ? findingsWhenLost : totalsWhenLost);
}

Table reportOfNoPoint(const std::string& name) {
    Table table = contains(traceReportNames(), name) ? traceReport(name, {}) : Table{name, capitalised(name)};
    table.note = "No point has been measured.";
    return table;
}

/// Names each side by no more than tells it from the others.
std::vector<std::string> sideLabels(const ResultSet& resultSet, std::span<const PointId> points) {
    Settings differing;
    for (const PointId id : points) {
        for (const auto& setting : resultSet[id].point.settings) {
            const auto differs = [&](PointId other) { return !agree({setting}, resultSet[other].point.settings); };
            if (std::ranges::any_of(points, differs)) differing.insert(setting);
        }
    }
    std::vector<std::string> labels;
    for (const PointId id : points) {
        Settings own = resultSet[id].point.settings;
        std::erase_if(own, [&](const auto& setting) { return !differing.contains(setting.first); });
        labels.push_back(resultSet.seriesLabel(id) + (own.empty() ? "" : ", " + resultSet.sweptLabel(own)));
    }
    return labels;
}

}  // namespace

std::vector<std::string> reportNames() {
    std::vector<std::string> names{"results", "samples", "published", "listing"};
    std::ranges::remove_copy_if(traceReportNames(), std::back_inserter(names), isOfProgramsOnly);
    for (const ExplainingReport& explaining : explainingReports) names.emplace_back(explaining.name);
    return names;
}

std::vector<std::string> traceReportNames() {
    std::vector<std::string> names;
    for (const reports::Summary& summary : reports::summaries()) names.emplace_back(summary.name);
    for (const reports::ReportName& further : reports::onDemandReports()) names.emplace_back(further.name);
    names.emplace_back(findings::findingsName);
    names.emplace_back(findings::splitName);
    for (const reports::ReportName& further : steps::jobReports) names.emplace_back(further.name);
    for (const reports::ReportName& further : readings::readingReports) names.emplace_back(further.name);
    return names;
}

std::optional<Table> timeReport(const std::string& name, const FindingsReport& report) {
    if (name == findings::findingsName) return tableOfFindings(report);
    return name == findings::splitName ? findings::splitTable(report) : steps::jobTable(name, *report.job);
}

Table traceReport(const std::string& name, const Trace& trace) {
    return activityReport(name, {.trace = trace});
}

Table programReport(const std::string& name, const Recording& recording) {
    if (recording.countedLaunches() != nullptr) return countedReports(sourceOf(recording, false), {name}).front();
    if (const Table* const ready = findNamed(recording.tables(), name)) return *ready;
    Table table = activityReport(name, sourceOf(recording, false));
    if (recording.trace().eventCount() == 0 && !recording.notices().empty())
        table.note = fmt::format("{}.", fmt::join(recording.notices(), ". "));
    if (!recording.tables().empty())
        table.note = fmt::format("This file holds no events, and only these tables: {}.", namesOf(recording.tables()));
    return table;
}

std::vector<Table> summariesOf(reports::Summariser& summariser, const Losses& losses) {
    std::vector<Table> tables = summariser.tables();
    for (Table& table : tables) noteLosses(table, losses, totalsWhenLost);
    return tables;
}

void writeProgramCsv(const std::string& name, const Recording& recording,
                     const std::function<void(std::string_view)>& write) {
    if (name != reports::gpuTraceReport.name || !recording.tables().empty())
        return write(toCsv(programReport(name, recording)));
    reports::GpuTrace(recording.trace(), sourceOf(recording, false).deviceNames).writeCsv(write);
}

Table report(const ResultSet& resultSet, const std::string& name, std::span<const PointId> points) {
    if (name == "results") return resultsTable(resultSet, points);
    if (name == "samples") return samplesTable(resultSet, points);
    if (name == "published") return publishedTable(resultSet);
    if (!contains(reportNames(), name))
        throw UserError("There is no report '{}'. There are: {}", name, fmt::join(reportNames(), ", "));
    if (points.empty()) return reportOfNoPoint(name);

    std::vector<Table> tables;
    tables.reserve(points.size());
    for (const PointId id : points) tables.push_back(pointReport(resultSet, name, id));
    return stacked(resultSet, points, tables);
}

Table comparedSummaries(const ResultSet& resultSet, const reports::Summary& summary, std::span<const PointId> points,
                        bool withPublished) {
    if (points.empty()) return report(resultSet, std::string(summary.name), points);
    const std::vector<std::string> labels = sideLabels(resultSet, points);
    std::vector<compare::ComparedTable> sides;
    for (std::size_t i = 0; i < points.size(); ++i) {
        sides.push_back({labels[i], summaryOf(resultSet[points[i]], summary)});
        std::optional<compare::ComparedTable> published =
            withPublished ? publishedSide(resultSet, points[i], summary) : std::nullopt;
        if (!published) continue;
        if (points.size() > 1) published->label += ", " + labels[i];
        sides.push_back(std::move(*published));
    }
    return sides.size() == 1 ? sides.front().table : compare::sideBySide(sides);
}

}  // namespace warpglass::analysis

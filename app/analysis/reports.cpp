#include "app/analysis/reports.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/bound.h"
#include "app/analysis/explanation.h"
#include "app/analysis/kernel_facts.h"
#include "app/analysis/published_tables.h"
#include "app/analysis/results.h"
#include "app/analysis/trace_source.h"
#include "profiling/reports/findings.h"
#include "profiling/reports/gpu_trace.h"
#include "profiling/table/csv.h"
#include "profiling/table/units.h"
#include "support/lookup.h"
#include "support/sentences.h"
#include "support/user_error.h"

namespace warpglass {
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

void noteLosses(Table& table, const Trace& trace, std::string_view whenLost) {
    if (const std::uint64_t lost = trace.losses().total(); lost > 0)
        addSentence(table.note, fmt::format("{} lost, so {}.", counted(lost, "record"), whenLost));
}

/// Adds to an activity table's note why the point has no trace, or what follows from its lost records.
Table withTraceNotes(Table table, const RecordedPoint& point, std::string_view whenLost) {
    if (const std::string why = point.traceNote.empty() ? whyUntraced(point) : point.traceNote; !why.empty())
        table.note = why;
    noteLosses(table, point.trace, whenLost);
    return table;
}

Table summaryOf(const RecordedPoint& point, const Summary& summary) {
    return withTraceNotes(summary.of(point.trace), point, totalsWhenLost);
}

Table activityReport(const std::string& name, const TraceSource& source) {
    const bool finds = name == findingsName;
    std::optional<Table> table = finds ? findingsTable(findings(source.trace, source.context))
                                       : nsysReport(name, source.trace, source.deviceNames);
    if (!table) throw UserError("A program has no report '{}'. It has: {}", name, fmt::join(traceReportNames(), ", "));
    noteLosses(*table, source.trace, finds ? findingsWhenLost : totalsWhenLost);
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
    Table (*of)(const Study&, PointId);
};

constexpr std::array<ExplainingReport, 4> explainingReports{
    {{"explanation", explanationTable},
     {"roofline", [](const Study& study, PointId id) { return rooflineTable(study[id]); }},
     {"occupancy", [](const Study& study, PointId id) { return occupancyTable(study[id]); }},
     {"counters", [](const Study& study, PointId id) { return countersTable(study[id]); }}}};

/// One of those that have a table for each point.
Table pointReport(const Study& study, const std::string& name, PointId id) {
    for (const ExplainingReport& explaining : explainingReports) {
        if (explaining.name == name) return explaining.of(study, id);
    }
    if (name == "listing") return listingOf(study[id]);
    const TraceSource source = sourceOf(study, id);
    return name == findingsName
               ? withTraceNotes(findingsTable(findings(source.trace, source.context)), study[id], findingsWhenLost)
               : withTraceNotes(*nsysReport(name, source.trace, source.deviceNames), study[id], totalsWhenLost);
}

Table reportOfNoPoint(const std::string& name) {
    Table table = contains(traceReportNames(), name) ? traceReport(name, {}) : Table{name, capitalised(name)};
    table.note = "No point has been measured.";
    return table;
}

/// Names each side by no more than tells it from the others.
std::vector<std::string> sideLabels(const Study& study, std::span<const PointId> points) {
    Settings differing;
    for (const PointId id : points) {
        for (const auto& setting : study[id].point.settings) {
            const auto differs = [&](PointId other) { return !agree({setting}, study[other].point.settings); };
            if (std::ranges::any_of(points, differs)) differing.insert(setting);
        }
    }
    std::vector<std::string> labels;
    for (const PointId id : points) {
        Settings own = study[id].point.settings;
        std::erase_if(own, [&](const auto& setting) { return !differing.contains(setting.first); });
        labels.push_back(study.seriesLabel(id) + (own.empty() ? "" : ", " + study.sweptLabel(own)));
    }
    return labels;
}

}  // namespace

std::vector<std::string> reportNames() {
    std::vector<std::string> names{"results", "samples", "published", "listing"};
    for (std::string& name : traceReportNames()) names.push_back(std::move(name));
    for (const ExplainingReport& explaining : explainingReports) names.emplace_back(explaining.name);
    return names;
}

std::vector<std::string> traceReportNames() {
    std::vector<std::string> names;
    for (const Summary& summary : summaries()) names.emplace_back(summary.name);
    for (const ReportName& further : furtherReports()) names.emplace_back(further.name);
    names.emplace_back(findingsName);
    return names;
}

Table traceReport(const std::string& name, const Trace& trace) {
    return activityReport(name, {.trace = trace});
}

Table programReport(const std::string& name, const Recording& recording) {
    if (const Table* const ready = findNamed(recording.tables(), name)) return *ready;
    Table table = activityReport(name, sourceOf(recording, false));
    if (recording.trace().eventCount() == 0 && !recording.notices().empty())
        table.note = fmt::format("{}.", fmt::join(recording.notices(), ". "));
    if (!recording.tables().empty())
        table.note = fmt::format("This file holds no events, and only these tables: {}.", namesOf(recording.tables()));
    return table;
}

void writeProgramCsv(const std::string& name, const Recording& recording,
                     const std::function<void(std::string_view)>& write) {
    if (name != gpuTraceReport.name || !recording.tables().empty()) return write(toCsv(programReport(name, recording)));
    GpuTrace(recording.trace(), sourceOf(recording, false).deviceNames).writeCsv(write);
}

Table report(const Study& study, const std::string& name, std::span<const PointId> points) {
    if (name == "results") return resultsTable(study, points);
    if (name == "samples") return samplesTable(study, points);
    if (name == "published") return publishedTable(study);
    if (!contains(reportNames(), name))
        throw UserError("There is no report '{}'. There are: {}", name, fmt::join(reportNames(), ", "));
    if (points.empty()) return reportOfNoPoint(name);

    std::vector<Table> tables;
    tables.reserve(points.size());
    for (const PointId id : points) tables.push_back(pointReport(study, name, id));
    return stacked(study, points, tables);
}

Table comparedSummaries(const Study& study, const Summary& summary, std::span<const PointId> points,
                        bool withPublished) {
    if (points.empty()) return report(study, std::string(summary.name), points);
    const std::vector<std::string> labels = sideLabels(study, points);
    std::vector<Side> sides;
    for (std::size_t i = 0; i < points.size(); ++i) {
        sides.push_back({labels[i], summaryOf(study[points[i]], summary)});
        std::optional<Side> published = withPublished ? publishedSide(study, points[i], summary) : std::nullopt;
        if (!published) continue;
        if (points.size() > 1) published->label += ", " + labels[i];
        sides.push_back(std::move(*published));
    }
    return sides.size() == 1 ? sides.front().table : sideBySide(sides);
}

}  // namespace warpglass

#include "app/analysis/charts/trace_source.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/charts/summary_charts.h"
#include "app/analysis/counted/counted_charts.h"
#include "app/analysis/counted/counted_source.h"
#include "app/analysis/explain/utilisation_text.h"
#include "profiling/readings/reading_tables.h"
#include "profiling/reports/activity_reports.h"
#include "profiling/reports/summaries.h"
#include "profiling/table/units.h"
#include "profiling/timeline/indexer.h"
#include "profiling/timeline/labels.h"
#include "profiling/trace/joining.h"
#include "profiling/trace/process_facts.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

/// Names the cards that the program used.
void describeHardware(TraceSource& source, const Machine& machine) {
    std::set<std::string> names;
    const std::map<std::uint32_t, ProcessFacts> facts = factsOf(source.trace);
    for (const StoredBatch& batch : source.trace.batches) {
        for (const Lane& lane : batch.summary().lanes) {
            if (!lane.onGpu) continue;
            // The ranks of a job may have different cards under one number.
            const auto own = facts.find(lane.process);
            if (own != facts.end() && lane.device < own->second.gpus.size()) {
                names.insert(own->second.gpus[lane.device].name);
            } else if (lane.device < machine.gpus.size()) {
                names.insert(machine.gpus[lane.device].name);
            }
        }
    }
    if (devicesOf(source.trace).empty())
        std::ranges::transform(machine.gpus, std::inserter(names, names.end()), &GpuModel::name);
    names.erase("");
    source.hardware = names.empty() ? machine.cpu : fmt::to_string(fmt::join(names, " and "));
}

TraceSource withGpus(TraceSource source, const Machine& machine) {
    for (const GpuModel& gpu : machine.gpus) {
        source.deviceNames.push_back(gpu.name);
        source.multiprocessors.push_back(gpu.multiprocessors);
    }
    return source;
}

}  // namespace

Chart emptyChart(const TraceSource& source, std::string title, std::string whyEmpty) {
    return {.title = std::move(title),
            .subtitle = source.label,
            .experiment = source.experiment,
            .hardware = source.hardware,
            .body = Chart::Empty{std::move(whyEmpty)}};
}

std::set<std::uint32_t> devicesOf(const Trace& trace) {
    std::set<std::uint32_t> devices;
    for (const auto& batch : trace.batches) {
        for (const Lane& lane : batch.summary().lanes) {
            if (lane.onGpu) devices.insert(lane.device);
        }
    }
    return devices;
}

TraceSource sourceOf(const ResultSet& resultSet, PointId id) {
    const RecordedPoint& point = resultSet[id];
    return withGpus({.of = TraceSource::Of::Point,
                     .trace = point.trace,
                     .label = resultSet.pointLabel(id),
                     .experiment = resultSet.descriptor().title,
                     .hardware = point.device,
                     .whyEmpty = point.traceNote.empty() ? "This point has no trace." : point.traceNote,
                     .note = point.traceNote},
                    point.header->machine);
}

TraceSource sourceOf(const Recording& recording, bool live) {
    TraceSource source{.of = TraceSource::Of::Program,
                       .trace = recording.trace(),
                       .live = live,
                       .experiment = "Your own program",
                       .whyEmpty = live ? "Waiting for the first CUDA call…" : "No program has been profiled yet."};
    if (!recording.started()) return source;
    const Machine& machine = recording.programHeader().machine;
    source.label = recording.programHeader().command;
    describeHardware(source, machine);
    source = withGpus(std::move(source), machine);
    source.tables = recording.tables();
    addCountedKernels(source, recording);
    source.imported = recording.isImported();
    if (source.imported) source.experiment = recording.programHeader().importedFrom;
    if (!live) source.whyEmpty = "No CUDA activity was recorded.";
    if (!source.tables.empty())
        source.whyEmpty =
            source.imported ? "This file holds tables, and no events." : "A run with counters records no events.";
    if (!recording.notices().empty()) source.whyEmpty = fmt::format("{}.", fmt::join(recording.notices(), ". "));
    return source;
}

std::vector<Table> traceTables(const TraceSource& source, std::optional<timeline::TimeSpan> range,
                               std::string_view further) {
    if (!source.tables.empty()) return source.tables;
    Trace trace = range ? timeline::sliceOf(source.trace, *range) : source.trace;
    // Times in a range still count from the start of the whole trace.
    if (range && !further.empty())
        trace.batches.emplace_back(std::make_shared<Batch>(Batch{.originNs = originOf(source.trace)}));
    std::vector<Table> tables = reports::summarise(trace, reports::summaries());
    if (std::optional<Table> table = reports::nsysReport(further, trace, source.deviceNames))
        tables.push_back(std::move(*table));
    const std::uint64_t lost = source.trace.losses().total();
    for (Table& table : tables) {
        if (source.trace.eventCount() == 0) {
            table.note = source.whyEmpty;
        } else if (range && table.rows.empty()) {
            table.note = fmt::format("From {}: {}", timeline::spanLabel(source.trace.startNs(), *range), table.note);
        } else if (lost > 0) {
            addSentence(table.note,
                        fmt::format("The trace lost {}, so totals may be too low.", counted(lost, "record")));
        }
    }
    return tables;
}

steps::Job jobOf(const TraceSource& source, std::optional<timeline::TimeSpan> range) {
    // A point's ranges are the phases of a pass.
    steps::Job job = steps::surveyJob(
        source.trace,
        {source.of != TraceSource::Of::Point, range ? steps::Span{range->startNs, range->endNs} : steps::allTime});
    for (steps::Rank& rank : job.ranks) {
        if (!rank.gpuName.empty() || rank.device >= source.deviceNames.size()) continue;
        rank.gpuName = source.deviceNames[rank.device];
        rank.multiprocessors = std::max(source.multiprocessors[rank.device], 0);
    }
    return job;
}

FindingsReport findingsIn(const TraceSource& source, std::optional<timeline::TimeSpan> range) {
    const auto job = std::make_shared<const steps::Job>(jobOf(source, range));
    FindingsReport report{
        findings::accountOf(source.trace, *job,
                            range ? std::optional(steps::Span{range->startNs, range->endNs}) : std::nullopt),
        job};
    report.note = findings::findingsTable(report).note;
    if (!range) return report;

    // Some idle time, such as that of the set-up, has no fix, so finding nothing does not mean that all is well.
    const std::string busy = plainText(utilisationSpans(timeline::utilisationOf(source.trace, *range, 1)));
    report.note =
        fmt::format("From {}, {}. {}", timeline::spanLabel(source.trace.startNs(), *range), busy, report.note);
    return report;
}

std::vector<Table> readingTables(const TraceSource& source, std::optional<timeline::TimeSpan> range) {
    const timeline::TimeSpan span = range.value_or(timeline::TimeSpan{steps::allTime.startNs, steps::allTime.endNs});
    std::vector<Table> tables;
    for (const reports::ReportName& report : readings::readingReports) {
        std::optional<Table> table = readings::readingTable(report.name, source.trace, {span.startNs, span.endNs});
        if (table && !table->rows.empty()) tables.push_back(std::move(*table));
    }
    return tables;
}

Table tableOfFindings(const FindingsReport& report) {
    Table table = findings::findingsTable(report);
    table.note = report.note;
    return table;
}

Chart timelineChart(const TraceSource& source, TimelineChart body) {
    Chart chart = emptyChart(source, "Timeline", source.whyEmpty);
    body.ofExperiment = source.of == TraceSource::Of::Point;
    if (body.timeline->eventCount() > 0) chart.body = std::move(body);
    return chart;
}

Chart timelineChart(const TraceSource& source) {
    const auto timeline = timeline::Indexer().update(source.trace);
    return timelineChart(source, {.timeline = timeline, .view = timeline->span()});
}

Chart activityChart(const TraceSource& source) {
    constexpr std::size_t bins = 120;
    if (source.counted) return firstCountedChart(source);
    if (!source.tables.empty()) return totalsChart(source, mainTable(source.tables));
    Chart chart = emptyChart(source, "GPU activity", source.whyEmpty);
    timeline::GpuUtilisation activity = timeline::utilisationOf(source.trace, timeline::spanOf(source.trace), bins);
    if (!activity.devices.empty()) {
        chart.body = std::move(activity);
    } else if (source.trace.eventCount() > 0) {
        chart.body = Chart::Empty{source.live ? "The GPU has done nothing yet." : "No GPU work was traced."};
    }
    return chart;
}

}  // namespace warpglass::analysis

#include "app/analysis/reports/program_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/analysis/charts/summary_charts.h"
#include "app/analysis/charts/time_charts.h"
#include "app/analysis/counted/counted_reports.h"
#include "app/analysis/counted/counted_source.h"
#include "app/analysis/explain/job_answer.h"
#include "app/analysis/explain/utilisation_text.h"
#include "app/analysis/reports/report_registry.h"
#include "profiling/reports/gpu_trace.h"
#include "profiling/table/units.h"

namespace warpglass::analysis {
namespace {

QualityCheck endingOf(const std::optional<RunEnd>& ending, bool live) {
    if (!ending && live) return {"Running", "Events appear as they arrive."};
    if (!ending) return {"Cut off", "The recording ends before its program did.", Severity::Warning};
    if (ending->outcome == Outcome::Stopped) return {"Stopped", "All that had arrived is kept.", Severity::Warning};
    if (ending->outcome == Outcome::Failed) return {"✕ Failed", ending->reason, Severity::Bad};
    if (ending->signal != 0)
        return {fmt::format("✕ Ended by signal {}", ending->signal), ending->reason, Severity::Bad};
    if (ending->exitStatus.value_or(0) == 0) return {"✓ Exit status 0", "The program ended by itself.", Severity::Good};
    return {fmt::format("✕ Exit status {}", *ending->exitStatus), ending->reason, Severity::Bad};
}

}  // namespace

std::string shortCommand(const std::string& command) {
    const bool quoted = command.starts_with('\'');
    const std::size_t end =
        std::min(quoted ? command.find("' ") : command.find(' '), command.size() - (quoted ? 1 : 0));
    const std::size_t slash = command.rfind('/', end);
    if (slash == std::string::npos) return command;
    return command.substr(slash + 1, end - slash - 1) + command.substr(end + (quoted ? 1 : 0));
}

std::string programQuestion(const TraceSource& source) {
    if (source.counted)
        return fmt::format("What holds back the kernels in {}?",
                           source.imported ? source.label : shortCommand(source.label));
    if (source.imported) {
        constexpr std::size_t maxNamed = 3;
        const std::size_t others = std::ranges::count(source.label, ',');  // a job's label lists its files
        return fmt::format("Where does the time go in {}?",
                           others < maxNamed
                               ? source.label
                               : fmt::format("{} and {} more", source.label.substr(0, source.label.find(',')), others));
    }
    return fmt::format("Where does {} spend its time?",
                       source.label.empty() ? "your program" : shortCommand(source.label));
}

std::vector<TextSpan> programAnswer(const TraceSource& source, const Chart& activity) {
    if (source.counted) return countedAnswer(*source.counted);
    if (!source.tables.empty()) return tablesAnswer(source.tables);
    const auto* const work = std::get_if<timeline::GpuUtilisation>(&activity.body);
    if (work == nullptr) {
        return {{source.label.empty() && !source.live ? "Type a command on the left, and press Run to find out."
                                                      : "No GPU work has been seen."}};
    }
    return activityAnswer(*work);
}

std::vector<TextSpan> programAnswer(const TraceSource& source, const Chart& activity, const FindingsReport& report) {
    std::vector<TextSpan> answer = jobAnswer(*report.job);
    if (answer.empty()) answer = programAnswer(source, activity);
    std::ranges::move(stragglerSpans(*report.job), std::back_inserter(answer));
    if (report.found.empty()) return answer;
    const findings::Finding& first = report.found.front();
    const std::string stake =
        fmt::format(", with about {}{} at stake.", readableTime(report.perStepNs(first.atStakeNs)),
                    report.steps > 0 ? " per step" : "");
    answer.insert(answer.end(),
                  {{" First under Findings: "}, {first.title, true}, {first.atStakeNs > 0 ? stake : "."}});
    return answer;
}

std::vector<QualityCheck> programQualityChecks(const Recording& recording, bool live) {
    const Losses losses = recording.trace().losses();
    const bool whole = losses.total() == 0 && !losses.countUnknown;
    const QualityCheck events{counted(recording.trace().eventCount(), "event"),
                              "API calls, kernels, copies, memsets, ranges and marks."};
    std::optional<QualityCheck> replayed;
    if (const auto* const launches = recording.countedLaunches())
        replayed = {countedLaunches(launches->size()) + ", replayed", replayedNote, Severity::Warning};
    if (recording.isImported()) {
        const QualityCheck format{recording.programHeader().importedFrom, "Another tool recorded this."};
        const bool ofTables = !recording.tables().empty();
        const std::string count = counted(losses.total(), ofTables ? "row" : "event") + " skipped";
        const QualityCheck skipped{!losses.countUnknown ? count
                                   : losses.total() > 0 ? "Damaged: at least " + count
                                                        : "Damaged",
                                   whole ? "None was too damaged to read." : "Part of the file could not be read.",
                                   whole ? Severity::Plain : Severity::Bad};
        if (replayed) return {format, *replayed, skipped};
        return {format,
                ofTables ? QualityCheck{counted(recording.tables().size(), "table"), "It has no events."} : events,
                skipped};
    }
    if (replayed) return {endingOf(recording.ending(), live), *replayed};
    return {
        endingOf(recording.ending(), live),
        events,
        {(losses.countUnknown ? "At least " : "") + counted(losses.total(), "record") + " lost",
         fmt::format("CUPTI had no room for {}, and delivered {} without times.", losses.dropped, losses.unfinished),
         whole ? Severity::Plain : Severity::Bad},
        {"Timed with tracing on", "Tracing makes each CUDA call a little slower than it is in an ordinary run."}};
}

std::vector<ExportItem> programExportPlan(const std::shared_ptr<const Recording>& recording) {
    if (recording->countedLaunches() != nullptr) return countedExportPlan(sourceOf(*recording, false));
    std::vector<ExportItem> items;
    for (const Table& table : recording->tables()) {
        items.push_back({table.name, [table] { return table; }});
        items.push_back({"charts/" + table.name, [=] { return totalsChart(sourceOf(*recording, false), table); }});
    }
    if (!items.empty()) return items;
    // Nothing in a CSV file would show that its list of events was cut short.
    const bool listIsWhole = reports::GpuTrace(recording->trace(), {}).isWhole();
    for (const std::string& name : traceReportNames()) {
        if (listIsWhole || name != reports::gpuTraceReport.name)
            items.push_back({name, [=] { return programReport(name, *recording); }});
    }
    const TraceSource source = sourceOf(*recording, false);
    items.push_back({"charts/activity", [=] { return activityChart(source); }});
    for (NamedChart& one : timeCharts(source, findingsIn(source))) {
        if (!std::holds_alternative<Chart::Empty>(one.chart.body))
            items.push_back({"charts/" + one.name, [chart = std::move(one.chart)] { return chart; }});
    }
    items.push_back({"charts/timeline", [=] { return timelineChart(source); }});
    return items;
}

}  // namespace warpglass::analysis

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/analysis/charts/chart_data.h"
#include "profiling/findings/findings.h"

namespace warpglass::analysis {

struct CountedKernels;

/// A trace, with all that is needed to show it: that of an experiment's point, or of a program.
struct TraceSource {
    enum class Of : std::uint8_t { Nothing, Point, Program };

    Of of = Of::Nothing;
    Trace trace;
    bool live = false;
    bool reading = false;  ///< the trace is the start of a file that is still being read
    bool imported = false;
    std::string label;       ///< the point, or the command
    std::string experiment;  ///< shown before the label in an exported picture
    std::string hardware;
    std::string whyEmpty;
    std::string note;                  ///< what a point's trace leaves out
    std::vector<int> multiprocessors;  ///< this and the names are by the number of the GPU
    std::vector<std::string> deviceNames;
    std::vector<Table> tables;                      ///< summaries imported from a file that holds no events
    std::shared_ptr<const CountedKernels> counted;  ///< null unless a program has counters
};

/// Returns the indices of the GPUs that have any event in the trace.
std::set<std::uint32_t> devicesOf(const Trace& trace);

TraceSource sourceOf(const ResultSet& resultSet, PointId id);

/// The recording must be a program's, or not have started.
TraceSource sourceOf(const Recording& recording, bool live);

/// Returns the main summaries of the events that overlap `range`, or of all events. `further` may name one of
/// onDemandReports() to add.
std::vector<Table> traceTables(const TraceSource& source, std::optional<timeline::TimeSpan> range,
                               std::string_view further = {});

/// Where a trace's time goes, and the note under its findings.
struct FindingsReport : findings::Account {
    std::shared_ptr<const steps::Job> job = std::make_shared<steps::Job>();
    std::string note;
    std::vector<Table> readings;  ///< filled in only for the window
};

/// Returns the ranks, each with its card, their steps, and the operators of the work that overlaps `range`.
steps::Job jobOf(const TraceSource& source, std::optional<timeline::TimeSpan> range = std::nullopt);

/// With a range, the findings and the operators are of that time, and the steps and ranks still of the whole trace.
FindingsReport findingsIn(const TraceSource& source, std::optional<timeline::TimeSpan> range = std::nullopt);

/// Returns those of the reports of memory and of GPU metrics that have rows.
std::vector<Table> readingTables(const TraceSource& source, std::optional<timeline::TimeSpan> range = std::nullopt);

/// Returns the findings with the report's own note.
Table tableOfFindings(const FindingsReport& report);

/// Returns a chart with the source's captions, and nothing to draw.
Chart emptyChart(const TraceSource& source, std::string title, std::string whyEmpty);

Chart timelineChart(const TraceSource& source, TimelineChart body);

/// Indexes the trace, and shows it whole.
Chart timelineChart(const TraceSource& source);

/// Returns the GPU utilisation chart or, for a source with no events, the totals of its main table.
Chart activityChart(const TraceSource& source);

}  // namespace warpglass::analysis

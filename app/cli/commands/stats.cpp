
#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "app/analysis/charts/summary_charts.h"
#include "app/analysis/counted/counted_source.h"
#include "app/analysis/explain/answer.h"
#include "app/analysis/reports/program_report.h"
#include "app/analysis/reports/report_registry.h"
#include "app/analysis/reports/table_files.h"
#include "app/cli/commands.h"
#include "app/cli/commands/export_data.h"
#include "app/cli/event_selection.h"
#include "app/cli/point_selection.h"
#include "app/cli/program_files.h"
#include "profiling/readings/reading_tables.h"
#include "profiling/reports/gpu_trace.h"
#include "profiling/table/fitted_text.h"
#include "profiling/table/writers.h"
#include "support/find_by_name.h"
#include "support/posix/files.h"
#include "support/posix/process.h"
#include "support/user_error.h"

namespace warpglass::cli {
namespace {

/// People get the activity tables too when there is one point to read them for, and files always do.
std::vector<std::string> defaultReports(const analysis::ResultSet& resultSet, const std::string& format, bool toFiles) {
    std::vector<std::string> names{"results"};
    if (toFiles || (findTableWriter(format)->forPeople && resultSet.points().size() == 1)) {
        for (const reports::Summary& summary : reports::summaries()) names.emplace_back(summary.name);
    }
    return names;
}

struct Reported {
    std::vector<Table> made;
    ExitStatus status;
    Recording program;                  ///< not started, for an experiment
    std::span<const Table> imported;    ///< of `program`, in place of `made`. They may be too large to copy.
    std::vector<std::string> headline;  ///< the question and its answer, or nothing
};

/// Files, and reports that were asked for by name, hold only their tables.
bool wantsHeadline(const StatsArguments& arguments) {
    return arguments.reports.empty() && arguments.prefix.empty() &&
           (arguments.format.empty() || arguments.format == "table");
}

std::vector<std::string> programHeadline(const Recording& program, bool filtered) {
    // A TraceSource would hold a copy of the tables, which can have a million rows.
    if (!program.tables().empty() && program.countedLaunches() == nullptr) {
        return {analysis::programQuestion({.imported = program.isImported(), .label = program.programHeader().command}),
                analysis::plainText(analysis::tablesAnswer(program.tables()))};
    }
    const analysis::TraceSource source = analysis::sourceOf(program, false);
    const analysis::Chart activity = analysis::activityChart(source);
    const std::string answer =
        analysis::plainText(filtered ? analysis::programAnswer(source, activity)
                                     : analysis::programAnswer(source, activity, analysis::findingsIn(source)));
    return {analysis::programQuestion(source),
            filtered ? "Of the chosen events, each counted whole: " + answer : answer};
}

Reported experimentReports(const StatsArguments& arguments, const std::string& format) {
    if (arguments.events.any())
        throw UserError(
            "--from, --to, --process and --device are for programs. Choose an experiment's points with --variant and "
            "--set");
    const auto [resultSet, filter, status] = openSelection(arguments.selection);
    Reported reported{.status = status};
    if (wantsHeadline(arguments))
        reported.headline = {resultSet.descriptor().question,
                             analysis::plainText(analysis::answer(resultSet, analysis::fitSlice(resultSet)))};
    for (const std::string& name :
         arguments.reports.empty() ? defaultReports(resultSet, format, !arguments.prefix.empty()) : arguments.reports) {
        reported.made.push_back(analysis::report(resultSet, name, resultSet.points()));
    }
    return reported;
}

Reported programReports(const StatsArguments& arguments) {
    const auto [whole, status] = openPrograms(arguments.selection);
    const Recording recording = selectEvents(whole, arguments.events);
    std::vector<std::string> headline;
    if (wantsHeadline(arguments)) headline = programHeadline(recording, arguments.events.any());
    std::vector<std::string> names = arguments.reports;
    if (recording.countedLaunches() != nullptr)
        return {analysis::countedReports(analysis::sourceOf(recording, false), names), status, recording, {}, headline};
    const std::vector<Table>& imported = recording.tables();
    if (names.empty() && !imported.empty()) return {{}, status, recording, imported, headline};
    if (const Table* const only = names.size() == 1 ? findNamed(imported, names.front()) : nullptr)
        return {{}, status, recording, {only, 1}};
    if (names.empty() && recording.trace().eventCount() > 0) {
        // Unpacking the events is most of the work, so it is done once for all the summaries.
        reports::Summariser summariser(reports::summaries());
        for (const auto& batch : recording.trace().loaded()) summariser.add(*batch);
        std::vector<Table> tables = analysis::summariesOf(summariser, recording.trace().losses());
        for (const reports::ReportName& report : {readings::memoryReport, readings::gpuMetricsReport}) {
            std::optional<Table> table =
                headline.empty() ? std::nullopt : readings::readingTable(report.name, recording.trace());
            if (table && !table->rows.empty()) tables.push_back(std::move(*table));
        }
        return {std::move(tables), status, recording, {}, headline};
    }
    if (names.empty()) {
        for (const reports::Summary& summary : reports::summaries()) names.emplace_back(summary.name);
    }
    Reported reported{.status = status, .program = recording, .headline = headline};
    for (const std::string& name : names) {
        reported.made.push_back((name == findings::findingsName || name == findings::splitName) &&
                                        arguments.events.any()
                                    ? *analysis::timeReport(name, selectedFindings(whole, arguments.events))
                                    : analysis::programReport(name, recording));
    }
    return reported;
}

/// Whether it is a list of events that is longer than a Table holds, which only CSV can give whole.
bool isCutShort(const Table& table) {
    return table.name == reports::gpuTraceReport.name && table.rows.size() == reports::GpuTrace::maxRows;
}

void writeLongCsv(std::span<const Table> tables, const Recording& program, const std::string& prefix) {
    for (const Table& table : tables) {
        if (!isCutShort(table) && !table.note.empty()) warn(fmt::format("{}: {}", table.name, table.note));
        if (!prefix.empty()) {
            saveProgramCsv(table.name, program, fmt::format("{}_{}.csv", prefix, table.name));
        } else {
            print(&table == tables.data() ? "" : "\n");
            analysis::writeProgramCsv(table.name, program, print);
        }
    }
}

}  // namespace

ExitStatus execute(const StatsArguments& arguments) {
    const bool toFiles = !arguments.prefix.empty();
    const std::string format = !arguments.format.empty() ? arguments.format : toFiles ? "csv" : "table";
    const auto [made, status, program, imported, headline] =
        namesPrograms(arguments.selection) ? programReports(arguments) : experimentReports(arguments, format);
    const std::span<const Table> tables = imported.empty() ? made : imported;
    const TableWriter& writer = *findTableWriter(format);
    const auto pathOf = [&](const Table& table) {
        return fmt::format("{}_{}{}", arguments.prefix, table.name, writer.extension);
    };
    for (const Table& table : tables) {
        if (toFiles) refuseToOverwrite(arguments.selection, pathOf(table));
        if (toFiles) analysis::requireReplaceableTable(pathOf(table), table, writer);
    }
    if (format == "csv" && imported.empty() && program.started() && std::ranges::any_of(tables, isCutShort)) {
        writeLongCsv(tables, program, arguments.prefix);
        return status;
    }
    for (const Table& table : tables) {
        if (!writer.forPeople && !table.note.empty() && (!arguments.reports.empty() || !imported.empty()))
            warn(fmt::format("{}: {}", table.name, table.note));
        if (toFiles) writeWholeFile(pathOf(table), writer.write(table));
    }
    if (toFiles) return status;
    if (format != "table") {
        print(writer.writeAll(tables));
        return status;
    }
    for (const std::string& line : headline) print(wrapped(line, terminalWidth()));
    for (const Table& table : tables) {
        if (&table != tables.data() || !headline.empty()) print("\n");
        print(toFittedText(table, terminalWidth()));
    }
    return status;
}

}  // namespace warpglass::cli

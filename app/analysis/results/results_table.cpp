#include "app/analysis/results/results_table.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "app/analysis/results/timing.h"
#include "support/sentence_text.h"
#include "support/statistics.h"

namespace warpglass::analysis {
namespace {

/// The columns that say which point a row is of. People are shown only those that vary.
std::vector<Column> pointColumns(const ResultSet& resultSet) {
    std::vector<Column> columns{variantColumn(resultSet.descriptor())};
    for (const Parameter& parameter : resultSet.descriptor().parameters) {
        columns.push_back(parameterColumn(parameter));
        columns.back().fileOnly = resultSet.valuesOf(parameter.name).size() < 2;
    }
    return columns;
}

Row pointCells(const ResultSet& resultSet, PointId id) {
    const Point& point = resultSet[id].point;
    Row cells{point.variant};
    for (const Parameter& parameter : resultSet.descriptor().parameters)
        cells.push_back(settingCell(point.settings, parameter.name));
    return cells;
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

std::vector<Column> measureColumns(const ResultSet& resultSet, std::span<const PointId> points) {
    const bool anyReason = std::ranges::any_of(points, [&](PointId id) { return !resultSet[id].reason.empty(); });
    const bool anyCold =
        std::ranges::any_of(points, [&](PointId id) { return resultSet[id].measurement.coldNs.has_value(); });
    const Unit ns = Unit::Nanoseconds;
    return {
        {"status", "Status"},
        {.name = "reason", .label = "Reason", .fileOnly = !anyReason},
        {"median_ns", "Median", ns},
        {.name = "q1_ns", .label = "Q1", .unit = ns, .fileOnly = true},
        {.name = "q3_ns", .label = "Q3", .unit = ns, .fileOnly = true},
        {"samples", "Samples", Unit::Count},
        {"end_to_end_ns", "With copies", ns},
        {.name = "cold_ns", .label = "Cold start", .unit = ns, .fileOnly = !anyCold},
        {"speedup", "Speed-up", Unit::Ratio},
        {.name = "throughput",
         .label = "Throughput",
         .unit = Unit::Rate,
         .rateUnit = resultSet.descriptor().throughputUnit},
        {.name = "throughput_unit", .label = "Unit", .fileOnly = true},
        {"error", "Error", Unit::Number},
        {.name = "tolerance", .label = "Tolerance", .unit = Unit::Number, .fileOnly = true},
        {.name = "device", .label = "Device", .fileOnly = resultSet.runs().size() == 1},
        {.name = "measured_at", .label = "Measured at", .fileOnly = true},
    };
}

Row measureCells(const ResultSet& resultSet, PointId id) {
    const RecordedPoint& point = resultSet[id];
    const Measurement& measurement = point.measurement;
    const Spread spread = spreadOf(measurement.samplesNs);
    const auto ifTimed = [&](const Cell& cell) { return point.timed() ? cell : Cell(); };
    // A user's wrong variant may have left the work out. A built-in one has done it, and lost digits.
    const bool didTheWork = point.status != Status::Wrong || !point.variant().isUsers();
    return {statusName(point.status),
            point.reason,
            ifTimed(spread.median),
            ifTimed(spread.q1),
            ifTimed(spread.q3),
            ifTimed(std::ssize(measurement.samplesNs)),
            ifTimed(measurement.endToEndNs),
            cellOf(measurement.coldNs),
            cellOf(didTheWork ? speedup(resultSet, id, Timing::Region) : std::nullopt),
            cellOf(didTheWork ? throughput(point, Timing::Region) : std::nullopt),
            resultSet.descriptor().throughputUnit,
            ifTimed(measurement.verdict.error),
            ifTimed(measurement.verdict.tolerance),
            point.device,
            point.measuredAt};
}

}  // namespace

Column variantColumn(const Descriptor& descriptor) {
    Column column{"variant", "Variant"};
    for (const Variant& variant : descriptor.variants) column.labels[variant.name] = variant.label;
    return column;
}

Column parameterColumn(const Parameter& parameter) {
    return {parameter.name, parameter.label, parameter.type == ValueType::Word ? Unit::Text : Unit::Number};
}

Cell settingCell(const Settings& settings, const std::string& parameter) {
    const auto found = settings.find(parameter);
    return found == settings.end() ? Cell() : std::visit([](const auto& value) { return Cell(value); }, found->second);
}

Table resultsTable(const ResultSet& resultSet, std::span<const PointId> points) {
    const Descriptor& descriptor = resultSet.descriptor();
    Table table{"results", "Results", {{.name = "experiment", .label = "Experiment", .fileOnly = true}}};
    append(table.columns, pointColumns(resultSet));
    append(table.columns, measureColumns(resultSet, points));
    for (const Output& output : descriptor.outputs) {
        table.columns.push_back({output.name, output.label, output.isTime ? Unit::Nanoseconds : Unit::Number});
    }

    const bool severalRuns = resultSet.runs().size() > 1;
    if (severalRuns) table.columns.push_back({"run", "Run"});

    for (const PointId id : points) {
        Row& row = table.rows.emplace_back(1, descriptor.name);
        append(row, pointCells(resultSet, id));
        append(row, measureCells(resultSet, id));
        const auto& outputs = resultSet[id].measurement.verdict.outputs;
        for (const Output& output : descriptor.outputs)
            row.push_back(outputs.contains(output.name) ? Cell(outputs.at(output.name)) : Cell());
        if (severalRuns) row.emplace_back(resultSet.runs()[id.run].label);
    }
    const auto lacksBaseline = [&](PointId id) {
        return resultSet[id].status == Status::Ok && resultSet.baselineFor(id) == nullptr;
    };
    if (resultSet.ended() && std::ranges::any_of(points, lacksBaseline))
        table.note = "There is no speed-up where the baseline, " + resultSet.baseline().label +
                     ", was not measured or not right. Another baseline can be chosen.";
    if (points.empty()) table.note = "No point has been measured.";
    return table;
}

Table samplesTable(const ResultSet& resultSet, std::span<const PointId> points) {
    Table table{"samples", "Samples", pointColumns(resultSet)};
    append(table.columns, {{"sample", "Sample", Unit::Count}, {"time_ns", "Time", Unit::Nanoseconds}});
    for (const PointId id : points) {
        std::int64_t number = 0;
        for (const double ns : resultSet[id].measurement.samplesNs)
            append(table.rows.emplace_back(pointCells(resultSet, id)), {++number, ns});
    }
    if (table.rows.empty()) table.note = "Nothing was timed.";
    return table;
}

Table stacked(const ResultSet& resultSet, std::span<const PointId> points, std::span<const Table> tables) {
    const auto filled = std::ranges::find_if(tables, [](const Table& table) { return !table.rows.empty(); });
    // Where all are empty, the note of a point that ran on the CPU would seem to speak for them all.
    const auto onGpu = std::ranges::find_if(points, [&](PointId id) { return resultSet[id].measurement.onGpu; });
    const Table& model = filled != tables.end() ? *filled : tables[onGpu != points.end() ? onGpu - points.begin() : 0];
    if (points.size() == 1) return model;

    Table table{model.name, model.title, pointColumns(resultSet), {}, model.note};
    const bool severalRuns = resultSet.runs().size() > 1;
    if (severalRuns) table.columns.push_back({"run", "Run"});
    append(table.columns, model.columns);
    std::set<std::string_view> notes{model.note};
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (tables[i].columns != model.columns) continue;
        if (!tables[i].rows.empty() && notes.insert(tables[i].note).second) addSentence(table.note, tables[i].note);
        Row name = pointCells(resultSet, points[i]);
        if (severalRuns) name.emplace_back(resultSet.runs()[points[i].run].label);
        for (const Row& row : tables[i].rows) append(table.rows.emplace_back(name), row);
    }
    return table;
}

}  // namespace warpglass::analysis

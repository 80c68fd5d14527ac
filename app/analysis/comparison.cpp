#include "app/analysis/comparison.h"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/reports.h"
#include "app/analysis/results.h"
#include "app/analysis/trace_source.h"
#include "profiling/table/units.h"
#include "support/lookup.h"
#include "support/sentences.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

struct PointPair {
    const RecordedPoint* before = nullptr;
    const RecordedPoint* after = nullptr;

    const RecordedPoint& either() const { return after != nullptr ? *after : *before; }
};

/// Those of both runs first. A parameter that only one release has does not keep two points apart.
std::vector<PointPair> pairPoints(const Study& study) {
    const auto keyOf = [&](Point point) {
        for (const Run& run : study.runs()) {
            const Variant* const variant = findNamed(run.recording->descriptor().variants, point.variant);
            std::erase_if(point.settings, [&](const auto& set) {
                return variant != nullptr && !contains(variant->parameters, set.first);
            });
        }
        return point;
    };
    std::vector<PointPair> pairs;
    std::multimap<Point, std::size_t> unpaired;
    for (const PointId id : study.points()) {
        const Point key = keyOf(study[id].point);
        if (id.run == 0) {
            unpaired.emplace(key, pairs.size());
            pairs.push_back({.before = &study[id]});
        } else if (const auto twin = unpaired.lower_bound(key); twin != unpaired.end() && twin->first == key) {
            pairs[unpaired.extract(twin).mapped()].after = &study[id];
        } else {
            pairs.push_back({.after = &study[id]});
        }
    }
    std::ranges::stable_partition(
        pairs, [](const PointPair& pair) { return pair.before != nullptr && pair.after != nullptr; });
    return pairs;
}

/// The time of a wrong result says nothing.
std::optional<Reading> readingOf(const RecordedPoint* point) {
    if (point == nullptr || point->status != Status::Ok) return std::nullopt;
    return medianReading(point->measurement.samplesNs);
}

std::string troubleOf(const RecordedPoint* point, std::string_view side) {
    if (point == nullptr || point->status == Status::Ok) return "";
    return fmt::format("{} {}{}{}", statusName(point->status), side, point->reason.empty() ? "" : ": ", point->reason);
}

void comparePoints(Comparison& comparison, const Study& study) {
    const std::vector<const Parameter*> swept = study.swept();
    ComparedReport report{{"results", "Points", {{"variant", "Variant"}}}, {}, true};
    std::vector<Column>& columns = report.table.columns;
    for (const Parameter& parameter : study.descriptor().parameters) {
        columns.push_back(parameterColumn(parameter));
        columns.back().fileOnly = !contains(swept, &parameter);
    }
    for (const Column& column : changeColumns("Samples")) {
        columns.push_back(column);
        columns.back().fileOnly = column.unit == Unit::Count || column.name == "change_ns";
    }
    columns.push_back({.name = "reason", .label = "Reason", .fileOnly = true});

    std::size_t leftOut = 0;
    for (const auto& pair : pairPoints(study)) {
        const Point& point = pair.either().point;
        const std::string settings = study.sweptLabel(point.settings);
        Change change{pair.either().variant().label + (settings.empty() ? "" : ", " + settings), readingOf(pair.before),
                      readingOf(pair.after)};
        if (!change.before && !change.after) {
            ++leftOut;
            continue;
        }
        const std::string trouble = troubleOf(pair.before, "before") + troubleOf(pair.after, "after");
        if (pair.after != nullptr && pair.after->status != Status::Ok)
            comparison.broken.push_back(fmt::format("{} was right before, and is {}", change.name, trouble));
        columns.back().fileOnly &= trouble.empty();

        Row& row = report.table.rows.emplace_back(Row{point.variant});
        for (const Parameter& parameter : study.descriptor().parameters)
            row.push_back(settingCell(point.settings, parameter.name));
        std::ranges::move(changeCells(change), std::back_inserter(row));
        row.emplace_back(trouble);
        if (!change.percent()) row[*report.table.columnIndex("change_ns")] = {};
        report.changes.push_back(std::move(change));
    }
    if (leftOut > 0)
        report.table.note =
            fmt::format("Left out: {} that neither run has a right result for.", counted(leftOut, "point"));
    if (comparison.broken.empty() &&
        std::ranges::none_of(report.changes, [](const Change& c) { return c.before && c.after; }))
        throw UserError("The two runs have measured no point with the same variant and parameters");
    comparison.reports.push_back(std::move(report));
}

/// A run as far as its activity goes. That of an experiment is of all the points that the filter keeps.
struct Activity {
    Activity(const Run& run, const Filter& filter) : recording(*run.recording), trace(recording.trace()) {
        hardware = recording.isProgram() ? sourceOf(recording, false).hardware : Study({run}, filter).hardware();
        for (const auto& point : recording.points()) {
            if (filter.keeps(point->point)) std::ranges::copy(point->trace.batches, std::back_inserter(trace.batches));
        }
    }

    /// None if it cannot know. A trace with no copies does know: it has an empty table of them.
    std::optional<Table> summary(const std::string& name) const {
        if (const Table* const ready = findNamed(recording.tables(), name)) return *ready;
        if (trace.eventCount() == 0 || !contains(traceReportNames(), name)) return std::nullopt;
        return traceReport(name, trace);
    }

    /// From a program's first kernel to its last, gaps and all.
    std::optional<Reading> elapsed() const {
        std::int64_t firstNs = std::numeric_limits<std::int64_t>::max();
        std::int64_t lastNs = 0;
        for (const auto& batch : trace.batches) {
            for (const Event& event : batch->events) {
                if ((*batch)[event.operation].kind != EventKind::Kernel) continue;
                firstNs = std::min(firstNs, event.startNs);
                lastNs = std::max(lastNs, event.endNs);
            }
        }
        if (!recording.isProgram() || lastNs <= firstNs) return std::nullopt;
        return medianReading({static_cast<double>(lastNs) - static_cast<double>(firstNs)});
    }

    const Recording& recording;
    Trace trace;
    std::string hardware;
};

/// None unless both sides have it, as a summary of times, and one has a row.
std::optional<ComparedReport> compareSummaries(const Activity& before, const Activity& after, const std::string& name) {
    const std::optional<Table> earlier = before.summary(name);
    const std::optional<Table> later = after.summary(name);
    const auto sumsTimes = [](const std::optional<Table>& table) {
        return table && table->columnIndex("Total Time (ns)");
    };
    if (!sumsTimes(earlier) || !sumsTimes(later) || earlier->rows.size() + later->rows.size() == 0) return std::nullopt;

    const Column& names = later->columns.back();
    ComparedReport report{{name, later->title, changeColumns("Count")}, changesBetween(*earlier, *later)};
    report.table.columns.insert(report.table.columns.begin(), {{.name = "report", .label = "Report", .fileOnly = true},
                                                               {"name", names.label, names.unit}});
    for (const auto& [table, side] : {std::pair(&*earlier, "Before"), std::pair(&*later, "After")}) {
        if (!table->note.empty()) addSentence(report.table.note, fmt::format("{}: {}", side, table->note));
    }
    for (const Change& change : report.changes) {
        Row& row = report.table.rows.emplace_back(changeCells(change));
        row.insert(row.begin(), {name, change.name});
    }
    return report;
}

/// What the GPU did gates by default. The host's calls vary too much from run to run.
void compareActivity(Comparison& comparison, const Activity& before, const Activity& after) {
    const auto add = [&](std::initializer_list<const char*> names, bool gates) {
        for (const char* const name : names) {
            std::optional<ComparedReport> report = compareSummaries(before, after, name);
            if (report) comparison.reports.emplace_back(std::move(*report)).gates = gates;
        }
    };
    add({"cuda_gpu_kern_sum", "cuda_gpu_mem_time_sum"}, true);
    for (const char* const other : {"cuda_gpu_sum", "cuda_gpu_kern_gb_sum", "cuda_api_gpu_sum"}) {
        if (comparison.reports.empty()) add({other}, true);
    }
    add({"cuda_api_sum", "nvtx_sum", "osrt_sum"}, false);
    if (comparison.reports.empty()) throw UserError("The two have no table of times in common");
    comparison.reports.front().gates = true;
}

/// Of the activity that gates. `named` says whether the user chose the reports.
std::optional<Change> overallChange(const std::vector<ComparedReport>& reports, bool named) {
    std::vector<Change> gating;
    std::vector<std::string> titles;
    for (const ComparedReport& report : reports) {
        if (!report.gates || report.ofPoints()) continue;
        std::ranges::copy(report.changes, std::back_inserter(gating));
        titles.push_back(report.table.title);
    }
    if (gating.empty()) return std::nullopt;
    if (named || reports.front().table.name != "cuda_gpu_kern_sum")
        return sumOf(gating, fmt::format("the total of {}", fmt::join(titles, " and ")));
    return sumOf(gating, titles.size() > 1 ? "the GPU's work" : "kernel time");
}

void addCautions(Comparison& comparison, const Activity& before, const Activity& after) {
    std::vector<std::string>& cautions = comparison.cautions;
    comparison.hardware = after.hardware.empty() ? before.hardware : after.hardware;
    if (!before.hardware.empty() && before.hardware != comparison.hardware) {
        comparison.hardware = fmt::format("{}, then {}", before.hardware, after.hardware);
        cautions.push_back(fmt::format("The hardware differs: {}.", comparison.hardware));
    }
    if (!before.recording.isProgram() && !after.recording.isProgram() &&
        before.recording.header().request.options.cache != after.recording.header().request.options.cache) {
        cautions.emplace_back("One run had a cold cache, and the other a warm one.");
    }
    if (!comparison.overall) return;
    for (const auto& [side, name] : {std::pair(&before, "before"), std::pair(&after, "after")}) {
        if (const std::uint64_t lost = side->trace.losses().total(); lost > 0)
            cautions.push_back(
                fmt::format("The run {} lacks {}, so its totals are too low.", name, counted(lost, "record")));
    }
}

}  // namespace

Comparison compare(const Run& before, const Run& after, const Filter& filter, const std::vector<std::string>& reports) {
    Comparison comparison{.title = fmt::format("Is {} faster than {}?", after.label, before.label)};
    const Activity earlier(before, filter);
    const Activity later(after, filter);
    const bool oneExperiment = !earlier.recording.isProgram() && !later.recording.isProgram() &&
                               earlier.recording.descriptor().name == later.recording.descriptor().name;
    if (reports.empty() && !oneExperiment) compareActivity(comparison, earlier, later);
    for (const std::string& name : reports.empty() && oneExperiment ? std::vector<std::string>{"results"} : reports) {
        if (name == "results" && oneExperiment) {
            comparePoints(comparison, Study({before, after}, filter));
        } else if (std::optional<ComparedReport> report = compareSummaries(earlier, later, name)) {
            comparison.reports.emplace_back(std::move(*report)).gates = true;
        } else {
            throw UserError("Cannot compare '{}': it is not a table of times that both have", name);
        }
    }

    comparison.overall = overallChange(comparison.reports, !reports.empty());
    if (const Change elapsed{"the time from the first kernel to the last", earlier.elapsed(), later.elapsed()};
        reports.empty() && elapsed.before && elapsed.after)
        comparison.elapsed = elapsed;
    addCautions(comparison, earlier, later);
    return comparison;
}

}  // namespace warpglass

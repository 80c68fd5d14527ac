#include "app/analysis/counted/counted_reports.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "app/analysis/counted/counted_explanation.h"
#include "app/analysis/lines/line_reports.h"
#include "profiling/symbols/symbol.h"
#include "profiling/table/rate_column.h"
#include "profiling/table/units.h"
#include "profiling/trace/counter_names.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

Table replayedKernelsTable(const CountedKernels& counted) {
    Table table{replayedKernelsName,
                "Replayed kernels",
                {{"kernel", "Kernel", Unit::Symbol},
                 {"launches", "Launches", Unit::Count},
                 {"replayed_total_ns", "Replayed total", Unit::Nanoseconds},
                 {"replayed_percent", "Share", Unit::Percent, 1},
                 {"replayed_mean_ns", "Replayed mean", Unit::Nanoseconds, 1},
                 {"finding", "Finding"}},
                {},
                replayedNote};
    for (const CountedKernel& kernel : counted.kernels) {
        const double ns = kernel.profile.totalNs;
        table.rows.push_back({kernel.profile.name, kernel.profile.countedLaunches, kernel.meanNs() ? Cell(ns) : Cell(),
                              ns > 0 ? Cell(100 * ns / counted.totalNs) : Cell(), cellOf(kernel.meanNs()),
                              explain(kernel).headline});
    }
    return table;
}

/// Its columns have the names of a point's, where they mean the same.
Table countedRooflineTable(const CountedKernels& counted) {
    Table table{"roofline",
                "Roofline",
                {{"kernel", "Kernel", Unit::Symbol},
                 {"dram_flops_per_byte", "Counted FLOP/B", Unit::Number},
                 rateColumn("dram_bytes_per_second", "DRAM bandwidth", "B/s"),
                 rateColumn("ceiling_bytes_per_second", "DRAM's peak", "B/s"),
                 rateColumn("flops_per_second", "Arithmetic", "FLOP/s"),
                 rateColumn("ceiling_flops_per_second", "Its ceiling", "FLOP/s"),
                 {"limited_by", "Limit"},
                 {"limit_ns", "Least time", Unit::Nanoseconds},
                 {"percent_of_limit", "Reached", Unit::Percent}}};
    if (std::ranges::none_of(counted.kernels, &CountedKernel::hasRoofline)) {
        table.note = whyNoRoofline(counted.kernels.front());
        return table;
    }
    table.note = "From the operations and bytes of replayed launches, under the GPU's peak rates at their clocks.";
    for (const CountedKernel& kernel : counted.kernels) {
        Row& row = table.rows.emplace_back(Row{kernel.profile.name});
        if (kernel.hasRoofline()) {
            const RooflineLimit& limit = *kernel.limit;
            const double seconds = limit.measuredNs / 1e9;
            const auto ifArithmetic = [&](double value) { return kernel.flops > 0 ? Cell(value) : Cell(); };
            row.insert(row.end(),
                       {kernel.dramBytes >= 1 ? ifArithmetic(*kernel.flops / *kernel.dramBytes) : Cell(),
                        *kernel.dramBytes / seconds, limit.bytesPerSecond, ifArithmetic(*kernel.flops / seconds),
                        ifArithmetic(limit.flopsPerSecond), limit.name(), limit.ns(), 100 * limit.share()});
        }
        row.resize(table.columns.size());
    }
    if (!std::ranges::all_of(counted.kernels, &CountedKernel::hasRoofline))
        addSentence(table.note, "A kernel's explanation says why its row is empty.");
    return table;
}

std::vector<KernelProfile> profilesOf(const CountedKernels& counted) {
    std::vector<KernelProfile> profiles;
    profiles.reserve(counted.kernels.size());
    for (const CountedKernel& kernel : counted.kernels) profiles.push_back(kernel.profile);
    return profiles;
}

Table countedOccupancyTable(const CountedKernels& counted) {
    Table table = occupancyTable(profilesOf(counted));
    table.note = counted.kernels.front().imported ? "Nsight Compute does not give the spilled bytes." : "";
    if (std::ranges::any_of(counted.kernels,
                            [](const CountedKernel& kernel) { return kernel.imported && !kernel.profile.occupancy; }))
        addSentence(table.note, "The rest is in its sections LaunchStats and Occupancy.");
    if (std::ranges::any_of(counted.kernels, [](const CountedKernel& kernel) { return kernel.durationStepNs > 1; }))
        addSentence(table.note, "Shared bytes are as the file rounds them.");
    if (std::ranges::any_of(counted.kernels, &CountedKernel::shapesDiffer))
        addSentence(table.note, "Each kernel is described by its longest launch.");
    return table;
}

}  // namespace

std::vector<TextSpan> countedAnswer(const CountedKernels& counted) {
    const CountedKernel& first = counted.kernels.front();
    std::string verdict = explain(first).headline;
    verdict.front() = static_cast<char>(std::tolower(verdict.front()));
    std::vector<TextSpan> spans{{symbols::briefSymbol(first.profile.name), true},
                                {verdict.starts_with("too") ? " has " : " is "},
                                {verdict, true}};
    if (!first.meanNs()) {
        spans.push_back({". Its time was not read."});
        return spans;
    }
    std::string time = fmt::format(". It takes {}", readableTime(*first.meanNs()));
    if (first.durationsNs.size() > 1) time += " on average over " + countedLaunches(first.durationsNs.size());
    if (counted.kernels.size() > 1 && counted.totalNs > 0) {
        time += fmt::format(", {} {} of the time of {} kernels", first.durationsNs.size() > 1 ? "which are" : "or",
                            readableShare(first.profile.totalNs / counted.totalNs), counted.kernels.size());
    }
    spans.push_back({fmt::format("{}. {}", time, replayedNote)});
    return spans;
}

std::vector<Table> countedTables(const CountedKernels& counted) {
    std::vector<Table> tables{replayedKernelsTable(counted), countersTable(counted), countedRooflineTable(counted),
                              countedOccupancyTable(counted)};
    if (!counted.kernels.front().imported) {
        tables.push_back(linesTable(
            counted.lines.kernels, counted.lines.files,
            counted.lines.kernels.empty() ? "To see which line is slow, build the program with nvcc -lineinfo." : ""));
    }
    return tables;
}

Table explanationTable(const CountedKernels& counted) {
    Table all;
    for (const CountedKernel& kernel : counted.kernels) {
        Table one = explanationTable(explain(kernel));
        for (Row& row : one.rows) row.insert(row.begin(), kernel.profile.name);
        one.columns.insert(one.columns.begin(), {"kernel", "Kernel", Unit::Symbol});
        if (all.rows.empty()) all = {one.name, one.title, one.columns, {}, replayedNote};
        std::ranges::move(one.rows, std::back_inserter(all.rows));
    }
    return all;
}

Table countersTable(const CountedKernels& counted) {
    Table table = countersTable(profilesOf(counted));
    table.columns[*table.columnIndex("duration_ns")] = {"replayed_total_ns", "Replayed", Unit::Nanoseconds};
    table.note = replayedNote;
    const auto lacksAccesses = [](const CountedKernel& kernel) {
        return kernel.imported &&
               (!kernel.profile.counter(metric::loadSectors) || !kernel.profile.counter(metric::loadConflicts));
    };
    if (std::ranges::any_of(counted.kernels, lacksAccesses))
        addSentence(table.note, "Sectors and conflicts are on the raw page of ncu --set full.");
    const auto countsMore = [](const CountedKernel& kernel) {
        const KernelProfile& profile = kernel.profile;
        return profile.counter(metric::loadConflicts).value_or(0) +
                   profile.counter(metric::storeConflicts).value_or(0) >
               profile.bankConflicts().value_or(0);
    };
    if (std::ranges::any_of(counted.kernels, countsMore))
        addSentence(table.note, "These conflicts include some that the kernel's addresses do not cause.");
    return table;
}

}  // namespace warpglass::analysis

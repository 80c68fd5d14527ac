// Two sides by their counted kernels: the replayed time of a launch, and the counters side by side.

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "app/analysis/charts/trace_source.h"
#include "app/analysis/compare/comparison_parts.h"
#include "app/analysis/counted/counted_explanation.h"
#include "app/analysis/counted/counted_reports.h"
#include "profiling/compare/name_matching.h"
#include "profiling/compare/totals.h"
#include "profiling/symbols/symbol.h"
#include "profiling/table/units.h"
#include "profiling/trace/counter_names.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass::analysis {
namespace {

/// ncu profiles as many launches as it is told to, so their mean is compared, and not their sum.
compare::Total meanLaunchOf(const CountedKernel& kernel) {
    const double mean = *kernel.meanNs();
    const double count = kernel.profile.launches;
    compare::Total total{{mean}, kernel.profile.countedLaunches};
    if (count == 1) {
        total.unrepeatedNs = mean;
        return total;
    }
    double squares = 0;
    for (const double ns : kernel.durationsNs) squares += (ns - mean) * (ns - mean);
    // Launches that agree may do so only by rounding: to the file's digits, or to the tick of the GPU's timer.
    constexpr double tickNs = 32;
    const double roundingNs = std::max(kernel.durationStepNs, tickNs) / 2;
    total.varianceNs2 = squares / (count - 1) / count + roundingNs * roundingNs;
    total.freedom = count - 1;
    return total;
}

struct CountedSide {
    explicit CountedSide(const Repeats& side) : first(countedKernels(*side.recordings.front())) {
        for (const auto& recording : side.recordings) addRun(countedKernels(*recording));
        if (times.empty())
            throw UserError("{} has no kernel's time. Profile it with ncu's section SpeedOfLight", side.label);
        const auto inEveryRun = [&](const auto& time) { return time.second.runsNs.size() == side.recordings.size(); };
        if (!std::ranges::all_of(times, inEveryRun))
            throw UserError("The files of {} hold different kernels, so they are not repeats", side.label);
    }

    void addRun(const CountedKernels& run) {
        for (const CountedKernel& kernel : run.kernels) {
            if (!kernel.meanNs()) continue;
            const compare::Total one = meanLaunchOf(kernel);
            const auto [place, isNew] = times.emplace(kernel.profile.name, one);
            if (isNew) continue;
            place->second.runsNs.push_back(one.runsNs.front());
            *place->second.count += *one.count;
        }
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const auto& [name, time] : times) all.push_back(name);
        return all;
    }

    void renameOnlyKernel(const std::string& name) { times = {{name, times.begin()->second}}; }

    CountedKernels first;  ///< of the side's first run
    compare::Totals times;
};

/// The sum of the kernels that both sides have. Another kernel may only not have been profiled.
compare::Change changeInShared(const CountedSide& before, const CountedSide& after) {
    const std::vector<std::string> earlier = before.names();
    const std::vector<std::string> later = after.names();
    std::optional<compare::Total> sumBefore;
    std::optional<compare::Total> sumAfter;
    std::size_t shared = 0;
    for (const compare::Match& match : compare::matchNames(earlier, later)) {
        if (match.before.empty() || match.after.empty()) continue;
        ++shared;
        for (const std::size_t row : match.before) compare::addTo(sumBefore, before.times.at(earlier[row]));
        for (const std::size_t row : match.after) compare::addTo(sumAfter, after.times.at(later[row]));
    }
    if (shared == 0) throw UserError("The two have no kernel in common");
    return compare::changeBetween(
        shared == 1 ? "the replayed time of a launch"
                    : fmt::format("the replayed time of one launch each of {} kernels in both", shared),
        std::move(sumBefore), std::move(sumAfter));
}

/// A row for each kernel and side, with a kernel's two rows together.
Table countersOfBoth(const CountedKernels& before, const CountedKernels& after) {
    Table both = countersTable(before);
    both.rows.clear();
    both.columns.insert(both.columns.begin() + 1, {{"side", "Side"}, {"finding", "Finding"}});
    both.note = replayedNote;
    std::map<std::string, std::size_t> order;
    std::multimap<std::size_t, Row> rows;
    for (const auto& [counted, side] : {std::pair(&before, "before"), {&after, "after"}}) {
        Table table = countersTable(*counted);
        for (std::size_t i = 0; i < table.rows.size(); ++i) {
            const CountedKernel& kernel = counted->kernels[i];
            Row& row = table.rows[i];
            row.insert(row.begin() + 1, {side, explain(kernel).headline});
            const auto place = order.emplace(compare::neutralName(kernel.profile.name), order.size()).first;
            rows.emplace(place->second, std::move(row));
        }
    }
    for (auto& [place, row] : rows) both.rows.push_back(std::move(row));
    return both;
}

/// ncu fixes the clock unless it is told not to, and that alone can halve a kernel's speed.
void compareClocks(Comparison& comparison, const CountedKernels& before, const CountedKernels& after) {
    const double earlier = before.kernels.front().profile.counter(metric::clockHz).value_or(0);
    const double later = after.kernels.front().profile.counter(metric::clockHz).value_or(0);
    if (earlier > 0 && later > 0 && std::abs(std::log(later / earlier)) > 0.05) {
        comparison.cautions.push_back(fmt::format("The multiprocessors' clock differs: {}, then {}.",
                                                  readableAmount(earlier, "Hz"), readableAmount(later, "Hz")));
    }
}

/// Only the raw page names the card.
void compareCards(Comparison& comparison) {
    const TraceSource earlier = sourceOf(*comparison.firstBefore, false);
    const TraceSource later = sourceOf(*comparison.firstAfter, false);
    const auto cardOf = [](const Recording& recording) {
        const std::vector<GpuModel>& gpus = recording.programHeader().machine.gpus;
        return gpus.empty() ? GpuModel() : gpus.back();
    };
    const GpuModel first = cardOf(*comparison.firstBefore);
    const GpuModel second = cardOf(*comparison.firstAfter);
    const auto differ = [&]<class Value>(Value GpuModel::* member) {
        return first.*member != Value() && second.*member != Value() && first.*member != second.*member;
    };
    comparison.hardware = second.name.empty() ? earlier.hardware : later.hardware;
    if (!differ(&GpuModel::name) && !differ(&GpuModel::computeCapability) && !differ(&GpuModel::multiprocessors))
        return;
    comparison.hardware = fmt::format("{}, then {}", earlier.hardware, later.hardware);
    comparison.cautions.push_back(fmt::format("The hardware differs: {}.", comparison.hardware));
}

}  // namespace

void compareCounted(Comparison& comparison, const Repeats& before, const Repeats& after,
                    const std::vector<std::string>& names) {
    for (const auto& [side, other] : {std::pair(&before, &after), {&after, &before}}) {
        if (other->recordings.front()->countedLaunches() != nullptr) continue;
        throw UserError(
            "{} has the times of replayed launches, and {} those of a normal run, so they cannot be compared. Compare "
            "two runs with --counters, or two files of Nsight Compute",
            side->label, other->label);
    }
    for (const std::string& name : names) {
        if (name != replayedKernelsName && name != "counters")
            throw UserError("Cannot compare '{}'. These files have: {}, counters", name, replayedKernelsName);
    }
    CountedSide earlier(before);
    CountedSide later(after);
    // The next version of a kernel often has another name.
    if (earlier.times.size() == 1 && later.times.size() == 1 &&
        compare::matchNames(earlier.names(), later.names()).size() > 1) {
        const std::string both = fmt::format("{} → {}", symbols::briefSymbol(earlier.names().front()),
                                             symbols::briefSymbol(later.names().front()));
        earlier.renameOnlyKernel(both);
        later.renameOnlyKernel(both);
    }
    comparison.overall = changeInShared(earlier, later);
    if (!comparison.unfinished.empty()) comparison.overall->noise.reset();

    ComparedReport times =
        changesReport(comparison, replayedKernelsName, "Replayed kernels", {.label = "Kernel", .unit = Unit::Symbol},
                      compare::changesBetween(earlier.times, later.times));
    times.table.note = fmt::format("Each time is the mean of a kernel's launches. {}", replayedNote);
    times.sum = comparison.overall;
    times.valueLabel = "Replayed time of a launch";
    ComparedReport counters = times;
    counters.table = countersOfBoth(earlier.first, later.first);
    for (ComparedReport* report : {&times, &counters}) {
        report->gates = comparison.reports.empty();
        if (names.empty() || contains(names, report->table.name)) comparison.reports.push_back(std::move(*report));
    }
    compareCards(comparison);
    compareClocks(comparison, earlier.first, later.first);
}

}  // namespace warpglass::analysis

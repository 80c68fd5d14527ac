#include "profiling/compare/totals.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "profiling/compare/name_matching.h"
#include "profiling/reports/summaries.h"
#include "profiling/table/units.h"
#include "support/statistics.h"

namespace warpglass::compare {
namespace {

constexpr const char* wholeGraphsRow = "[CUDA graphs, traced whole]";

std::optional<double> valueIn(const Table& table, const Row& row, std::string_view column) {
    const std::optional<std::size_t> place = table.columnIndex(column);
    return place ? numberIn(row[*place]) : std::nullopt;
}

Total totalIn(const Table& summary, const Row& row) {
    constexpr double maxCalls = 1e12;  // so that the counts of any table can be added
    const double ns = valueIn(summary, row, "Total Time (ns)").value_or(0);
    const auto counts = std::ranges::find(summary.columns, Unit::Count, &Column::unit);
    const std::optional<double> count =
        counts == summary.columns.end() ? std::nullopt : valueIn(summary, row, counts->name);
    const double calls = std::clamp(count.value_or(1), 0.0, maxCalls);
    const std::optional<double> deviation = valueIn(summary, row, "StdDev (ns)");

    Total total{{ns}, count ? std::optional<std::int64_t>(std::llround(calls)) : std::nullopt};
    if (deviation && calls > 1) {
        total.varianceNs2 = calls * *deviation * *deviation;
        total.freedom = calls - 1;
    } else {
        total.unrepeatedNs = ns;
    }
    return total;
}

/// Gives the rows their calls, and adds the graphs that were traced whole.
void addCalls(Totals& totals, const reports::Summary& summary, const Trace& trace) {
    Total graphs{{0}};
    for (const auto& batch : trace.loaded()) {
        std::vector<Total*> totalOfOperation;
        for (const Operation& operation : batch->operations) {
            const auto found =
                summary.takes(operation.kind) ? totals.find(reports::rowName(*batch, operation)) : totals.end();
            const bool isGraph = operation.kind == EventKind::Graph && summary.takes(EventKind::Kernel);
            totalOfOperation.push_back(isGraph ? &graphs : found != totals.end() ? &found->second : nullptr);
        }
        for (const Event& event : batch->events) {
            if (Total* const total = totalOfOperation[static_cast<std::size_t>(event.operation)])
                total->calls.push_back({event.startNs, event.durationNs()});
        }
    }
    if (graphs.calls.empty()) return;
    for (const Total::Call& call : graphs.calls) graphs.runsNs.front() += static_cast<double>(call.durationNs);
    graphs.count = std::ssize(graphs.calls);
    graphs.unrepeatedNs = graphs.runsNs.front();
    totals.emplace(wholeGraphsRow, std::move(graphs));
}

Totals totalsOfOne(const Summed& run) {
    Totals totals;
    for (const Row& row : run.table.rows) {
        const Total total = totalIn(run.table, row);
        const auto [place, isNew] = totals.emplace(exact(row.back(), run.table.columns.back()), total);
        if (!isNew) place->second += total;
    }
    if (const reports::Summary* const summary = reports::findAnySummary(run.table.name);
        summary != nullptr && run.trace != nullptr)
        addCalls(totals, *summary, *run.trace);
    for (auto& [name, total] : totals) {
        total.runsNs.front() /= run.steps;
        total.varianceNs2 /= run.steps * run.steps;
        total.unrepeatedNs /= run.steps;
    }
    return totals;
}

std::vector<double> durationsInOrder(std::vector<Total::Call> calls) {
    std::ranges::sort(calls, {}, &Total::Call::startNs);
    std::vector<double> durationsNs;
    durationsNs.reserve(calls.size());
    for (const Total::Call& call : calls) durationsNs.push_back(static_cast<double>(call.durationNs));
    return durationsNs;
}

std::optional<Noise> noiseBetweenCalls(const Total& before, const Total& after) {
    if (before.freedom == 0 || after.freedom == 0) return std::nullopt;
    const auto estimateOf = [](const Total& side) {
        return Estimate{0, std::sqrt(side.varianceNs2) / std::max(side.runsNs.front(), 1.0), side.freedom};
    };
    const Estimate both = difference(estimateOf(before), estimateOf(after));
    // Whatever changed in the rows that have no deviation may be chance.
    const double beforeNs = before.runsNs.front();
    const double afterNs = after.runsNs.front();
    const double repeatedOnlyNs = afterNs - (after.unrepeatedNs - before.unrepeatedNs);
    const double confounded = logRatio(repeatedOnlyNs, afterNs) * (afterNs < beforeNs ? -1 : 1);
    return Noise{NoiseBasis::Calls, both.error, both.freedom, std::max(confounded, 0.0)};
}

TimeEstimate readingOf(const Total& total) {
    const auto runs = std::ssize(total.runsNs);
    return {std::accumulate(total.runsNs.begin(), total.runsNs.end(), 0.0) / static_cast<double>(runs),
            total.count ? std::optional((*total.count + runs / 2) / runs) : std::nullopt};
}

/// What each piece of GPU work adds to the elapsed time and to the busy time, in order.
struct Advances {
    std::vector<double> elapsedNs;
    std::vector<double> busyNs;
};

Advances advancesOf(const Trace& trace) {
    std::vector<std::pair<std::int64_t, std::int64_t>> spans;
    for (const auto& batch : trace.loaded()) {
        for (const Event& event : batch->events) {
            if (isGpuWork((*batch)[event.operation].kind)) spans.emplace_back(event.startNs, event.endNs);
        }
    }
    std::ranges::sort(spans);
    Advances advances;
    std::int64_t reachedNs = spans.empty() ? 0 : spans.front().first;
    for (const auto& [startNs, endNs] : spans) {
        const std::int64_t nextNs = std::max(reachedNs, endNs);
        advances.elapsedNs.push_back(static_cast<double>(nextNs - reachedNs));
        advances.busyNs.push_back(static_cast<double>(nextNs - std::max(reachedNs, startNs)));
        reachedNs = nextNs;
    }
    return advances;
}

}  // namespace

Total& Total::operator+=(const Total& more) {
    std::ranges::transform(runsNs, more.runsNs, runsNs.begin(), std::plus());
    count = count && more.count ? std::optional(*count + *more.count) : std::nullopt;
    calls.insert(calls.end(), more.calls.begin(), more.calls.end());
    if (freedom > 0 && more.freedom > 0) {
        freedom =
            difference({0, std::sqrt(varianceNs2), freedom}, {0, std::sqrt(more.varianceNs2), more.freedom}).freedom;
    } else {
        freedom += more.freedom;
    }
    varianceNs2 += more.varianceNs2;
    unrepeatedNs += more.unrepeatedNs;
    return *this;
}

void addTo(std::optional<Total>& sum, const Total& more) {
    if (sum) {
        *sum += more;
    } else {
        sum = more;
    }
}

Totals totalsOf(std::span<const Summed> runs) {
    if (runs.size() == 1) return totalsOfOne(runs.front());
    Totals totals;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (const auto& [name, one] : totalsOfOne(runs[run])) {
            Total spread{std::vector<double>(runs.size()), one.count};
            spread.runsNs[run] = one.runsNs.front();
            const auto [place, isNew] = totals.emplace(name, spread);
            if (!isNew) place->second += spread;
        }
    }
    return totals;
}

std::vector<Change> changesBetween(const Totals& before, const Totals& after) {
    const auto namesIn = [](const Totals& totals) {
        std::vector<std::string> names;
        for (const auto& [name, total] : totals) names.push_back(name);
        return names;
    };
    const std::vector<std::string> namesBefore = namesIn(before);
    const std::vector<std::string> namesAfter = namesIn(after);
    std::vector<Change> changes;
    for (const Match& match : matchNames(namesBefore, namesAfter)) {
        std::optional<Total> earlier;
        std::optional<Total> later;
        for (const std::size_t row : match.before) addTo(earlier, before.at(namesBefore[row]));
        for (const std::size_t row : match.after) addTo(later, after.at(namesAfter[row]));
        // The name that covers the whole match, and a whole one rather than one that is cut off.
        const bool keepsEarlier =
            match.after.empty() ||
            (match.before.size() == 1 && (match.after.size() > 1 || namesAfter[match.after.front()].ends_with("…")));
        changes.push_back(
            changeBetween(keepsEarlier ? namesBefore[match.before.front()] : namesAfter[match.after.front()],
                          std::move(earlier), std::move(later)));
    }
    std::ranges::stable_sort(changes, std::greater(), [](const Change& change) { return std::abs(change.ns()); });
    judgeTogether(changes);
    return changes;
}

std::optional<Total> sumOf(const Totals& totals) {
    std::optional<Total> sum;
    for (const auto& [name, total] : totals) addTo(sum, total);
    return sum;
}

Change changeBetween(std::string name, std::optional<Total> before, std::optional<Total> after) {
    Change change{std::move(name)};
    if (before) change.before = readingOf(*before);
    if (after) change.after = readingOf(*after);
    if (!before || !after) return change;
    if (before->runsNs.size() > 1 || after->runsNs.size() > 1) {
        change.noise = noiseBetweenRuns(before->runsNs, after->runsNs);
    } else if (!before->calls.empty() && !after->calls.empty()) {
        change.noise = noiseBetweenStretches(durationsInOrder(std::move(before->calls)),
                                             durationsInOrder(std::move(after->calls)), Parts::Calls);
    } else {
        change.noise = noiseBetweenCalls(*before, *after);
    }
    return change;
}

std::optional<WholeRunChange> wholeRunChange(std::span<const Trace> before, std::span<const Trace> after) {
    std::vector<Advances> earlier;
    std::vector<Advances> later;
    for (const auto& [traces, side] : {std::pair(before, &earlier), std::pair(after, &later)}) {
        for (const Trace& trace : traces) {
            if (side->emplace_back(advancesOf(trace)).elapsedNs.empty()) return std::nullopt;
        }
    }
    const auto changeIn = [&](std::string name, std::vector<double> Advances::* parts) {
        const auto totalOf = [&](const std::vector<Advances>& runs) {
            Total total{.count = 0};
            for (const Advances& run : runs) {
                total.runsNs.push_back(std::accumulate((run.*parts).begin(), (run.*parts).end(), 0.0));
                *total.count += std::ssize(run.*parts);
            }
            return total;
        };
        Change change = changeBetween(std::move(name), totalOf(earlier), totalOf(later));
        if (earlier.size() == 1 && later.size() == 1)
            change.noise = noiseBetweenStretches(earlier.front().*parts, later.front().*parts, Parts::Intervals);
        return change;
    };
    return WholeRunChange{changeIn("elapsed time", &Advances::elapsedNs), changeIn("GPU busy time", &Advances::busyNs)};
}

}  // namespace warpglass::compare

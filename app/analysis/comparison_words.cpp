// What is said and drawn about a comparison.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/analysis/comparison.h"
#include "profiling/table/symbol.h"
#include "profiling/table/units.h"
#include "support/lookup.h"

namespace warpglass {
namespace {

// Among the variants' colours.
constexpr int greenInk = 5;
constexpr int redInk = 1;

bool isBeyondNoise(const Change& change) {
    return change.trend() != Trend::WithinNoise;
}

Phrase verdictPhrase(std::string text, Trend trend) {
    return {std::move(text), true,
            trend == Trend::Faster   ? greenInk
            : trend == Trend::Slower ? std::optional(redInk)
                                     : std::nullopt};
}

/// "12 ms → 9 ms (−25.0 %)"
std::string movement(const Change& change) {
    if (!change.before || !change.after)
        return fmt::format("{}, {}", readableTime(std::abs(change.ns())), trendName(change.trend()));
    const std::string times = fmt::format("{} → {}", readableTime(change.before->ns), readableTime(change.after->ns));
    return change.percent() ? fmt::format("{} ({})", times, readable(*change.percent(), {.unit = Unit::Change}))
                            : times;
}

/// Points differ in size by orders of magnitude, so theirs is a ratio. Activity's is time.
double sizeOf(const Change& change, bool relative) {
    if (!relative) return std::abs(change.ns());
    return change.percent() && change.after->ns > 0 ? std::abs(std::log(change.after->ns / change.before->ns)) : 0;
}

/// A row that one run lacks may only not have been traced there, so it is neither saved nor added.
RowChart::Segment barEndFor(Trend trend) {
    switch (trend) {
    case Trend::Faster: return {"Saved", {Ink::Of::Compute}};
    case Trend::Slower: return {"Added", {Ink::Of::Variant, redInk}};
    case Trend::WithinNoise: return {"Within noise", {Ink::Of::StartUp}};
    default: return {"In one run only", {Ink::Of::CopyIn}};
    }
}

std::vector<Phrase> pointsAnswer(const Comparison& comparison, const ComparedReport& report) {
    const auto countOf = [&](Trend trend) { return std::ranges::count(report.changes, trend, &Change::trend); };
    const auto same = countOf(Trend::WithinNoise);
    const auto common = static_cast<std::size_t>(countOf(Trend::Faster) + countOf(Trend::Slower) + same);
    std::vector<Phrase> phrases{{fmt::format("Of {} in both runs, ", counted(common, "point"))}};
    for (const Trend trend : {Trend::Faster, Trend::Slower, Trend::WithinNoise}) {
        const auto count = countOf(trend);
        if (count == 0 && (trend != Trend::WithinNoise || common > 0)) continue;
        if (phrases.size() > 1) phrases.push_back({trend == Trend::WithinNoise || same == 0 ? " and " : ", "});
        phrases.push_back(
            verdictPhrase(fmt::format("{} {} {}", count, count == 1 ? "is" : "are", trendName(trend)), trend));
    }
    const Change& largest = *std::ranges::max_element(
        report.changes, {}, [](const Change& change) { return isBeyondNoise(change) ? sizeOf(change, true) : 0; });
    if (largest.percent() && isBeyondNoise(largest))
        phrases.push_back({fmt::format("; the largest change is in {}: {}", largest.name, movement(largest))});
    if (!comparison.broken.empty()) {
        phrases.push_back({"; "});
        phrases.push_back(verdictPhrase(counted(comparison.broken.size(), "point") + " broke", Trend::Slower));
    }
    phrases.push_back({"."});
    return phrases;
}

Phrase verdictOf(const Change& change) {
    const Trend trend = change.trend();
    if (trend == Trend::WithinNoise)
        return verdictPhrase("No difference beyond the noise of ±" + readableTime(change.noiseNs()), trend);
    if (trend != Trend::Faster && trend != Trend::Slower) return verdictPhrase("One side has no such work", trend);
    const auto [less, more] = std::minmax({change.before->ns, change.after->ns});
    return verdictPhrase(fmt::format("{}, {}{}", trend == Trend::Faster ? "Yes" : "No",
                                     less > 0 ? readableRatio(more / less) + ' ' : "", trendName(trend)),
                         trend);
}

/// Null if all are within noise. A report of activity has its largest changes first.
const Change* largestChange(const ComparedReport& report) {
    const auto first = std::ranges::find_if(report.changes, isBeyondNoise);
    return first == report.changes.end() ? nullptr : &*first;
}

std::vector<Phrase> activityAnswer(const Comparison& comparison) {
    const auto goes = [](const Change& change) { return fmt::format("{} goes {}", change.name, movement(change)); };
    const Change& overall = *comparison.overall;
    const bool sameWork = !isBeyondNoise(overall);
    // Fewer waits and cheaper launches leave the GPU's work as it was, and close the gaps in it.
    const std::optional<Change>& elapsed = comparison.elapsed;
    const bool elapsedDiffers = elapsed && isBeyondNoise(*elapsed) && elapsed->trend() != overall.trend();
    std::vector<Phrase> phrases{verdictOf(overall), {": " + goes(overall)}};
    if (elapsedDiffers && sameWork)
        phrases = {verdictOf(*elapsed), {fmt::format(": {}, for as much work", goes(*elapsed))}};
    if (const Change* const largest = largestChange(comparison.reports[mostChangedReport(comparison)])) {
        phrases.push_back({sameWork ? ", though " : ", and "});
        phrases.push_back({briefSymbol(largest->name), true});
        phrases.push_back({fmt::format(" changed{}: {}", sameWork ? "" : " most", movement(*largest))});
    }
    phrases.push_back({elapsedDiffers && !sameWork ? fmt::format("; but {}.", goes(*elapsed)) : "."});
    return phrases;
}

}  // namespace

std::pair<std::string, std::string> labelsOf(std::span<const std::filesystem::path> before,
                                             std::span<const std::filesystem::path> after) {
    const bool sameName = before.front().filename() == after.front().filename();
    const auto labelOf = [&](std::span<const std::filesystem::path> files) {
        const std::filesystem::path folder = sameName ? files.front().parent_path().filename() : "";
        return (folder / files.front().filename()).string() +
               (files.size() > 1 ? fmt::format(" (and {} more)", files.size() - 1) : "");
    };
    return {labelOf(before), labelOf(after)};
}

std::vector<std::string> regressions(const Comparison& comparison, double percent) {
    std::vector<std::string> found = comparison.broken;
    const auto judge = [&](const Change& change, const std::string& name) {
        if (change.trend() == Trend::Slower && change.percent().value_or(HUGE_VAL) > percent)
            found.push_back(fmt::format("{} is slower: {}", name, movement(change)));
    };
    for (const ComparedReport& report : comparison.reports) {
        for (const Change& change : report.gates ? std::span(report.changes) : std::span<const Change>())
            judge(change, report.ofPoints() ? change.name : shortSymbol(change.name));
    }
    // By the table, so that the noise of the copies cannot hide a kernel that is new.
    for (const ComparedReport& report : comparison.reports) {
        if (report.gates && !report.ofPoints())
            judge(sumOf(report.changes, {}), "In all, the total of " + report.table.title);
    }
    return found;
}

std::size_t mostChangedReport(const Comparison& comparison) {
    if (comparison.reports.front().ofPoints()) return 0;
    const auto weightOf = [](const ComparedReport& report) {
        const Change* const largest = report.gates && !report.ofPoints() ? largestChange(report) : nullptr;
        return largest != nullptr ? std::abs(largest->ns()) : 0;
    };
    return std::ranges::max_element(comparison.reports, {}, weightOf) - comparison.reports.begin();
}

std::vector<Phrase> answer(const Comparison& comparison) {
    const ComparedReport& first = comparison.reports.front();
    return first.ofPoints() ? pointsAnswer(comparison, first) : activityAnswer(comparison);
}

/// A bar is as long as the longer time. Its end, which only one of the runs spends, has the verdict's colour.
Chart changeChart(const Comparison& comparison, const ComparedReport& report, std::size_t mostBars) {
    const bool relative = report.ofPoints();
    std::vector<const Change*> shown;
    for (const Change& change : report.changes) {
        if (!relative || change.percent()) shown.push_back(&change);
    }
    std::ranges::stable_sort(shown, std::greater(), [&](const Change* change) { return sizeOf(*change, relative); });
    Chart chart{.title = "What changed",
                .subtitle = shown.size() > mostBars ? fmt::format("{}: the {} largest changes of {}",
                                                                  report.table.title, mostBars, shown.size())
                                                    : report.table.title,
                .experiment = comparison.title,
                .hardware = comparison.hardware,
                .body = Chart::Empty{"No point has a time in both runs."}};
    if (shown.empty()) return chart;
    shown.resize(std::min(shown.size(), mostBars));

    const RowChart::Segment kept{"In both", {Ink::Of::Waiting}};
    RowChart rows{.axis = relative ? Column{.label = "Time, as a share of the time before", .unit = Unit::Percent}
                                   : Column{.label = "Total time", .unit = Unit::Nanoseconds},
                  .legend = {kept}};
    for (const Change* change : shown) {
        const double scale = relative ? 100 / change->before->ns : 1;
        std::vector segments{kept, barEndFor(change->trend())};
        if (findNamed(rows.legend, segments[1].name) == nullptr) rows.legend.push_back(segments[1]);
        segments[0].value =
            scale * std::min(change->before.value_or(Reading()).ns, change->after.value_or(Reading()).ns);
        segments[1].value = scale * std::abs(change->ns());
        const std::string name = relative ? change->name : briefSymbol(change->name);
        rows.bars.push_back(
            {.label = name,
             .valueText = movement(*change),
             .mark = {.tooltip = fmt::format("{}\n{}\n{}", name, movement(*change), trendName(change->trend()))},
             .segments = segments});
    }
    chart.body = std::move(rows);
    return chart;
}

}  // namespace warpglass

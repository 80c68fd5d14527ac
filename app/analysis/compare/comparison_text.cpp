// What is said about a comparison.

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/compare/comparison_parts.h"
#include "profiling/symbols/symbol.h"
#include "profiling/table/units.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

bool isBeyondNoise(const compare::Change& change) {
    const compare::Trend trend = change.trend();
    return trend != compare::Trend::WithinNoise && trend != compare::Trend::CannotTell &&
           trend != compare::Trend::NotMeasured;
}

TextSpan verdictPhrase(std::string text, compare::Trend trend) {
    return {std::move(text), true,
            trend == compare::Trend::Faster   ? greenIndex
            : trend == compare::Trend::Slower ? std::optional(redIndex)
                                              : std::nullopt};
}

std::vector<TextSpan> pointsAnswer(const Comparison& comparison, const ComparedReport& report) {
    std::vector<TextSpan> counts;
    std::size_t common = 0;
    for (const compare::Trend trend :
         {compare::Trend::Faster, compare::Trend::Slower, compare::Trend::WithinNoise, compare::Trend::CannotTell}) {
        const auto count = std::ranges::count(report.changes, trend, &compare::Change::trend);
        common += count;
        if (count == 0) continue;
        counts.push_back(
            verdictPhrase(trend == compare::Trend::CannotTell
                              ? fmt::format("{} cannot be judged", count)
                              : fmt::format("{} {} {}", count, count == 1 ? "is" : "are", compare::trendName(trend)),
                          trend));
    }
    std::vector<TextSpan> phrases{{common == 0 ? "No point has a time in both runs"
                                               : fmt::format("Of {} in both runs", counted(common, "point"))}};
    for (std::size_t i = 0; i < counts.size(); ++i)
        phrases.insert(phrases.end(), {{i > 0 && i + 1 == counts.size() ? " and " : ", "}, counts[i]});

    const compare::Change& largest = *std::ranges::max_element(report.changes, {}, [](const compare::Change& change) {
        return isBeyondNoise(change) ? sizeOf(change, true) : 0;
    });
    if (largest.percent() && isBeyondNoise(largest))
        phrases.push_back(
            {fmt::format("; the largest change beyond noise is in {}: {}", largest.name, movement(largest))});
    if (!comparison.broken.empty())
        phrases.insert(
            phrases.end(),
            {{"; "}, verdictPhrase(counted(comparison.broken.size(), "point") + " broke", compare::Trend::Slower)});
    if (const std::size_t count = comparison.skipped.size(); count > 0)
        phrases.push_back({fmt::format("; {} {} not measured in the later run", counted(count, "point"),
                                       count == 1 ? "was" : "were")});
    phrases.push_back({"."});
    return phrases;
}

/// A noise so wide that it would hide a change that matters is no evidence of sameness.
bool isUnsettled(const compare::Change& change) {
    constexpr double wideShare = 0.1;
    return change.trend() == compare::Trend::CannotTell ||
           (change.trend() == compare::Trend::WithinNoise && *change.noiseNs() > wideShare * change.before->ns);
}

TextSpan verdictOf(const compare::Change& change) {
    const compare::Trend trend = change.trend();
    if (isUnsettled(change)) return verdictPhrase("Cannot tell", trend);
    if (trend == compare::Trend::WithinNoise)
        return verdictPhrase("No difference beyond the noise of ±" + readableTime(*change.noiseNs()), trend);
    if (trend != compare::Trend::Faster && trend != compare::Trend::Slower)
        return verdictPhrase("One side has no such work", trend);
    const auto [less, more] = std::minmax({change.before->ns, change.after->ns});
    return verdictPhrase(fmt::format("{}, {}{}", trend == compare::Trend::Faster ? "Yes" : "No",
                                     less > 0 ? readableRatio(more / less) + ' ' : "", compare::trendName(trend)),
                         trend);
}

/// Null if all are within noise. A report of activity has its largest changes first.
const compare::Change* largestChange(const ComparedReport& report) {
    const auto first = std::ranges::find_if(report.changes, isBeyondNoise);
    return first == report.changes.end() ? nullptr : &*first;
}

/// The steady step, unless the whole run has changed in a way that its steps do not show.
const compare::Change& leadingChange(const Comparison& comparison) {
    const compare::Change& whole = comparison.elapsed ? *comparison.elapsed : *comparison.overall;
    const bool stepLeads = comparison.step && (isBeyondNoise(*comparison.step)
                                                   ? !isBeyondNoise(whole) || whole.trend() == comparison.step->trend()
                                                   : !isBeyondNoise(whole));
    return stepLeads ? *comparison.step : whole;
}

std::vector<TextSpan> activityAnswer(const Comparison& comparison) {
    const auto goes = [](const compare::Change& change) {
        return fmt::format("{} goes {}", change.name, movement(change));
    };
    const compare::Change& leading = leadingChange(comparison);
    std::vector<TextSpan> phrases{verdictOf(leading), {": " + goes(leading)}};
    if (isUnsettled(leading)) phrases.push_back({", " + whyUnsettled(leading)});
    if (comparison.step && comparison.step->name != comparison.elapsed->name)
        phrases.push_back(
            {". " + capitalised(goes(&leading == &*comparison.step ? *comparison.elapsed : *comparison.step))});
    if (comparison.elapsed) phrases.push_back({". " + goes(*comparison.overall)});
    const ComparedReport& report = comparison.reports[mostChangedReport(comparison)];
    if (const compare::Change* const largest = report.gates ? largestChange(report) : nullptr) {
        phrases.push_back({isUnsettled(leading) && !comparison.elapsed ? ". Beyond noise, " : ", and "});
        phrases.push_back({symbols::briefSymbol(largest->name), true});
        phrases.push_back({" changed most: " + movement(*largest)});
    }
    phrases.push_back({"."});
    // Another tool's trace does not say how its program ended, so this is the only sign of one that gave up early.
    if (comparison.perStep) {
        phrases.push_back({fmt::format(" The runs have {} and {} steady steps, so all times are per step.",
                                       readableCount(*leading.before->count), readableCount(*leading.after->count))});
    } else if (comparison.elapsed && !comparison.step) {
        const std::int64_t before = *leading.before->count;
        const std::int64_t after = *leading.after->count;
        if (4 * std::min(before, after) < 3 * std::max(before, after))
            phrases.push_back(
                {fmt::format(" The GPU ran {} before and {} after, so check that both runs did the same job.",
                             counted(before, "operation"), readableCount(after))});
    }
    return phrases;
}

std::string_view wordsFor(compare::NoiseBasis basis) {
    switch (basis) {
    case compare::NoiseBasis::Runs: return "between the runs of each side";
    case compare::NoiseBasis::Rounds: return "between the rounds of each run";
    case compare::NoiseBasis::Stretches: return "between stretches of one trace a side";
    case compare::NoiseBasis::Calls: return "between the calls of one run a side";
    default: return "among samples taken in a row";
    }
}

/// What the verdicts rest on, and what would settle those that are missing.
std::string basisOf(const Comparison& comparison) {
    std::set<compare::NoiseBasis> bases;
    const compare::Change* unsettled = nullptr;
    if (comparison.reports.front().ofPoints()) {
        for (const compare::Change& change : comparison.reports.front().changes) {
            if (change.noise) bases.insert(change.noise->basis);
            if (change.trend() == compare::Trend::CannotTell &&
                (unsettled == nullptr || sizeOf(change, true) > sizeOf(*unsettled, true)))
                unsettled = &change;
        }
    } else if (const compare::Change& leading = leadingChange(comparison); leading.noise) {
        bases.insert(leading.noise->basis);
    }
    std::string text;
    if (unsettled != nullptr)
        text = fmt::format(" The largest that cannot be judged is {}: {}, {}.", unsettled->name, movement(*unsettled),
                           whyUnsettled(*unsettled));
    if (bases.empty()) return text;
    std::vector<std::string_view> words;
    std::ranges::transform(bases, std::back_inserter(words), wordsFor);
    return fmt::format(
        "{} Noise was measured {}{}.", text, fmt::join(words, " and "),
        *bases.rbegin() > compare::NoiseBasis::Rounds ? ", so it can miss what differs from run to run" : "");
}

}  // namespace

std::string movement(const compare::Change& change) {
    if (!change.before || !change.after)
        return fmt::format("{}, {}", readableTime(std::abs(change.ns())), compare::trendName(change.trend()));
    const std::string times = fmt::format("{} → {}", readableTime(change.before->ns), readableTime(change.after->ns));
    return change.percent() ? fmt::format("{} ({})", times, readable(*change.percent(), {.unit = Unit::Change}))
                            : times;
}

std::string whyUnsettled(const compare::Change& change) {
    if (!change.noise) return "and its noise was not measured. Several runs a side would settle it";
    const char* const remedy =
        change.noise->basis == compare::NoiseBasis::Runs ? "More runs a side" : "Several runs a side";
    if (change.trend() == compare::Trend::CannotTell && change.noise->confounded > 0 && change.exceedsSpread()) {
        if (change.noise->basis == compare::NoiseBasis::Calls)
            return fmt::format("which work that ran only once could explain. {} would settle it", remedy);
        if (change.noise->basis == compare::NoiseBasis::Samples)
            return "but a run with no rounds does not show how busy its machine was. New runs with several rounds "
                   "would settle it";
        return "which the load on the machine could explain. Runs on a quiet machine would settle it";
    }
    const std::optional<double> noiseNs = change.noiseNs();
    const bool isWorthQuoting = noiseNs && change.before && *noiseNs < change.before->ns / 2;
    return fmt::format("{}. {} would settle it",
                       isWorthQuoting ? "within a noise of ±" + readableTime(*noiseNs) : "and it varies too much",
                       remedy);
}

std::size_t mostChangedReport(const Comparison& comparison) {
    if (comparison.reports.front().ofPoints()) return 0;
    const auto weightOf = [](const ComparedReport& report) {
        const compare::Change* const largest = report.gates && !report.ofPoints() ? largestChange(report) : nullptr;
        return largest != nullptr ? std::abs(largest->ns()) : 0;
    };
    return std::ranges::max_element(comparison.reports, {}, weightOf) - comparison.reports.begin();
}

std::vector<TextSpan> answer(const Comparison& comparison) {
    const ComparedReport& first = comparison.reports.front();
    if (!comparison.unfinished.empty())
        return {{"No verdict", true, redIndex}, {fmt::format(": {}.", fmt::join(comparison.unfinished, ", and "))}};
    std::vector<TextSpan> phrases = first.ofPoints() ? pointsAnswer(comparison, first) : activityAnswer(comparison);
    phrases.push_back({basisOf(comparison)});
    return phrases;
}

}  // namespace warpglass::analysis

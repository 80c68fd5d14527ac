#include "profiling/compare/change.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "profiling/table/units.h"
#include "support/statistics.h"

namespace warpglass::compare {
namespace {

double marginOf(const Change& change) {
    constexpr double falseVerdictChance = 0.05;
    return change.noise->error *
           studentsT(change.noise->freedom, falseVerdictChance / static_cast<double>(change.rows));
}

}  // namespace

std::string_view trendName(Trend trend) {
    constexpr std::array<std::string_view, 7> names{"faster",       "slower",      "within noise", "cannot tell",
                                                    "not measured", "only before", "only after"};
    return names[static_cast<std::size_t>(trend)];
}

std::optional<double> Change::percent() const {
    return before && after && before->ns > 0 ? std::optional(100 * ns() / before->ns) : std::nullopt;
}

std::optional<double> Change::noiseNs() const {
    if (!before || !after || !noise) return std::nullopt;
    const double margin = marginOf(*this) + (exceedsSpread() ? noise->confounded : 0);
    // Past a factor of a million, the noise says only that nothing is known.
    if (!(margin < std::log(1e6))) return std::nullopt;
    const double maxNs = before->ns * std::abs(std::expm1(ns() < 0 ? -margin : margin));
    // So does a noise that is longer than both times.
    return maxNs > std::max(before->ns, after->ns) ? std::nullopt : std::optional(maxNs);
}

bool Change::exceedsSpread() const {
    return std::abs(logRatio(before->ns, after->ns)) > marginOf(*this);
}

Trend Change::trend() const {
    if (!before || !after) return skipped ? Trend::NotMeasured : before ? Trend::OnlyBefore : Trend::OnlyAfter;
    const std::optional<double> maxNs = noiseNs();
    if (!maxNs) return Trend::CannotTell;
    if (std::abs(ns()) <= *maxNs)
        return noise->confounded > 0 && exceedsSpread() ? Trend::CannotTell : Trend::WithinNoise;
    // A verdict stands beside the two figures, and must not rest on digits that they do not show.
    const auto shown = [&](double partNs) { return readable(100 * partNs / before->ns, {.unit = Unit::Margin}); };
    if (before->ns > 0 && shown(std::abs(ns())) == shown(*maxNs)) return Trend::WithinNoise;
    return ns() < 0 ? Trend::Faster : Trend::Slower;
}

void judgeTogether(std::vector<Change>& changes) {
    const auto judged = std::ranges::count_if(changes, [](const Change& change) { return change.noise.has_value(); });
    for (Change& change : changes) change.rows = std::max<std::size_t>(judged, 1);
}

std::vector<Column> changeColumns(const std::string& countLabel) {
    return {{"before_ns", "Before", Unit::Nanoseconds},
            {"after_ns", "After", Unit::Nanoseconds},
            {"change_ns", "Difference", Unit::Nanoseconds},
            {"change_percent", "Change", Unit::Change, 2},
            {"noise_percent", "Noise", Unit::Margin, 2},
            {"verdict", "Verdict"},
            {"before_count", countLabel + " before", Unit::Count},
            {"after_count", countLabel + " after", Unit::Count}};
}

Row changeCells(const Change& change) {
    const auto timeOf = [](const std::optional<TimeEstimate>& side) { return side ? Cell(side->ns) : Cell(); };
    const auto countOf = [](const std::optional<TimeEstimate>& side) { return side ? cellOf(side->count) : Cell(); };
    const std::optional<double> noiseNs = change.noiseNs();
    return {timeOf(change.before),
            timeOf(change.after),
            change.ns(),
            cellOf(change.percent()),
            change.percent() && noiseNs ? Cell(100 * *noiseNs / change.before->ns) : Cell(),
            std::string(trendName(change.trend())),
            countOf(change.before),
            countOf(change.after)};
}

}  // namespace warpglass::compare

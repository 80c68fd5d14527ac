#include "app/analysis/sweep_chart.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "app/analysis/crossover.h"
#include "app/analysis/metric.h"
#include "app/analysis/roofline_chart.h"
#include "support/sentences.h"

namespace warpglass {
namespace {

/// Over this ratio of largest to smallest, an axis is logarithmic.
constexpr double wideRange = 20;

/// Steps that grow over a wide range do, and even steps, however many, do not.
bool suitsLogScale(const std::vector<SweepChart::Tick>& ticks) {
    if (ticks.size() <= 2 || ticks.front().x <= 0) return false;
    const double firstStep = ticks[1].x - ticks[0].x;
    const double lastStep = ticks.back().x - ticks[ticks.size() - 2].x;
    return lastStep > 3 * firstStep && ticks.back().x >= std::max(8 * ticks.front().x, 64.0);
}

class SweepBuilder {
public:
    SweepBuilder(const Study& study, const Lens& lens, View view)
        : study_(study),
          lens_(lens),
          metric_(study, view, view == View::Samples ? Timing::Region : lens.timing),
          values_(axisValues(study, lens)),
          withLimits_((view == View::Time || view == View::Throughput) && lens.timing == Timing::Region) {
        const Parameter& axis = study.descriptor().parameter(lens.axis);
        const bool categories = axis.type == ValueType::Word || study.descriptor().asks == Asks::WhichValue;
        using Style = SweepChart::Style;
        sweep_ = {.style = view == View::Samples ? Style::Boxes
                           : categories          ? Style::Columns
                                                 : Style::Lines,
                  .xLabel = axis.label,
                  .y = metric_.column()};
        for (const Value& value : values_) {
            const double x = categories ? static_cast<double>(sweep_.ticks.size()) : numberOf(value);
            sweep_.ticks.push_back({x, spell(value)});
        }
        sweep_.logX = !categories && suitsLogScale(sweep_.ticks);
    }

    Chart build() {
        Chart chart{.title = metric_.title(), .subtitle = study_.atLabel(heldSettings(lens_))};
        addOurs();
        const std::string credit = addPublished();
        for (auto& [key, series] : series_) sweep_.series.push_back(std::move(series));
        if (sweep_.style == SweepChart::Style::Lines) {
            chooseScale();
            if (study_.ended()) dropEmptyEnd();
            const std::vector<Crossover> found = crossovers(study_, lens_);
            addGuides(found);
            chart.footnote = describeCrossovers(found, lens_);
        }
        if (withLimits_) sweep_.limits = limitsOf(study_, sweep_);
        addSentence(chart.footnote, credit);
        chart.body = std::move(sweep_);
        return chart;
    }

private:
    /// A variant that does not use the axis's parameter is at every value of it, and so draws a level line.
    void addOurs() {
        for (std::size_t i = 0; i < values_.size(); ++i) {
            for (const PointId id : pointsAt(study_, lens_, values_[i])) {
                std::optional<Mark> mark = metric_.mark(id);
                if (!mark) continue;
                const int ink = study_.inkOf(study_[id].point.variant);
                const int run = static_cast<int>(id.run);
                add({study_.placeOf(study_[id].point.variant), false, run},
                    {study_.seriesLabel(id), {.index = ink}, run}, *mark, i);
            }
        }
    }

    /// Returns a sentence of credit, if it added any.
    std::string addPublished() {
        std::string credit;
        const std::vector<PublishedRow> rows = publishedRows(study_);
        for (std::size_t i = 0; i < values_.size(); ++i) {
            for (const PublishedRow& row : rows) {
                Settings here = lens_.focus;
                here[lens_.axis] = values_[i];
                const auto repeats = [&](PointId id) { return row.matches(study_[id].point); };
                std::optional<Mark> mark = metric_.mark(row);
                if (!mark || !agree(row.point.settings, here) || std::ranges::none_of(study_.points(), repeats))
                    continue;
                const int ink = study_.inkOf(row.point.variant);
                add({study_.placeOf(row.point.variant), true, 0}, {seriesLabel(study_, row), {.index = ink}, 0, true},
                    *mark, i);
                credit = creditOf(*row.publication);
            }
        }
        return credit;
    }

    using SeriesKey = std::tuple<std::ptrdiff_t, bool, int>;

    void add(const SeriesKey& key, const SweepChart::Series& empty, Mark mark, std::size_t valueIndex) {
        std::vector<Mark>& marks = series_.try_emplace(key, empty).first->second.marks;
        mark.x = sweep_.ticks[valueIndex].x;
        if (marks.empty() || marks.back().x != mark.x) marks.push_back(std::move(mark));
    }

    /// Speed-ups, for one, end where the baseline does.
    void dropEmptyEnd() {
        double lastX = -HUGE_VAL;
        for (const SweepChart::Series& series : sweep_.series) lastX = std::max(lastX, series.marks.back().x);
        while (sweep_.ticks.size() > 2 && sweep_.ticks.back().x > lastX) sweep_.ticks.pop_back();
    }

    void chooseScale() {
        std::vector<double> all;
        for (const SweepChart::Series& series : sweep_.series) {
            for (const Mark& mark : series.marks) all.push_back(mark.value);
        }
        sweep_.logY = !all.empty() && std::ranges::max(all) > wideRange * std::ranges::min(all);
    }

    /// A GPU that is ahead from the first value has overtaken nothing, and gets no guide.
    void addGuides(const std::vector<Crossover>& found) {
        for (const Crossover& crossover : found) {
            if (!crossover.from || *crossover.from == values_.front()) continue;
            const double x = numberOf(*crossover.from);
            if (x > sweep_.ticks.back().x) continue;
            if (sweep_.guides.empty() || sweep_.guides.back().x != x) {
                sweep_.guides.push_back({x, "GPU ahead " + crossover.counting()});
            } else {
                sweep_.guides.back().label += " and " + crossover.counting();
            }
        }
    }

    const Study& study_;
    const Lens& lens_;
    Metric metric_;
    std::vector<Value> values_;
    bool withLimits_;
    SweepChart sweep_;
    std::map<SeriesKey, SweepChart::Series> series_;
};

}  // namespace

Chart sweepChart(const Study& study, const Lens& lens, View view) {
    return SweepBuilder(study, lens, view).build();
}

}  // namespace warpglass

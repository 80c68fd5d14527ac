#include "app/analysis/answer.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/analysis/bound.h"
#include "profiling/table/units.h"
#include "support/statistics.h"

namespace warpglass {
namespace {

class Answer {
public:
    Answer(const Study& study, const Lens& lens) : study_(study), lens_(lens), here_(pointsAt(study, lens.focus)) {}

    std::vector<Phrase> write() {
        const std::optional<PointId> winner = fastest(study_, here_, lens_.timing);
        if (!winner) {
            say(study_.points().empty() ? "No point has been measured yet."
                                        : fmt::format("No variant has a right result{}.", atFocus()));
            return phrases_;
        }
        if (study_.descriptor().asks == Asks::WhichValue && !lens_.axis.empty()) {
            bestValue();
        } else {
            bestVariant(*winner);
            againstYardstick(*winner);
        }
        wrongOnes();
        return phrases_;
    }

private:
    void say(std::string text, bool strong = false) { phrases_.push_back({std::move(text), strong}); }
    void name(PointId id) {
        phrases_.push_back({study_.seriesLabel(id), true, study_.inkOf(study_[id].point.variant)});
    }
    double ns(PointId id) const { return *timeNs(study_[id], lens_.timing); }
    bool isBaseline(PointId id) const { return study_[id].point.variant == study_.baseline().name; }
    bool isYardstick(PointId id) const { return study_.isYardstick(study_[id].point.variant); }
    bool sameSeries(PointId a, PointId b) const {
        return a.run == b.run && study_[a].point.variant == study_[b].point.variant;
    }

    std::string onAxis(const Value& value) const { return fmt::format("{} = {}", lens_.axis, spell(value)); }
    std::string atFocus() const { return lens_.axis.empty() ? "" : " at " + onAxis(lens_.focus.at(lens_.axis)); }

    std::string counting() const {
        return lens_.timing == Timing::Region ? ""
               : lens_.timing == Timing::Cold ? " from a cold start"
                                              : " with the copies";
    }

    bool withinNoise(PointId a, PointId b) const {
        constexpr double leastNoise = 0.005;
        const double noise =
            medianUncertainty(study_[a].measurement.samplesNs) + medianUncertainty(study_[b].measurement.samplesNs);
        return std::abs(ns(a) / ns(b) - 1) <= std::max(noise, leastNoise);
    }

    /// The stretch of the axis around the focus where the winner stays ahead: " from n = 4 on".
    std::string reign(PointId winner) const {
        std::vector<std::pair<Value, bool>> wins;
        for (const Value& value : axisValues(study_, lens_)) {
            if (const auto best = fastest(study_, pointsAt(study_, lens_, value), lens_.timing))
                wins.emplace_back(value, sameSeries(*best, winner));
        }
        if (wins.size() < 2) return "";
        auto first = std::ranges::find(wins, lens_.focus.at(lens_.axis), &std::pair<Value, bool>::first);
        auto last = first;
        while (first != wins.begin() && std::prev(first)->second) --first;
        while (std::next(last) != wins.end() && std::next(last)->second) ++last;

        const bool fromStart = first == wins.begin();
        const bool toEnd = std::next(last) == wins.end();
        if (fromStart && toEnd) return " throughout";
        if (first == last || std::holds_alternative<std::string>(first->first)) return "";
        if (toEnd) return fmt::format(" from {} on", onAxis(first->first));
        return fromStart ? " up to " + onAxis(last->first)
                         : fmt::format(" from {} to {}", onAxis(first->first), spell(last->first));
    }

    /// Of those that `keep` accepts.
    template <class Predicate>
    std::optional<PointId> fastestOf(std::vector<PointId> points, Predicate keep) const {
        std::erase_if(points, [&](PointId id) { return !keep(id); });
        return fastest(study_, points, lens_.timing);
    }

    /// How many times as fast the winner's series is as the fastest that `isRival` accepts, at a value of the axis.
    template <class Predicate>
    std::optional<double> leadAt(const Value& value, PointId winner, Predicate isRival) const {
        const std::vector<PointId> there = pointsAt(study_, lens_, value);
        const std::optional<PointId> ahead = fastestOf(there, [&](PointId id) { return sameSeries(id, winner); });
        const std::optional<PointId> behind = fastestOf(there, isRival);
        return ahead && behind ? std::optional(ns(*behind) / ns(*ahead)) : std::nullopt;
    }

    /// ", and 8.7× at n = 64", where the lead at the focus is less than half of that.
    std::string widerLead(PointId winner, PointId rival) const {
        std::string words;
        double toBeat = 2 * ns(rival) / ns(winner);
        for (const Value& value : axisValues(study_, lens_)) {
            const auto lead = leadAt(value, winner, [&](PointId id) { return sameSeries(id, rival); });
            if (!(lead > toBeat)) continue;
            toBeat = *lead;
            words = fmt::format(", and {} at {}", readableRatio(toBeat), onAxis(value));
        }
        return words;
    }

    /// ", and 900× that of One core at n = 512", if that is the last value up to the focus that the baseline reached.
    std::string lastLeadOverBaseline(PointId winner) const {
        std::string words;
        for (const Value& value : axisValues(study_, lens_)) {
            const auto lead = leadAt(value, winner, [&](PointId id) { return isBaseline(id); });
            if (value == lens_.focus.at(lens_.axis)) return lead ? "" : words;
            if (!lead) continue;
            words =
                fmt::format(", and {} that of {} at {}", readableRatio(*lead), study_.baseline().label, onAxis(value));
        }
        return "";
    }

    /// There must be one that is no yardstick.
    const std::string& firstRightVariant() const {
        const auto isRight = [&](PointId id) { return study_[id].status == Status::Ok && !isYardstick(id); };
        return study_[*std::ranges::find_if(here_, isRight)].point.variant;
    }

    void bestVariant(PointId winner) {
        const auto competes = [&](PointId id) { return id != winner && !isYardstick(id); };
        const std::optional<PointId> second = fastestOf(here_, competes);
        name(winner);
        if (!second) {
            say(" takes ");
            say(readableTime(ns(winner)), true);
            return say(fmt::format("{}{}.", counting(), atFocus()));
        }
        // Where the baseline has dropped out of the sweep, the first variant that is left stands in.
        std::string elsewhere = lastLeadOverBaseline(winner);
        const std::string& rivalName = elsewhere.empty() ? study_.baseline().name : firstRightVariant();
        const auto isRival = [&](PointId id) { return competes(id) && study_[id].point.variant == rivalName; };
        const PointId rival = fastestOf(here_, isRival).value_or(*second);
        if (withinNoise(winner, *second)) {
            say(" and ");
            name(*second);
            say(fmt::format(" are level{}, within noise", counting()));
            if (rival == *second) return say(atFocus() + ".");
        } else {
            say(fmt::format(" is fastest{}{}", counting(), reign(winner)));
        }
        say(": ");
        say(readableRatio(ns(rival) / ns(winner)), true);
        if (elsewhere.empty()) elsewhere = widerLead(winner, rival);
        say(fmt::format(" the speed of {}{}{}.", study_.seriesLabel(rival), atFocus(), elsewhere));
        if (lens_.timing == Timing::Region && elsewhere.empty()) leadWithCopies(winner, rival);
    }

    void leadWithCopies(PointId winner, PointId rival) {
        constexpr double worthMentioning = 1.02;
        const auto wholeNs = [&](PointId id) { return study_[id].measurement.endToEndNs; };
        const auto copiesMatter = [&](PointId id) { return wholeNs(id) > worthMentioning * ns(id); };
        if (wholeNs(winner) > 0 && (copiesMatter(winner) || copiesMatter(rival)))
            say(fmt::format(" With the copies counted, {}.", readableRatio(wholeNs(rival) / wholeNs(winner))));
    }

    void againstYardstick(PointId winner) {
        const auto yardstick = fastestOf(here_, [&](PointId id) { return id.run == winner.run && isYardstick(id); });
        if (!yardstick || isYardstick(winner)) return;
        say(fmt::format(" It reaches {} of the speed of {}.", readableShare(ns(*yardstick) / ns(winner)),
                        study_.seriesLabel(*yardstick)));
    }

    void bestValue() {
        std::vector<PointId> sweep = pointsAt(study_, heldSettings(lens_));
        const PointId best = *fastest(study_, sweep, lens_.timing);
        std::erase_if(sweep, [&](PointId id) {
            return !sameSeries(id, best) || study_[id].status != Status::Ok || !timeNs(study_[id], lens_.timing);
        });
        const auto valueOf = [&](PointId id) {
            const Settings& settings = study_[id].point.settings;
            return settings.contains(lens_.axis) ? settings.at(lens_.axis) : lens_.focus.at(lens_.axis);
        };
        std::ranges::sort(sweep, {}, valueOf);

        name(best);
        say(fmt::format(" is fastest{} at {}, with ", counting(), onAxis(valueOf(best))));
        say(readableTime(ns(best)), true);
        const PointId worst = std::ranges::max(sweep, {}, [&](PointId id) { return ns(id); });
        if (worst == best) return say(".");
        say(": ");
        say(readableRatio(ns(worst) / ns(best)), true);
        say(fmt::format(" its speed at {}.", onAxis(valueOf(worst))));
        const PointId enough = *std::ranges::find_if(sweep, [&](PointId id) { return ns(id) <= 1.02 * ns(best); });
        if (enough != best) say(fmt::format(" At {} it is already within 2% of that.", onAxis(valueOf(enough))));
    }

    void wrongOnes() {
        std::vector<std::string> labels;
        for (const PointId id : here_) {
            if (study_[id].status == Status::Wrong) labels.push_back(study_.seriesLabel(id));
        }
        if (labels.size() == 1) say(fmt::format(" {} gives a wrong result.", labels.front()));
        if (labels.size() > 1) say(fmt::format(" {} variants give wrong results.", labels.size()));
    }

    const Study& study_;
    const Lens& lens_;
    std::vector<PointId> here_;
    std::vector<Phrase> phrases_;
};

}  // namespace

std::vector<Phrase> answer(const Study& study, const Lens& lens) {
    return Answer(study, lens).write();
}

std::string plainText(const std::vector<Phrase>& phrases) {
    std::string text;
    for (const Phrase& phrase : phrases) text += phrase.text;
    return text;
}

}  // namespace warpglass

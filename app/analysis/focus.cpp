#include "app/analysis/focus.h"

#include <algorithm>

namespace warpglass {
namespace {

/// The first value that comes within a tenth of the best time, and so the simplest that shows the gain.
std::optional<Value> firstGoodValue(const Study& study, const Lens& lens) {
    const std::optional<PointId> best = fastest(study, pointsAt(study, heldSettings(lens)), lens.timing);
    for (const Value& value : axisValues(study, lens)) {
        const std::optional<PointId> id = fastest(study, pointsAt(study, lens, value), lens.timing);
        if (best && id && *timeNs(study[*id], lens.timing) <= 1.1 * *timeNs(study[*best], lens.timing)) return value;
    }
    return std::nullopt;
}

Value chooseValue(const Study& study, const Lens& lens, bool pastDropOuts) {
    const bool onlyTunes = !study.descriptor().parameter(lens.axis).shapesInput &&
                           study.descriptor().asks == Asks::WhichVariant && study.ended();
    if (const std::optional<Value> good = onlyTunes ? firstGoodValue(study, lens) : std::nullopt) return *good;

    Value chosen;
    std::ptrdiff_t most = 0;
    for (const Value& value : axisValues(study, lens)) {
        const std::vector<PointId> here = pointsAt(study, lens, value);
        const auto countOf = [&](Status status) {
            return std::ranges::count_if(here, [&](PointId id) { return study[id].status == status; });
        };
        const std::ptrdiff_t right = countOf(Status::Ok);
        most = std::max(most, right);
        if (right == most || (pastDropOuts && 2 * right > most && countOf(Status::Wrong) == 0)) chosen = value;
    }
    return chosen;
}

}  // namespace

Value fullestValue(const Study& study, const Lens& lens) {
    return chooseValue(study, lens, false);
}

Value tellingValue(const Study& study, const Lens& lens) {
    // Where the question is which value, the answer names the best.
    if (study.descriptor().asks == Asks::WhichValue && study.ended()) {
        if (const std::optional<PointId> best = fastest(study, pointsAt(study, heldSettings(lens)), lens.timing)) {
            const Settings& settings = study[*best].point.settings;
            if (settings.contains(lens.axis)) return settings.at(lens.axis);
        }
    }
    return chooseValue(study, lens, study.ended() && study.descriptor().parameter(lens.axis).type != ValueType::Word);
}

}  // namespace warpglass

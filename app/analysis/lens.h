#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/analysis/study.h"
#include "app/analysis/timing.h"

namespace warpglass {

/// How a study with several swept parameters is cut down to what one chart can show.
struct Lens {
    std::string axis;  ///< the parameter along x; empty when nothing is swept
    Settings focus;    ///< a value for every swept parameter, the axis too
    Timing timing = Timing::Region;

    bool operator==(const Lens&) const = default;
};

/// Keeps what `wanted` chose, where the study has it, and chooses the rest.
Lens fitLens(const Study& study, Lens wanted = {});

/// The axis's values: numbers ascending, and words in order of appearance.
std::vector<Value> axisValues(const Study& study, const Lens& lens);

/// The focus without its axis: the settings that a whole sweep has in common.
Settings heldSettings(const Lens& lens);

/// The points that agree with these settings, by variant and then by run.
std::vector<PointId> pointsAt(const Study& study, const Settings& settings);

/// The points at one value of the axis.
std::vector<PointId> pointsAt(const Study& study, const Lens& lens, const Value& axisValue);

/// Of those that are right. A yardstick counts only if no other is.
std::optional<PointId> fastest(const Study& study, const std::vector<PointId>& among, Timing timing);

}  // namespace warpglass

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/analysis/study.h"

namespace warpglass {

/// Which of a point's times is looked at.
enum class Timing : std::uint8_t { Region, EndToEnd, Cold };

/// None for a point that was not timed, or not from a cold start.
std::optional<double> timeNs(const PointResult& point, Timing timing);
std::optional<double> throughput(const PointResult& point, Timing timing);
std::optional<double> speedup(const Study& study, PointId id, Timing timing);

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

/// Of those that are right.
std::optional<PointId> fastest(const Study& study, const std::vector<PointId>& among, Timing timing);

}  // namespace warpglass

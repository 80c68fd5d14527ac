#pragma once

#include <optional>
#include <span>
#include <vector>

#include "app/recording/messages.h"

// What a run measures beside its points: the ceilings before them, and the counters after.

namespace warpglass {

/// The ceilings that these points are held against, or none if no point moves the GPU's memory.
std::optional<MeasureCeilings> ceilingsFor(const Experiment& experiment, std::span<const Point> points, int device);

/// Splits points into those that are counted in one go: neighbours that share an input, and that are small enough to
/// be on the GPU together. With a warm cache each goes alone, since the others would evict its data.
std::vector<std::vector<Point>> countingGroups(const Experiment& experiment, std::span<const Point> points,
                                               Cache cache);

}  // namespace warpglass

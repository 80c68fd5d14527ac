#pragma once

#include <optional>
#include <span>
#include <vector>

#include "app/recording/messages.h"

// Plans what a run measures besides its points: the hardware peaks before them, and the counters after.

namespace warpglass::worker {

/// Returns a point's work, with the kind of arithmetic that this GPU uses for it: most have no FP64 tensor cores, and
/// older ones none for TF32 or bfloat16. `gpu` may be null.
Work workOn(const GpuModel* gpu, const Experiment& experiment, const Point& point);

/// Whether the point runs on a GPU, where there is one.
bool isGpuWork(const Variant& variant, const Work& work);

/// Returns the peak rates to measure for these points, or none if no point uses the GPU's memory.
std::optional<MeasurePeaks> ceilingsFor(const GpuModel& gpu, const Experiment& experiment,
                                        std::span<const Point> points, int device);

/// Groups the points whose counters are read together: neighbours that share an input and fit on the GPU at once. With
/// a warm cache each point is its own group, since the others would evict its data.
std::vector<std::vector<Point>> countingGroups(const Experiment& experiment, std::span<const Point> points,
                                               Cache cache);

}  // namespace warpglass::worker

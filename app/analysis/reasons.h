#pragma once

#include <optional>
#include <vector>

#include "app/analysis/bound.h"
#include "app/analysis/explanation.h"
#include "app/analysis/kernel_facts.h"

// The rules that turn a point's figures into reasons.

namespace warpglass {

/// From this share of its limit on, little is left to gain, and nothing is blamed.
inline constexpr double nearLimit = 0.75;

/// The share of the trips to shared memory that conflicts caused, and from where on that matters.
double conflictShare(const KernelFacts& kernel);
inline constexpr double manyConflicts = 0.25;

/// Whether its accesses touch more sectors than even 16-byte vectors need.
bool scatters(const KernelFacts& kernel);
bool spills(const KernelFacts& kernel);

/// What costs time, the weightiest first, and then what helps. Each title reads on from "Held back by".
std::vector<Explanation::Reason> reasonsFor(const RecordedPoint& point, const std::optional<Bound>& bound,
                                            const RegionFacts& region);

}  // namespace warpglass

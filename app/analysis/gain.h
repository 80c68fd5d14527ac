#pragma once

#include <optional>

#include "app/analysis/explanation.h"

namespace warpglass {

/// The variants of a group each add one idea to the one before. If the point's idea pays, this says by how much, what
/// held the one before back, and what the idea is. That one need only be in the same run, and may be filtered out.
std::optional<Explanation::Reason> gainOverPrevious(const Study& study, PointId id);

}  // namespace warpglass

#pragma once

#include <optional>

#include "app/analysis/lens.h"
#include "app/lessons/formula.h"

namespace warpglass {

/// None if the run lacks something that the formula needs. A name with no settings is taken at the lens's focus.
std::optional<Quantity> valueOf(const Formula& formula, const Study& study, const Lens& lens);

/// False too if the run lacks something that the condition needs.
bool holds(const Formula& condition, const Study& study, const Lens& lens);

}  // namespace warpglass

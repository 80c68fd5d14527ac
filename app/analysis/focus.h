#pragma once

#include "app/analysis/lens.h"

// Where along the lens's axis to look, when nobody has chosen. There must be an axis. Along a parameter that only
// tunes, both give the first value that comes near the best.

namespace warpglass {

/// The last value at which the most variants are right.
Value fullestValue(const Study& study, const Lens& lens);

/// A sweep of sizes is at its most telling at its end. So once the run has ended, this goes on past variants that
/// dropped out, as long as over half are left and none is wrong.
Value tellingValue(const Study& study, const Lens& lens);

}  // namespace warpglass

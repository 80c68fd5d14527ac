#pragma once

#include "app/analysis/results/sweep_slice.h"

// Default values for the x parameter, when the user has chosen none. The slice must have an axis. For a tuning
// parameter, such as the block size, both return the first value whose time is near the best.

namespace warpglass::analysis {

/// Returns the last value at which the greatest number of variants passed their check.
Value lastCompleteValue(const ResultSet& resultSet, const SweepSlice& slice);

/// Returns the default x value. Once the run has ended, that is the largest at which over half the variants ran and
/// none was wrong. For an experiment that asks for the best value, it is that of the fastest point.
Value defaultAxisValue(const ResultSet& resultSet, const SweepSlice& slice);

}  // namespace warpglass::analysis

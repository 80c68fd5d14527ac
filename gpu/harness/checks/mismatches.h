#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "gpu/harness/measurement.h"

namespace warpglass {

/// Tallies the wrong elements of an array, to say where they are.
class Mismatches {
public:
    /// `columns` is 0 for an array that has no rows.
    Mismatches(std::string array, std::int64_t count, std::int64_t columns);

    /// The first that is added is the one that the reason names. `poisons` are what an element may have held before the
    /// call, besides NaN.
    void add(std::int64_t index, double value, double expected, std::span<const double> poisons = {});

    std::int64_t count() const { return count_; }

    /// Sets the verdict's reason and its map, if any element is wrong.
    void describeIn(Verdict& verdict) const;

private:
    ErrorMap map_;
    std::int64_t count_ = 0;
    std::string first_;
};

}  // namespace warpglass

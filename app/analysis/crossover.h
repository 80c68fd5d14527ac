#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/analysis/lens.h"

namespace warpglass {

struct Crossover {
    Timing timing;
    std::optional<Value> from;  ///< none if the CPU is still ahead at the end

    /// "by kernel time", "with the copies" or "with start-up"
    std::string counting() const;
};

/// For each timing at which both were measured, the first value of the axis from which the best GPU variant stays
/// ahead of the best CPU variant.
std::vector<Crossover> crossovers(const Study& study, const Lens& lens);

/// In words. Empty if there are none.
std::string describeCrossovers(const std::vector<Crossover>& found, const Lens& lens);

}  // namespace warpglass

#include "support/statistics.h"

#include <algorithm>
#include <cmath>

namespace warpglass {

Spread spreadOf(std::vector<double> values) {
    if (values.empty()) return {};
    std::ranges::sort(values);
    const auto quantile = [&](double share) {
        const double rank = share * static_cast<double>(values.size() - 1);
        const auto below = static_cast<std::size_t>(rank);
        return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], rank - std::floor(rank));
    };
    return {values.front(), quantile(0.25), quantile(0.5), quantile(0.75), values.back()};
}

double medianUncertainty(const std::vector<double>& values) {
    // The notch of a box plot: unlike a standard error, one preempted sample does not move it.
    constexpr double notchFactor = 1.57;
    const Spread spread = spreadOf(values);
    if (spread.median <= 0) return 0;
    return notchFactor * (spread.q3 - spread.q1) / std::sqrt(static_cast<double>(values.size())) / spread.median;
}

}  // namespace warpglass

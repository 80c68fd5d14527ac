#pragma once

#include <vector>

namespace warpglass {

/// The five numbers of a box plot. Quartiles are interpolated between the two nearest ranks.
struct Spread {
    double min = 0;
    double q1 = 0;
    double median = 0;
    double q3 = 0;
    double max = 0;
};

/// All zeros for no values.
Spread spreadOf(std::vector<double> values);

/// Half the width of the median's 95% confidence interval, as a share of the median.
double medianUncertainty(const std::vector<double>& values);

}  // namespace warpglass

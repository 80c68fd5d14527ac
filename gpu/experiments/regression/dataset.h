#pragma once

#include <cstdint>
#include <vector>

namespace warpglass::regression {

struct Samples {
    std::vector<float> x;
    std::vector<float> y;

    std::int64_t count() const { return static_cast<std::int64_t>(x.size()); }
};

struct Dataset {
    Samples training;  ///< 80% of the points
    Samples test;
};

/// x is uniform on xOffset ± 10, and y = 25x + 50 plus Gaussian noise with a deviation of 50.
Dataset makeDataset(std::int64_t points, double xOffset, std::int64_t seed);

}  // namespace warpglass::regression

#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace warpglass {

/// Random numbers by index, so that any number of threads fill an input with the same values.
class RandomStream {
public:
    /// Each array of an input takes a stream of its own.
    RandomStream(std::int64_t seed, int stream) : key_(mix(mix(seed) + stream)) {}

    /// In (0, 1).
    double uniform(std::int64_t index) const {
        return (static_cast<double>(mix(key_ + goldenRatio * index) >> 12) + 0.5) * 0x1p-52;
    }

    /// In (-1, 1).
    double signedUniform(std::int64_t index) const { return 2 * uniform(index) - 1; }

    /// Mean 0 and deviation 1, by the Box-Muller transform.
    double gaussian(std::int64_t index) const {
        return std::sqrt(-2 * std::log(uniform(2 * index))) * std::cos(2 * std::numbers::pi * uniform(2 * index + 1));
    }

private:
    static constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;

    /// The SplitMix64 finaliser.
    static constexpr std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t key_;
};

}  // namespace warpglass

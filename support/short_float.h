#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace warpglass {

/// A 16-bit float on the host: a sign, an exponent, and this many bits of fraction. It has no arithmetic of its own.
template <int fractionBits>
class ShortFloat {
public:
    /// The largest relative error of one rounding.
    static constexpr double unitRoundoff = 1.0 / (2 << fractionBits);

    ShortFloat() = default;

    /// Rounds to the nearest, and a tie to the even one.
    explicit ShortFloat(double value) {
        double magnitude = std::isnan(value) ? 0x7FFF : infinity;
        if (std::isfinite(value)) {
            const int exponent = value == 0 ? leastExponent : std::max(std::ilogb(value), leastExponent);
            const double fraction = std::nearbyint(std::ldexp(std::abs(value), fractionBits - exponent));
            magnitude = std::min<double>((exponent - leastExponent) * implicitOne + fraction, infinity);
        }
        bits_ = static_cast<std::uint16_t>(magnitude + (std::signbit(value) ? 0x8000 : 0));
    }

    explicit operator double() const {
        const int magnitude = bits_ & 0x7FFF;
        if (magnitude > infinity) return std::numeric_limits<double>::quiet_NaN();
        const int steps = std::max((magnitude >> fractionBits) - 1, 0);
        const double value = magnitude == infinity
                                 ? HUGE_VAL
                                 : std::ldexp(magnitude - steps * implicitOne, leastExponent + steps - fractionBits);
        return bits_ > 0x7FFF ? -value : value;
    }

private:
    static constexpr int implicitOne = 1 << fractionBits;
    static constexpr int infinity = 0x7FFF & ~(implicitOne - 1);
    static constexpr int leastExponent = 1 - (infinity >> fractionBits) / 2;

    std::uint16_t bits_;
};

using Half = ShortFloat<10>;
using Bfloat16 = ShortFloat<7>;

template <class T>
concept IsShortFloat = requires { T::unitRoundoff; };

}  // namespace warpglass

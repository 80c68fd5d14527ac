#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace warpglass::workbench {

/// The bytes that fill an integer output before a check. Any integer may be a right result, so two checks use different
/// ones.
inline constexpr std::array integerPoisons{std::byte{0x5A}, std::byte{0xC3}};

/// A type that an argument can have.
struct ElementType {
    std::string name;  ///< in experiment.toml
    std::string inCuda;
    std::string inCpp;
    std::size_t bytes = 0;
    double largestInteger = 0;  ///< 0 for a floating-point type
    bool isSigned = true;
    double tolerance = 0;  ///< the default
    double (*load)(const std::byte* array, std::int64_t index) = nullptr;
    void (*store)(std::byte* array, std::int64_t index, double value) = nullptr;  ///< the value must fit

    bool isInteger() const { return largestInteger > 0; }
    bool holds(double value) const {
        return !isInteger() || (value <= largestInteger && value >= (isSigned ? -largestInteger : 0));
    }
};

const std::vector<ElementType>& elementTypes();

}  // namespace warpglass::workbench

#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace warpglass::quadratics {

/// The eight kernels of one solve of ax² + bx + c = 0.
enum class Step : std::uint8_t {
    SquareB,
    MinusFourAc,
    Sum,
    SquareRoot,
    AddRoot,
    SubtractRoot,
    DividePlus,
    DivideMinus
};

struct StepInfo {
    Step step;
    const char* label;
    std::array<std::optional<Step>, 2> after;  ///< the steps whose results it reads
};

/// In the order of the enumeration, where each step follows those that it waits for.
inline constexpr std::array<StepInfo, 8> steps{{
    {Step::SquareB, "b²", {}},
    {Step::MinusFourAc, "−4ac", {}},
    {Step::Sum, "sum", {Step::SquareB, Step::MinusFourAc}},
    {Step::SquareRoot, "square root", {Step::Sum}},
    {Step::AddRoot, "−b + root", {Step::SquareRoot}},
    {Step::SubtractRoot, "−b − root", {Step::SquareRoot}},
    {Step::DividePlus, "÷ 2a", {Step::AddRoot}},
    {Step::DivideMinus, "÷ 2a", {Step::SubtractRoot}},
}};

constexpr std::size_t indexOf(Step step) {
    return static_cast<std::size_t>(step);
}

}  // namespace warpglass::quadratics

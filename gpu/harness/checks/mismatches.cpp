#include "gpu/harness/checks/mismatches.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "support/find_by_name.h"

namespace warpglass {

Mismatches::Mismatches(std::string array, std::int64_t count, std::int64_t columns)
    : map_{std::move(array), count, columns, columns == 0} {
    constexpr std::int64_t maxCells = 64;
    constexpr std::uint64_t warp = 32;
    if (map_.wrapped)
        map_.columns =
            static_cast<std::int64_t>(std::max(std::bit_ceil(static_cast<std::uint64_t>(std::sqrt(count))), warp));
    const auto parts = [](std::int64_t whole, std::int64_t part) { return (whole + part - 1) / part; };
    const std::int64_t rows = parts(count, map_.columns);
    map_.rowsPerCell = parts(rows, maxCells);
    map_.columnsPerCell = parts(map_.columns, maxCells);
    map_.wrong.assign(parts(rows, map_.rowsPerCell),
                      std::vector<std::int64_t>(parts(map_.columns, map_.columnsPerCell)));
}

void Mismatches::add(std::int64_t index, double value, double expected, std::span<const double> poisons) {
    const std::int64_t row = index / map_.columns;
    const std::int64_t column = index % map_.columns;
    ++map_.wrong[row / map_.rowsPerCell][column / map_.columnsPerCell];
    if (count_++ > 0) return;
    const auto number = [](double x) {
        return std::isnan(x) ? "NaN" : x == std::round(x) ? fmt::format("{}", x) : fmt::format("{:.8g}", x);
    };
    const char* const cause = std::isnan(value) || contains(poisons, value) ? ", as an unwritten element is"
                              : contains(poisons, value - expected)         ? ", as if added to without being set to 0"
                                                                            : "";
    first_ = fmt::format("{}[{}]{} is {}{}, and should be {}", map_.array, index,
                         map_.wrapped ? "" : fmt::format(" (row {}, column {})", row, column), number(value), cause,
                         number(expected));
}

void Mismatches::describeIn(Verdict& verdict) const {
    if (count_ == 0) return;
    verdict.reason = first_;
    if (map_.count == 1) return;
    verdict.reason += fmt::format(". {} of {} elements {} wrong", count_, map_.count, count_ == 1 ? "is" : "are");
    verdict.errorMap = map_;
}

}  // namespace warpglass

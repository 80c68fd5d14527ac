#include "profiling/table/table.h"

#include <algorithm>

namespace warpglass {

std::optional<std::size_t> Table::columnIndex(std::string_view columnName) const {
    const auto found = std::ranges::find(columns, columnName, &Column::name);
    if (found == columns.end()) return std::nullopt;
    return found - columns.begin();
}

std::optional<double> numberIn(const Cell& cell) {
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) return static_cast<double>(*integer);
    if (const auto* real = std::get_if<double>(&cell)) return *real;
    return std::nullopt;
}

}  // namespace warpglass

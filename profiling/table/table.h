#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace warpglass {

enum class Unit : std::uint8_t {
    Text,
    Symbol,  ///< a C++ name, which is shortened for reading
    Count,
    Number,
    Nanoseconds,
    Megabytes,  ///< 10^6 bytes, as nsys counts them
    Change,     ///< per cent, with its sign
    Margin,     ///< per cent, either way
    Percent,    ///< per cent
    Ratio,
    Rate,  ///< of Column::rateUnit
    MegabytesPerSecond,
    Instant,     ///< nanoseconds since a trace began, where every digit matters
    Identifier,  ///< of a process or a stream, with its digits not grouped
};

struct Column {
    std::string name;   ///< in files
    std::string label;  ///< for people
    Unit unit = Unit::Text;
    std::optional<int> decimals;                ///< in files; without it, a number is written exactly
    std::string rateUnit;                       ///< "B/s"
    std::string group;                          ///< a heading over several columns
    bool additive = false;                      ///< stays valid when rows are merged by adding them
    bool fileOnly = false;                      ///< left out where people read the table
    std::map<std::string, std::string> labels;  ///< what people read in place of a cell's text

    bool isText() const { return unit == Unit::Text || unit == Unit::Symbol; }
    bool operator==(const Column&) const = default;
};

/// Empty, or a value in its column's unit.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;
using Row = std::vector<Cell>;

/// Every report is one of these.
struct Table {
    std::string name;
    std::string title;
    std::vector<Column> columns;
    std::vector<Row> rows;
    std::string note;  ///< why it is empty, or what to know when reading it

    std::optional<std::size_t> columnIndex(std::string_view columnName) const;
    bool operator==(const Table&) const = default;
};

std::optional<double> numberIn(const Cell& cell);

template <class T>
Cell cellOf(const std::optional<T>& value) {
    return value ? Cell(*value) : Cell();
}

}  // namespace warpglass

#include "profiling/table/text.h"

#include <algorithm>

#include "profiling/table/units.h"

namespace warpglass {
namespace {

std::size_t lettersIn(std::string_view utf8) {
    return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::vector<std::size_t> readingOrder(const Table& table) {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (!table.columns[i].fileOnly) order.push_back(i);
    }
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        const Column& column = table.columns[i];
        const bool isName = column.unit == Unit::Symbol || column.name == "Range";
        return isName && i + 1 == table.columns.size() ? 0 : column.name == "reason" ? 2 : 1;
    });
    return order;
}

std::string labelOf(const Column& column) {
    return column.group.empty() ? column.label : column.group + ": " + column.label;
}

std::string exactWithUnit(const Cell& cell, Column column) {
    if (column.unit == Unit::Megabytes) column.decimals = 6;
    const std::string unit = column.unit == Unit::Nanoseconds || column.unit == Unit::Instant ? "ns"
                             : column.unit == Unit::Megabytes                                 ? "MB"
                             : column.unit == Unit::MegabytesPerSecond                        ? "MB/s"
                                                                                              : column.rateUnit;
    return exact(cell, column) + (numberIn(cell) && !unit.empty() ? " " + unit : "");
}

std::string printable(std::string_view text) {
    std::string safe(text);
    std::ranges::replace_if(safe, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return safe;
}

std::string toText(const Table& table) {
    std::vector<std::string> lines(table.rows.empty() ? 0 : table.rows.size() + 2);
    for (std::size_t i = 0; i < table.columns.size() && !lines.empty(); ++i) {
        const Column& column = table.columns[i];
        if (column.fileOnly) continue;
        std::vector<std::string> cells{printable(labelOf(column)), ""};
        for (const Row& row : table.rows) cells.push_back(printable(readable(row[i], column)));
        std::size_t width = 0;
        for (const std::string& cell : cells) width = std::max(width, lettersIn(cell));
        cells[1].assign(width, '-');

        for (std::size_t line = 0; line < lines.size(); ++line) {
            const std::string padding(width - lettersIn(cells[line]), ' ');
            lines[line] += "  " + (column.isText() ? cells[line] + padding : padding + cells[line]);
        }
    }

    std::string text = printable(table.title) + '\n';
    for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    if (!table.note.empty()) text += "  " + printable(table.note) + '\n';
    return text;
}

}  // namespace warpglass

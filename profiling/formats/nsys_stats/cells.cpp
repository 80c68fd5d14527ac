#include "profiling/formats/nsys_stats/cells.h"

#include <utility>

#include "profiling/table/csv.h"
#include "profiling/table/markdown.h"
#include "support/ascii.h"

namespace warpglass::formats::stats_text {

bool isRule(std::string_view line) {
    return line.find("--") != std::string_view::npos && line.find_first_not_of(" -+|:=") == std::string_view::npos;
}

std::vector<std::size_t> columnStarts(std::string_view rule) {
    std::vector<std::size_t> starts;
    for (std::size_t at = rule.find('-'); at != std::string_view::npos; at = rule.find('-', rule.find(' ', at)))
        starts.push_back(at);
    return starts;
}

Cells splitAtGaps(std::string_view line, std::size_t count) {
    Cells cells;
    for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(cells.back().size())))
        cells.emplace_back(line.substr(0, cells.size() + 1 < count ? line.find("  ") : std::string_view::npos));
    return cells;
}

Cells splitAtColumns(std::string_view line, const std::vector<std::size_t>& starts) {
    Cells cells(1);
    std::size_t letters = 0;
    char before = ' ';
    for (const char byte : line) {
        if ((byte & 0xC0) != 0x80 && cells.size() < starts.size() && ++letters == starts[cells.size()]) {
            if (byte != ' ' || before != ' ') return splitAtGaps(line, starts.size());
            cells.emplace_back();
        }
        cells.back() += before = byte;
    }
    for (std::string& cell : cells) cell = std::string(trimmed(cell));
    return cells;
}

Cells splitAt(Layout layout, std::string_view line) {
    if (layout == Layout::Bars) return markdownCells(line);
    std::vector<Cells> rows = parseCsv(line, static_cast<char>(layout), Quotes::Lenient);
    return rows.empty() ? Cells() : std::move(rows.front());
}

}  // namespace warpglass::formats::stats_text

#include "profiling/formats/stats_text/grids.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "profiling/formats/stats_text/lines.h"
#include "profiling/formats/stats_text/numbers.h"
#include "profiling/table/csv.h"
#include "profiling/table/markdown.h"
#include "support/letters.h"
#include "support/user_error.h"

namespace warpglass::stats_text {
namespace {

using Cells = std::vector<std::string>;

constexpr auto npos = std::string_view::npos;
constexpr std::size_t longestHeader = 2000;
constexpr std::size_t longestRow = 100'000;
constexpr std::size_t mostCells = 20'000'000;

bool hasDigit(std::string_view text) {
    return text.find_first_of("0123456789") != npos;
}

/// Whether too few cells are what is left of a row, and not someone's words, such as the shell's "real 0m1,234s".
bool isCutRow(const Cells& cells, std::span<const Heading> headings) {
    const auto isNumber = [](const std::string& cell) {
        return quantityIn(cell, DecimalMark::Point) || quantityIn(cell, DecimalMark::Comma);
    };
    const auto headsNumbers = [](const Heading& heading) {
        return heading.scale || heading.key == "share" || heading.key == "total" || heading.key == "count";
    };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(headings, headsNumbers) - headings.begin());
    return (first < cells.size() && isNumber(cells[first])) || std::ranges::count_if(cells, isNumber) > 1;
}

/// The dashes under a header, or around a table.
bool isRule(std::string_view line) {
    return line.find("--") != npos && line.find_first_not_of(" -+|:=") == npos;
}

/// Where each run of dashes begins.
std::vector<std::size_t> columnStarts(std::string_view rule) {
    std::vector<std::size_t> starts;
    for (std::size_t at = rule.find('-'); at != npos; at = rule.find('-', rule.find(' ', at))) starts.push_back(at);
    return starts;
}

/// At runs of two spaces or more, with all that is left over in the last cell.
Cells splitAtGaps(std::string_view line, std::size_t count) {
    Cells cells;
    for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(cells.back().size())))
        cells.emplace_back(line.substr(0, cells.size() + 1 < count ? line.find("  ") : npos));
    return cells;
}

/// Columns are counted in letters. A line that does not keep to them, as a pasted one may not, is split at its gaps.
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

class GridFinder {
public:
    explicit GridFinder(std::string_view text) : lines_(linesOf(text)) {}

    Grids find(const ReadProgress& progress) {
        for (; at_ < lines_.size(); ++at_) {
            if (at_ % 4096 == 0)
                reportProgress(progress, static_cast<double>(at_) / static_cast<double>(lines_.size()));
            const std::string_view line = lines_[at_];
            if (line.find_first_not_of(" \t,;|\"") == npos || isRule(line) || takeHeader(line) || takeRow(line))
                continue;
            // nsys announces each report so, whether or not we know its header.
            if (line.starts_with("Processing ")) open_ = false;
            above_.push_back(line.substr(0, longestHeader));
            if (above_.size() > 2) above_.pop_front();
        }
        return std::move(found_);
    }

private:
    bool takeHeader(std::string_view line) {
        if (line.size() > longestHeader) return false;
        const std::string_view next = at_ + 1 < lines_.size() ? lines_[at_ + 1] : "";
        if (isRule(next) && next.find_first_of("|+") == npos && columnStarts(next).size() > 1) {
            starts_ = columnStarts(next);
            begin(Layout::Console, splitAtGaps(line, starts_.size()));
            return true;
        }
        const bool hasDigits = hasDigit(line);
        if (hasDigits && open_) return false;
        for (const Layout layout : {Layout::Bars, Layout::Tabs, Layout::Semicolons, Layout::Commas}) {
            if (line.find(static_cast<char>(layout)) == npos) continue;
            const Cells cells = splitAt(layout, line);
            const bool heads = std::ranges::count(cells, "") + 2 < std::ssize(cells);
            if (heads && (!hasDigits || isReportHeader(headingsOf(cells))) && begin(layout, cells)) return true;
        }
        return false;
    }

    /// Any header ends the table above it.
    bool begin(Layout layout, const Cells& names) {
        Grid grid{.layout = layout, .headings = headingsOf(names)};
        if (!isReportHeader(grid.headings)) {
            const auto hasUnit = [](const Heading& heading) { return heading.scale.has_value(); };
            const bool ofOtherTable = std::ranges::any_of(grid.headings, hasUnit);  // or else someone's remarks
            found_.others += ofOtherTable ? 1 : 0;
            open_ = open_ && layout != Layout::Console && (!ofOtherTable || layout != found_.reports.back().layout);
            return false;
        }
        for (const std::string_view line : std::exchange(above_, {})) grid.title += lowerCase(line) + '\n';
        found_.reports.push_back(std::move(grid));
        return open_ = true;
    }

    bool takeRow(std::string_view line) {
        if (!open_ || !hasDigit(line) || line.size() > longestRow) return false;
        Grid& grid = found_.reports.back();
        const std::size_t width = grid.headings.size();
        Cells cells = grid.layout == Layout::Console ? splitAtColumns(line, starts_)
                                                     : splitAt(grid.layout, withQuotedLines(line, grid.layout));
        // A title in a spreadsheet has a row of empty cells after it.
        if (std::ssize(cells) - std::ranges::count(cells, "") < 2) return false;
        cellCount_ += width;
        if (cellCount_ > mostCells) throw UserError("has tables of more than 20 million cells");
        // nsys does not escape the quotes in a name, so one with a comma too may fall apart.
        const bool fellApart =
            grid.layout == Layout::Commas && cells.size() > width && std::ranges::count(line, '"') > 2;
        for (std::size_t i = width; fellApart && i < cells.size(); ++i) {
            if (!cells[i].empty()) cells[width - 1] += ',' + cells[i];
        }
        if (cells.size() < width && !isCutRow(cells, grid.headings)) return false;
        if (cells.size() < width) cells.clear();
        cells.resize(cells.empty() ? 0 : width);
        grid.rows.push_back(std::move(cells));
        above_.clear();
        return true;
    }

    /// A quoted cell may hold line feeds. One that is never closed is a row that was cut off.
    std::string_view withQuotedLines(std::string_view line, Layout layout) {
        constexpr std::size_t mostLines = 20;
        const auto isOpen = [](std::string_view text) { return std::ranges::count(text, '"') % 2 == 1; };
        if (layout == Layout::Bars || !isOpen(line) || line.ends_with('"')) return line;
        if (line.find(std::string{static_cast<char>(layout), '"'}) == npos && !line.starts_with('"')) return line;
        for (std::size_t last = at_ + 1; last < std::min(at_ + mostLines, lines_.size()); ++last) {
            if (lines_[last].find('"') == npos) continue;
            if (!isOpen(lines_[last])) break;
            at_ = last;
            return {line.begin(), lines_[last].end()};
        }
        return line.substr(0, line.rfind(static_cast<char>(layout), line.find('"')));
    }

    std::vector<std::string_view> lines_;
    std::size_t at_ = 0;
    std::deque<std::string_view> above_;
    std::vector<std::size_t> starts_;  ///< of a console table's columns
    bool open_ = false;                ///< whether rows belong to the last report
    std::size_t cellCount_ = 0;
    Grids found_;
};

}  // namespace

Grids gridsIn(std::string_view text, const ReadProgress& progress) {
    return GridFinder(text).find(progress);
}

}  // namespace warpglass::stats_text

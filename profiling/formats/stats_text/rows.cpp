#include "profiling/formats/stats_text/rows.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "profiling/table/csv.h"
#include "support/letters.h"

namespace warpglass::stats_text {
namespace {

bool isBlank(std::string_view cell) {
    return cell.empty() || cell == "-" || cell == "–" || lowerCase(cell) == "none" || lowerCase(cell) == "n/a";
}

/// Trimming a cell takes the padding from nsys's "   8   16    1".
std::string paddedDimensions(const std::string& cell) {
    std::uint64_t x = 0;
    std::uint64_t y = 0;
    std::uint64_t z = 0;
    return std::istringstream(cell) >> x >> y >> z ? fmt::format("{:4} {:4} {:4}", x, y, z) : cell;
}

class RowReader {
public:
    RowReader(const Grid& grid, const Kind& kind, DecimalMark mark) : grid_(grid), kind_(kind), mark_(mark) {}

    /// None if a cell makes no sense.
    std::optional<Row> read(const std::vector<std::string>& cells) {
        if (cells.empty()) return std::nullopt;
        Row row(kind_.places.size());
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (!kind_.places[i]) continue;
            const std::string& cell = cells[*kind_.places[i]];
            const Heading& heading = grid_.headings[*kind_.places[i]];
            const Column& column = kind_.model.columns[i];
            if (i + 1 == row.size()) {
                if (cell.empty()) return std::nullopt;
                row[i] = modernName(withoutFormulaGuard(cell));
            } else if (isBlank(cell)) {
                if (heading.key == "total") return std::nullopt;
            } else if (column.isText()) {
                row[i] = heading.key.ends_with("xyz") ? paddedDimensions(cell) : cell;
            } else if (row[i] = numberOf(cell, heading, column); !numberIn(row[i])) {
                return std::nullopt;
            }
        }
        return row;
    }

    bool anyRounded() const { return anyRounded_; }

private:
    Cell numberOf(const std::string& cell, const Heading& heading, const Column& column) {
        const std::optional<Quantity> quantity = quantityIn(cell, mark_);
        if (!quantity) return {};
        anyRounded_ |= quantity->rounded;
        const bool isTime = column.unit == Unit::Nanoseconds || column.unit == Unit::Instant;
        const bool isSize = column.unit == Unit::Megabytes || column.unit == Unit::MegabytesPerSecond;
        const Scale scale = isTime || isSize ? quantity->scale.value_or(scaleOf(heading, isTime)) : Scale{false};
        const double value = quantity->value * scale.factor;
        if (scale.ofTime != isTime || value > 1e18) return {};
        if (isSize || column.unit == Unit::Percent) return value;
        const bool derived =
            heading.key.ends_with("avg") || heading.key.ends_with("med") || heading.key.ends_with("dev");
        return derived ? Cell(value) : Cell(std::int64_t{std::llround(value)});
    }

    /// Older releases give a unit for the total alone, or none: then it is nanoseconds, or KiB.
    Scale scaleOf(const Heading& heading, bool isTime) const {
        const auto total = placeOf(grid_.headings, "total");
        const std::optional<Scale> scale = heading.scale || !total ? heading.scale : grid_.headings[*total].scale;
        return scale.value_or(*scaleNamed(isTime ? "ns" : "KiB"));
    }

    const Grid& grid_;
    const Kind& kind_;
    DecimalMark mark_;
    bool anyRounded_ = false;
};

std::optional<std::size_t> columnWithKey(const Table& table, std::string_view key) {
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (headingOf(table.columns[i].name).key == key) return i;
    }
    return std::nullopt;
}

/// With decimal commas nsys drops the fractions of shares and averages, and a table made by hand may lack both.
void recompute(Table& table, std::size_t total) {
    const auto totalOf = [&](const Row& row) { return numberIn(row[total]).value_or(0); };
    const auto count = columnWithKey(table, "count");
    const auto mean = columnWithKey(table, "avg");
    for (Row& row : table.rows) {
        const double times = count ? numberIn(row[*count]).value_or(0) : 0;
        const bool keepsDigits = table.columns[total].unit == Unit::Megabytes && mean && numberIn(row[*mean]);
        if (mean && times > 0 && !keepsDigits) row[*mean] = totalOf(row) / times;
    }

    const auto share = columnWithKey(table, "share");
    double sum = 0;
    for (const Row& row : table.rows) sum += totalOf(row);
    if (!share || sum == 0) return;
    const auto shareOf = [&](const Row& row) { return totalOf(row) * 100 / sum; };
    const auto printed = [&](const Row& row) { return numberIn(row[*share]); };
    const bool whole =
        std::ranges::all_of(table.rows, [&](const Row& row) { return std::fmod(printed(row).value_or(0), 1) == 0; });
    const auto agrees = [&](const Row& row) {
        return !printed(row) || std::abs(*printed(row) - shareOf(row)) <= (whole ? 1.05 : 0.25);
    };
    if (!std::ranges::all_of(table.rows, agrees)) {
        table.note = "The shares are the file's own, and show that some rows are missing.";
        return;
    }
    for (Row& row : table.rows) row[*share] = shareOf(row);
}

/// Someone's sum under the table is no row of it.
bool isSumLine(const std::vector<std::string>& cells) {
    const auto names = [](const std::string& cell) { return lowerCase(cell) == "total" || lowerCase(cell) == "sum"; };
    return std::ranges::any_of(cells, names) && std::ranges::any_of(cells, isBlank);
}

/// The same under any name: a last row with gaps, whose total is that of the rows above.
void dropSumRow(Table& table, std::size_t total) {
    if (table.rows.size() < 3 ||
        std::ranges::count(table.rows.back(), Cell()) <= std::ranges::count(table.rows.front(), Cell()))
        return;
    double sum = 0;
    for (const Row& row : table.rows) sum += numberIn(row[total]).value_or(0);
    if (std::abs(2 * numberIn(table.rows.back()[total]).value_or(0) - sum) <= 1e-4 * sum) table.rows.pop_back();
}

}  // namespace

Table tableOf(const Grid& grid, const Kind& kind, DecimalMark mark, std::uint64_t& skipped) {
    Table table = kind.model;
    RowReader reader(grid, kind, mark);
    for (const std::vector<std::string>& cells : grid.rows) {
        if (isSumLine(cells)) continue;
        if (std::optional<Row> row = reader.read(cells)) {
            table.rows.push_back(std::move(*row));
        } else if (cells.empty() ||
                   std::ranges::any_of(cells, [&](const auto& cell) { return quantityIn(cell, mark).has_value(); })) {
            ++skipped;
        }
    }
    if (const auto total = columnWithKey(table, "total")) {
        dropSumRow(table, *total);
        recompute(table, *total);
    }
    if (reader.anyRounded()) table.note = "A spreadsheet has rounded some numbers, as in 1.23E+09. " + table.note;
    table.note = trimmed(std::string(table.note));
    return table;
}

}  // namespace warpglass::stats_text

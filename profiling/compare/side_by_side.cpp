#include "profiling/compare/side_by_side.h"

#include <map>

#include <fmt/format.h>

#include "profiling/symbols/symbol.h"
#include "support/sentence_text.h"

namespace warpglass::compare {
namespace {

void addTo(Cell& sum, const Cell& more) {
    if (std::holds_alternative<std::monostate>(sum)) {
        sum = more;
    } else if (std::holds_alternative<std::int64_t>(sum) && std::holds_alternative<std::int64_t>(more)) {
        std::get<std::int64_t>(sum) += std::get<std::int64_t>(more);
    } else {
        sum = numberIn(sum).value_or(0) + numberIn(more).value_or(0);
    }
}

void addRatio(Table& joined, std::span<const ComparedTable> sides) {
    std::vector<std::size_t> totals;
    for (std::size_t i = 0; i < joined.columns.size(); ++i) {
        if (joined.columns[i].unit == Unit::Nanoseconds || joined.columns[i].unit == Unit::Megabytes)
            totals.push_back(i);
    }
    joined.columns.push_back(
        {.name = fmt::format("{} / {}", sides[0].label, sides[1].label), .label = "Left ÷ right", .unit = Unit::Ratio});
    for (Row& row : joined.rows) {
        const std::optional<double> left = numberIn(row[totals.front()]);
        const std::optional<double> right = numberIn(row[totals.back()]);
        row.push_back(left && right > 0 ? Cell(*left / *right) : Cell());
    }
}

}  // namespace

Table sideBySide(std::span<const ComparedTable> sides) {
    const Table& model = sides.front().table;
    Table joined{model.name, model.title, {model.columns.back()}};
    for (const ComparedTable& side : sides) {
        for (Column column : model.columns) {
            if (!column.additive) continue;
            column.name = fmt::format("{}: {}", side.label, column.name);
            column.group = side.label;
            column.fileOnly = column.unit == Unit::Percent && sides.size() > 2;  // for want of room
            joined.columns.push_back(column);
        }
        if (const std::string& note = side.table.note; joined.note.find(note) == std::string::npos)
            addSentence(joined.note, fmt::format("{}: {}", side.label, note));
    }

    std::map<std::string, std::size_t> rowOfName;
    const std::size_t columnsPerSide = (joined.columns.size() - 1) / sides.size();
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const Row& row : sides[side].table.rows) {
            const auto [place, isNew] =
                rowOfName.emplace(symbols::bareSymbol(std::get<std::string>(row.back())), joined.rows.size());
            if (isNew) joined.rows.emplace_back(joined.columns.size()).front() = place->first;
            std::size_t target = 1 + side * columnsPerSide;
            for (std::size_t i = 0; i < row.size(); ++i) {
                if (model.columns[i].additive) addTo(joined.rows[place->second][target++], row[i]);
            }
        }
    }
    if (sides.size() == 2) addRatio(joined, sides);
    return joined;
}

}  // namespace warpglass::compare

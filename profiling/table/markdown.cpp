#include "profiling/table/markdown.h"

#include <cctype>

#include <fmt/format.h>

#include "profiling/table/text.h"
#include "profiling/table/units.h"
#include "support/ascii.h"

namespace warpglass {
namespace {

/// Nothing is markup within a code span, whose fence must be longer than any run of backticks in it. A bar still ends
/// the cell, and a backslash before one cannot be spelled at all.
std::string codeSpan(std::string_view text) {
    if (text.empty() || text.find("\\|") != std::string_view::npos) return markdownText(text);
    std::string fence = "`";
    while (text.find(fence) != std::string_view::npos) fence += '`';
    std::string code;
    for (const char letter : printable(text)) code += letter == '|' ? "\\|" : std::string(1, letter);
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", code);
}

std::string textOf(std::string_view cell) {
    cell = trimmed(cell);
    if (cell.size() > 4 && cell.starts_with("**") && cell.ends_with("**")) cell = cell.substr(2, cell.size() - 4);
    const bool isCode = cell.starts_with('`') && cell.ends_with('`');
    if (isCode) cell = trimmed(trimmed(cell, "`"), " ");
    std::string text;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        const char next = i + 1 < cell.size() ? cell[i + 1] : ' ';
        const bool escapes =
            cell[i] == '\\' && (isCode ? next == '|' : std::ispunct(static_cast<unsigned char>(next)) != 0);
        if (const std::string_view entity = cell.substr(i, 4); !isCode && (entity == "&lt;" || entity == "&gt;")) {
            text += next == 'l' ? '<' : '>';
            i += entity.size() - 1;
        } else {
            text += cell[escapes ? ++i : i];
        }
    }
    return text;
}

}  // namespace

std::string markdownText(std::string_view text) {
    std::string safe;
    for (const char letter : printable(text)) {
        if (std::string_view("\\`*_[]<>|&~#$!@").find(letter) != std::string_view::npos) safe += '\\';
        safe += letter;
    }
    return safe;
}

std::string toMarkdown(const Table& table) {
    std::vector<std::string> lines(table.rows.empty() ? 0 : table.rows.size() + 2, "|");
    for (const std::size_t i : table.rows.empty() ? std::vector<std::size_t>() : readingOrder(table)) {
        const Column& column = table.columns[i];
        lines[0] += fmt::format(" {} |", markdownText(labelOf(column)));
        lines[1] += column.isText() ? "---|" : "--:|";
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const Cell& cell = table.rows[row][i];
            lines[row + 2] += fmt::format(" {} |", column.unit == Unit::Symbol ? codeSpan(exact(cell, column))
                                                                               : markdownText(readable(cell, column)));
        }
    }
    std::string markdown = fmt::format("### {}\n{}", markdownText(table.title), lines.empty() ? "" : "\n");
    for (const std::string& line : lines) markdown += line + '\n';
    return table.note.empty() ? markdown : fmt::format("{}\n{}\n", markdown, markdownText(table.note));
}

std::vector<std::string> markdownCells(std::string_view row) {
    row = trimmed(row);
    std::vector<std::string> cells;
    std::size_t start = row.starts_with('|') ? 1 : 0;
    for (std::size_t at = start; at < row.size(); ++at) {
        if (row[at] != '|' || row[at - 1] == '\\') continue;
        cells.push_back(textOf(row.substr(start, at - start)));
        start = at + 1;
    }
    if (start < row.size()) cells.push_back(textOf(row.substr(start)));
    return cells;
}

}  // namespace warpglass

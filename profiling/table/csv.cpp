#include "profiling/table/csv.h"

#include <csv.h>

#include "profiling/table/units.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

bool looksLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first != std::string_view::npos && text.find_first_of("=+-@\t\r") <= first;
}

std::string textField(std::string text, char separator) {
    if (looksLikeFormula(text)) text.insert(0, "'");
    if (text.find_first_of(std::string{separator, '"', '\n', '\r'}) == std::string::npos) return text;
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

}  // namespace

std::string toCsv(const Table& table, char separator) {
    std::string csv;
    const auto endField = [&](std::size_t column) { csv += column + 1 < table.columns.size() ? separator : '\n'; };
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        csv += textField(table.columns[i].name, separator);
        endField(i);
    }
    for (const Row& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const auto* text = std::get_if<std::string>(&row[i]);
            csv += text != nullptr ? textField(*text, separator) : exact(row[i], table.columns[i]);
            endField(i);
        }
    }
    return csv;
}

std::string withoutFormulaGuard(std::string_view cell) {
    return std::string(cell.starts_with('\'') && looksLikeFormula(cell.substr(1)) ? cell.substr(1) : cell);
}

std::vector<std::vector<std::string>> parseCsv(std::string_view text, char separator, Quotes quotes) {
    using Lines = std::vector<std::vector<std::string>>;
    Lines lines(1);
    const auto endField = [](void* field, std::size_t size, void* out) {
        static_cast<Lines*>(out)->back().emplace_back(std::string_view(static_cast<const char*>(field), size));
    };
    const auto endLine = [](int, void* out) { static_cast<Lines*>(out)->emplace_back(); };

    csv_parser parser{};
    csv_init(&parser, quotes == Quotes::Strict ? CSV_STRICT | CSV_STRICT_FINI : 0);
    csv_set_delim(&parser, separator);
    const bool whole = csv_parse(&parser, text.data(), text.size(), endField, endLine, &lines) == text.size() &&
                       csv_fini(&parser, endField, endLine, &lines) == 0;
    csv_free(&parser);
    if (!whole) throw UserError("Row {} of the CSV has a quote out of place", lines.size());
    lines.pop_back();
    return lines;
}

}  // namespace warpglass

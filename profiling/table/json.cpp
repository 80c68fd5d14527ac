#include "profiling/table/json.h"

#include <nlohmann/json.hpp>

namespace warpglass {
namespace {

using Json = nlohmann::ordered_json;

Json rowsOf(const Table& table) {
    Json rows = Json::array();
    for (const Row& row : table.rows) {
        Json& object = rows.emplace_back(Json::object());
        for (std::size_t i = 0; i < row.size(); ++i) {
            Json& value = object[table.columns[i].name];
            if (const auto* text = std::get_if<std::string>(&row[i])) value = *text;
            if (const auto* integer = std::get_if<std::int64_t>(&row[i])) value = *integer;
            if (const auto* real = std::get_if<double>(&row[i])) value = *real;
        }
    }
    return rows;
}

std::string printed(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string toJson(const Table& table) {
    return printed(rowsOf(table));
}

std::string toJson(std::span<const Table> tables) {
    Json object = Json::object();
    for (const Table& table : tables) object[table.name] = rowsOf(table);
    return printed(object);
}

}  // namespace warpglass

#pragma once

#include <span>
#include <string>

#include "profiling/table/table.h"

namespace warpglass {

/// An array with an object for each row. An empty cell, or one that is not finite, is null.
std::string toJson(const Table& table);

/// An object with such an array under each table's name.
std::string toJson(std::span<const Table> tables);

}  // namespace warpglass

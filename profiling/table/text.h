#pragma once

#include <string>
#include <string_view>

#include "profiling/table/table.h"

namespace warpglass {

/// Aligned columns with readable units, under the table's title.
std::string toText(const Table& table);

/// Replaces control characters, which a terminal would obey.
std::string printable(std::string_view text);

}  // namespace warpglass

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "profiling/table/table.h"

namespace warpglass {

/// Exact numbers under the columns' file names. Text that a spreadsheet would run as a formula gets an apostrophe.
/// A tab as the separator suits the clipboard.
std::string toCsv(const Table& table, char separator = ',');

/// The cells of each line. Throws UserError.
std::vector<std::vector<std::string>> parseCsv(std::string_view text);

}  // namespace warpglass

#pragma once

#include <string>
#include <string_view>

#include "profiling/table/table.h"

namespace warpglass {

/// Three significant digits, with no zeros trailing: "17.8 ms", "50 GB/s", "12.4×".
std::string readableTime(double ns);
std::string readableAmount(double amount, std::string_view unit);
std::string readableRatio(double ratio);

/// "1,000,000"
std::string readableCount(std::int64_t count);

/// "1 point", "2,000 points"
std::string counted(std::size_t count, std::string_view noun);

/// A cell for people to read. An empty one is a dash.
std::string readable(const Cell& cell, const Column& column);

/// A cell for a file: every digit, or the column's decimals with ties rounded away from zero, as nsys rounds them.
std::string exact(const Cell& cell, const Column& column);

}  // namespace warpglass

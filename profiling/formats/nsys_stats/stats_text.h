#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "profiling/formats/common/imported.h"

// What `nsys stats` and nvprof print: as CSV, as console text or as a table with bars, and what spreadsheets and
// Markdown make of those. It gives tables, and no events. Nsight Compute's output is passed on to its own reader.

namespace warpglass::formats {

inline constexpr std::string_view statsTextFormat = "nsys stats output";

/// Both throw ReadCancelled, or a UserError that continues a sentence about the text.
Imported readStatsText(const std::filesystem::path& path, const ReadProgress& progress);
Imported parseStatsText(std::string bytes, std::string_view fileName = {}, const ReadProgress& progress = {});

}  // namespace warpglass::formats

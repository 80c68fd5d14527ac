#pragma once

#include <string_view>

#include "app/cli/arguments.h"
#include "gpu/harness/catalogue.h"

// The commands that need Qt. Each throws UserError for a bad argument or file.

namespace warpglass::cli {

/// Marks an argument as the name of a shipped lesson.
inline constexpr std::string_view lessonPrefix = "lesson:";

ExitStatus openWindow(const WindowArguments& arguments, const Catalogue& catalogue);

// These need no display.

ExitStatus manageHistory(const HistoryArguments& arguments);
ExitStatus exportFiles(const ExportArguments& arguments, const Catalogue& catalogue);

}  // namespace warpglass::cli

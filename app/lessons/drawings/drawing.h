#pragma once

#include <string_view>
#include <vector>

#include "app/analysis/charts/chart_data.h"

namespace warpglass::lessons {

inline constexpr std::size_t maxDrawingFrames = 24;

/// Takes a ```drawing block with its fences, and returns a chart for each of its steps. docs/teaching.md gives the
/// syntax. `firstLine` is that of the opening fence. Throws LessonError.
std::vector<analysis::Chart> parseDrawing(std::string_view block, int firstLine);

}  // namespace warpglass::lessons

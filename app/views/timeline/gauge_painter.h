#pragma once

#include <QPainter>

#include "app/views/common/theme.h"
#include "app/views/timeline/timeline_layout.h"

namespace warpglass::views {

/// Paints the lanes that show a quantity over time, each with its label and the value at its top.
void paintGauges(QPainter& painter, const TimelineLayout& layout, const Theme& theme);

/// Hatches the times in which a lane's process was not recorded.
void paintPauses(QPainter& painter, const TimelineLayout& layout, const Theme& theme);

}  // namespace warpglass::views

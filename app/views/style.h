#pragma once

#include "app/views/theme.h"

namespace warpglass {

/// Sets the whole application's palette, font and style sheet.
void applyTheme(const Theme& theme);

}  // namespace warpglass

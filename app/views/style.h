#pragma once

#include "app/views/theme.h"

namespace warpglass {

/// Sets the whole application's palette, font and style sheet. Every widget then gets a StyleChange event.
void applyTheme(const Theme& theme);

}  // namespace warpglass

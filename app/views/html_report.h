#pragma once

#include <string>

#include "app/analysis/document.h"

namespace warpglass {

/// One page that needs no other file and no network: its pictures, its style and the script that sorts its tables are
/// all within it.
std::string htmlReport(const Document& document, bool dark);

}  // namespace warpglass

#pragma once

#include <string_view>

#include "gpu/harness/trial.h"

namespace warpglass {

/// The code behind an experiment of the catalogue. Throws UserError.
ProblemFactory problemFactory(std::string_view experiment);

}  // namespace warpglass

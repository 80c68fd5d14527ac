#pragma once

#include <string_view>
#include <vector>

#include "gpu/harness/descriptor.h"

namespace warpglass {

/// Every experiment of this build. It needs no CUDA.
const std::vector<Experiment>& catalogue();

/// Null if there is none.
const Experiment* findExperiment(std::string_view name);

/// Throws a UserError that lists the experiments.
const Experiment& experimentNamed(std::string_view name);

}  // namespace warpglass

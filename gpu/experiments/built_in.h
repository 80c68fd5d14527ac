#pragma once

#include "gpu/harness/catalogue.h"

namespace warpglass {

/// The experiments under gpu/experiments and resources/folders, with their source files embedded. It needs no CUDA.
Catalogue builtInExperiments();

/// The small experiment folder that `warpglass new` writes.
Sources starterFolder();

}  // namespace warpglass

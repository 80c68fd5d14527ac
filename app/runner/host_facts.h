#pragma once

#include "app/recording/machine.h"

namespace warpglass {

/// The processor and the memory, with no GPU yet.
Machine describeHost();

}  // namespace warpglass

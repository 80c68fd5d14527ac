#pragma once

#include "app/recording/machine.h"
#include "profiling/table/table.h"

namespace warpglass {

/// What works on a machine, and how to mend what does not.
Table checkup(const Machine& machine);

}  // namespace warpglass

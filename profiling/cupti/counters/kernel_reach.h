#pragma once

#include "profiling/cupti/calls/launch_call.h"

namespace warpglass::cupti {

/// Where a launch's arguments point, besides the memory of its own GPU and unified memory. Internal to this folder.
struct KernelReach {
    bool host = false;
    bool otherGpu = false;
};

/// Takes each aligned word of the arguments for a pointer, and asks the driver. It cannot see a pointer that is itself
/// in memory. Throws Unavailable.
KernelReach reachOf(const KernelLaunch& launch);

}  // namespace warpglass::cupti

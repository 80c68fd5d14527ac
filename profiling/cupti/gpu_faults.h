#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "profiling/trace/trace.h"

// Internal to this folder: messages about GPU work that did not finish.

namespace warpglass::cupti {

/// A kernel, copy or memset whose record has no times.
struct UntimedWork {
    Operation operation;  ///< its name is not valid
    std::string mangledName;
    Lane lane;
    std::uint32_t correlation = 0;
};

/// An error that CUDA gives for a fault on the GPU, and then for every later call.
struct GpuFault {
    std::uint32_t error = 0;
    std::string call;  ///< the first call that returned the error, if any
};

/// The runtime and the driver give these errors the same numbers.
bool isGpuFault(std::uint32_t error);

/// Returns a text such as "scale(float*) with grid 4×1×1 and block 256×1×1 on stream 7".
std::string describeLaunch(const UntimedWork& kernel);

/// A sentence with the error, and the launch that probably caused it. `unfinished` is in the order of launching.
std::string describeFault(const GpuFault& fault, std::span<const UntimedWork> unfinished);

}  // namespace warpglass::cupti

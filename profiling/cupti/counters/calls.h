#pragma once

#include <cupti_profiler_target.h>
#include <cupti_target.h>
#include <fmt/format.h>

#include "profiling/cupti/collector.h"
#include "profiling/cupti/library.h"

// Calls of CUPTI's profiling interfaces. Internal to this folder.

// Every call takes one structure, which starts with its own size.
#define PARAMETERS(Type, ...)                                       \
    Type {                                                          \
        .structSize = Type##_STRUCT_SIZE __VA_OPT__(, ) __VA_ARGS__ \
    }
#define FIND(function) find<decltype(&::function)>(#function)
#define CALL(function, Type, ...) call(FIND(function), PARAMETERS(Type, __VA_ARGS__))

namespace warpglass::cupti {

template <class Function>
Function find(const char* name) {
    if (void* const function = Library::get().findOptional(name)) return reinterpret_cast<Function>(function);
    throw Unavailable(fmt::format(
        "Hardware counters need {}, which this CUPTI does not have. Use the one from CUDA 12.6 update 2 or later",
        name));
}

/// Gives the parameters back, with their results filled in.
template <class Parameters>
Parameters call(CUptiResult (*function)(Parameters*), Parameters parameters) {
    Library::get().check(function(&parameters), Use::Counters);
    return parameters;
}

inline CUcontext currentContext() {
    CUcontext context = nullptr;
    WARPGLASS_DRIVER_FUNCTION(cuCtxGetCurrent)(&context);
    return context;
}

inline std::uint32_t currentDevice() {
    CUdevice device = 0;
    WARPGLASS_DRIVER_FUNCTION(cuCtxGetDevice)(&device);
    return static_cast<std::uint32_t>(device);
}

/// Waits for the calling thread's context. False if its work has failed.
inline bool synchronize() {
    return reinterpret_cast<CUresult (*)()>(driverFunction("cuCtxSynchronize"))() == CUDA_SUCCESS;
}

inline const char* chipName(std::uint32_t device = currentDevice()) {
    return CALL(cuptiDeviceGetChipName, CUpti_Device_GetChipName_Params, .deviceIndex = device).pChipName;
}

}  // namespace warpglass::cupti

#include "profiling/cupti/calls/launch_call.h"

#include "profiling/cupti/library.h"

namespace warpglass::cupti {
namespace {

// A call whose name ends in _ptsz takes the same arguments. Its null stream is the calling thread's.

template <class Shape>
KernelLaunch launchWith(const Shape& shape, CUfunction kernel, void** arguments, void** extra) {
    return {kernel,
            std::uint64_t{shape.gridDimX} * shape.gridDimY * shape.gridDimZ,
            std::uint64_t{shape.blockDimX} * shape.blockDimY * shape.blockDimZ,
            shape.sharedMemBytes,
            shape.hStream,
            arguments,
            extra};
}

bool isCooperative(CUpti_CallbackId function) {
    return function == CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel ||
           function == CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel_ptsz;
}

bool isExtended(CUpti_CallbackId function) {
    return function == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx ||
           function == CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz;
}

}  // namespace

std::optional<KernelLaunch> kernelLaunchOf(CUpti_CallbackId function, const CUpti_CallbackData& call) {
    if (isExtended(function)) {
        const auto& given = *static_cast<const cuLaunchKernelEx_params*>(call.functionParams);
        if (given.config == nullptr) return std::nullopt;
        return launchWith(*given.config, given.f, given.kernelParams, given.extra);
    }
    if (isCooperative(function)) {
        const auto& given = *static_cast<const cuLaunchCooperativeKernel_params*>(call.functionParams);
        return launchWith(given, given.f, given.kernelParams, nullptr);
    }
    if (function != CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel && function != CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz)
        return std::nullopt;
    const auto& given = *static_cast<const cuLaunchKernel_params*>(call.functionParams);
    return launchWith(given, given.f, given.kernelParams, given.extra);
}

CUresult launchAgain(CUpti_CallbackId function, const CUpti_CallbackData& call) {
    void* const entry = driverFunction(call.functionName);
    if (isExtended(function)) {
        const auto& given = *static_cast<const cuLaunchKernelEx_params*>(call.functionParams);
        return reinterpret_cast<decltype(&cuLaunchKernelEx)>(entry)(given.config, given.f, given.kernelParams,
                                                                    given.extra);
    }
    const auto again = [](auto launch, const auto& given, auto... last) {
        return launch(given.f, given.gridDimX, given.gridDimY, given.gridDimZ, given.blockDimX, given.blockDimY,
                      given.blockDimZ, given.sharedMemBytes, given.hStream, given.kernelParams, last...);
    };
    if (isCooperative(function)) {
        return again(reinterpret_cast<decltype(&cuLaunchCooperativeKernel)>(entry),
                     *static_cast<const cuLaunchCooperativeKernel_params*>(call.functionParams));
    }
    const auto& given = *static_cast<const cuLaunchKernel_params*>(call.functionParams);
    return again(reinterpret_cast<decltype(&cuLaunchKernel)>(entry), given, given.extra);
}

/// A launch takes either of two kinds of handle, and nothing tells which it got.
int attributeOf(CUfunction kernel, CUfunction_attribute attribute) {
    int value = 0;
    if (CUdevice device = 0; WARPGLASS_DRIVER_FUNCTION(cuFuncGetAttribute)(&value, attribute, kernel) != CUDA_SUCCESS &&
                             WARPGLASS_DRIVER_FUNCTION(cuCtxGetDevice)(&device) == CUDA_SUCCESS) {
        WARPGLASS_DRIVER_FUNCTION(cuKernelGetAttribute)(&value, attribute, reinterpret_cast<CUkernel>(kernel), device);
    }
    return value;
}

}  // namespace warpglass::cupti

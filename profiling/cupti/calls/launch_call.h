#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <cuda.h>
#include <cupti.h>

// Internal to this folder: a launch, as a callback of the driver sees it.

namespace warpglass::cupti {

inline constexpr std::array launchCalls{CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel,
                                        CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz,
                                        CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx,
                                        CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz,
                                        CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel,
                                        CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel_ptsz,
                                        CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch,
                                        CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz};

/// It points into the call's arguments, and so is valid only during the callback.
struct KernelLaunch {
    CUfunction kernel = nullptr;
    std::uint64_t blocks = 0;
    std::uint64_t threadsPerBlock = 0;
    std::uint32_t dynamicSharedBytes = 0;
    CUstream stream = nullptr;
    void** arguments = nullptr;  ///< a pointer to each; null if they are packed in `extra`
    void** extra = nullptr;
};

/// Returns none for any call but the launch of a kernel, and so for that of a graph.
std::optional<KernelLaunch> kernelLaunchOf(CUpti_CallbackId function, const CUpti_CallbackData& call);

/// Makes the same launch of a kernel again.
CUresult launchAgain(CUpti_CallbackId function, const CUpti_CallbackData& call);

/// Returns 0 if the driver does not say.
int attributeOf(CUfunction kernel, CUfunction_attribute attribute);

}  // namespace warpglass::cupti

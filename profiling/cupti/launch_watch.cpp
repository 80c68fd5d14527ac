#include "profiling/cupti/launch_watch.h"

#include <array>

#include <cupti.h>

#include "profiling/cupti/library.h"

namespace warpglass::cupti {
namespace {

constexpr std::array launchCalls{CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel,
                                 CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz,
                                 CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx,
                                 CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz,
                                 CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel,
                                 CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel_ptsz,
                                 CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch,
                                 CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz};

/// Null for a graph.
CUfunction kernelOf(CUpti_CallbackId function, const void* parameters) {
    switch (function) {
    case CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch:
    case CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz: return nullptr;
    case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx:
    case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz:
        return static_cast<const cuLaunchKernelEx_params*>(parameters)->f;
    default: return *static_cast<const CUfunction*>(parameters);  // the others take it first
    }
}

}  // namespace

LaunchWatch::LaunchWatch() {
    const Library& cupti = Library::get();
    const auto callback = [](void* watch, CUpti_CallbackDomain, CUpti_CallbackId function, const void* call) {
        static_cast<LaunchWatch*>(watch)->see(function, *static_cast<const CUpti_CallbackData*>(call));
    };
    cupti.check(cupti.cuptiSubscribe(&subscriber_, callback, this));
    for (const CUpti_CallbackId call : launchCalls)
        cupti.cuptiEnableCallback(1, subscriber_, CUPTI_CB_DOMAIN_DRIVER_API, call);
}

LaunchWatch::~LaunchWatch() {
    Library::get().cuptiUnsubscribe(subscriber_);
}

void LaunchWatch::see(CUpti_CallbackId function, const CUpti_CallbackData& call) {
    if (call.callbackSite != CUPTI_API_EXIT) return;
    if (CUfunction kernel = kernelOf(function, call.functionParams)) {
        seen_.kernels.push_back(kernel);
        names_.try_emplace(kernel, call.symbolName != nullptr ? call.symbolName : "(unnamed kernel)");
    } else {
        seen_.anyGraph = true;
    }
}

LocalBytes LaunchWatch::localBytes() const {
    LocalBytes bytesByName;
    CUdevice device = 0;
    if (names_.empty() || WARPGLASS_DRIVER_FUNCTION(cuCtxGetDevice)(&device) != CUDA_SUCCESS) return bytesByName;
    for (const auto& [kernel, name] : names_) {
        // A launch takes either of two kinds of handle, and nothing tells which it got.
        int bytes = 0;
        constexpr CUfunction_attribute local = CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES;
        if (WARPGLASS_DRIVER_FUNCTION(cuFuncGetAttribute)(&bytes, local, kernel) != CUDA_SUCCESS)
            WARPGLASS_DRIVER_FUNCTION(cuKernelGetAttribute)(&bytes, local, reinterpret_cast<CUkernel>(kernel), device);
        bytesByName[name] = static_cast<std::uint32_t>(bytes);
    }
    return bytesByName;
}

}  // namespace warpglass::cupti

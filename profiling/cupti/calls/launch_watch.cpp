#include "profiling/cupti/calls/launch_watch.h"

#include "profiling/cupti/calls/launch_call.h"
#include "profiling/cupti/library.h"

namespace warpglass::cupti {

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
    if (const std::optional<KernelLaunch> launch = kernelLaunchOf(function, call)) {
        seen_.kernels.push_back(launch->kernel);
        names_.try_emplace(launch->kernel, call.symbolName != nullptr ? call.symbolName : "(unnamed kernel)");
    } else {
        seen_.anyGraph = true;
    }
}

LocalBytes LaunchWatch::localBytes() const {
    LocalBytes bytesByName;
    CUdevice device = 0;
    if (names_.empty() || WARPGLASS_DRIVER_FUNCTION(cuCtxGetDevice)(&device) != CUDA_SUCCESS) return bytesByName;
    for (const auto& [kernel, name] : names_)
        bytesByName[name] = static_cast<std::uint32_t>(attributeOf(kernel, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES));
    return bytesByName;
}

}  // namespace warpglass::cupti

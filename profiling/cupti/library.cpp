#include "profiling/cupti/library.h"

#include <cstdlib>
#include <dlfcn.h>

#include <fmt/core.h>

#include "profiling/cupti/collector.h"

namespace warpglass::cupti {

const Library& Library::get() {
    static const Library library;
    return library;
}

void* Library::load() {
    const char* const chosen = std::getenv("WARPGLASS_CUPTI");
    // The bare name comes first, since it finds a copy that the process has already. Two copies would collide.
    void* handle = dlopen(chosen != nullptr ? chosen : WARPGLASS_CUPTI_NAME, RTLD_NOW);
    if (handle == nullptr && chosen == nullptr)
        handle = dlopen(WARPGLASS_CUPTI_FOLDER "/" WARPGLASS_CUPTI_NAME, RTLD_NOW);
    if (handle == nullptr) {
        throw Unavailable(fmt::format(
            "CUPTI cannot be loaded ({}). It comes with the CUDA Toolkit: set WARPGLASS_CUPTI to the path of {}",
            dlerror(), WARPGLASS_CUPTI_NAME));
    }
    return handle;
}

void* Library::find(const char* name) const {
    if (void* const function = dlsym(handle_, name)) return function;
    throw Unavailable(fmt::format("This CUPTI has no {}. Use the one from CUDA 12.1 or later", name));
}

void Library::check(CUptiResult result) const {
    if (result == CUPTI_SUCCESS) return;
    const char* name = "an unknown error";
    cuptiGetResultString(result, &name);
    const char* advice = "Check that the NVIDIA driver is loaded, and is as new as the CUDA Toolkit";
    if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
        advice = "Another profiler is watching: run with --no-trace under it";
    if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) advice = "This driver lets only administrators profile";
    throw Unavailable(fmt::format("CUPTI refused with {}. {}", name, advice));
}

}  // namespace warpglass::cupti

#include "profiling/cupti/library.h"

#include <cstdlib>
#include <dlfcn.h>

#include <fmt/format.h>

#include "profiling/cupti/collector.h"

namespace warpglass::cupti {

const Library& Library::get() {
    static const Library library;
    return library;
}

void* Library::load() {
    const char* const chosen = std::getenv("WARPGLASS_CUPTI");
    // A copy that the process has already, as PyTorch does, comes first, whatever its version. Two would collide.
    for (const char* name : {WARPGLASS_CUPTI_NAME, "libcupti.so.13", "libcupti.so.12"}) {
        if (void* const loaded = chosen == nullptr ? dlopen(name, RTLD_NOW | RTLD_NOLOAD) : nullptr) return loaded;
    }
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

void* driverFunction(const char* name) {
    static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (void* const function = driver != nullptr ? dlsym(driver, name) : nullptr) return function;
    throw Unavailable(fmt::format("The NVIDIA driver has no {}. Install one for CUDA 12.1 or later", name));
}

void* Library::findOptional(const char* name) const {
    return dlsym(handle_, name);
}

void* Library::find(const char* name) const {
    if (void* const function = findOptional(name)) return function;
    throw Unavailable(fmt::format("This CUPTI has no {}. Use the one from CUDA 12.1 or later", name));
}

std::string_view Library::callName(CUpti_CallbackDomain domain, CUpti_CallbackId call) const {
    const char* name = nullptr;
    return cuptiGetCallbackName(domain, call, &name) == CUPTI_SUCCESS && name != nullptr ? name : "(unknown call)";
}

std::vector<std::pair<CUpti_CallbackId, std::string_view>> Library::callsOf(CUpti_CallbackDomain domain) const {
    constexpr CUpti_CallbackId beyondLastCall = 2048;
    std::vector<std::pair<CUpti_CallbackId, std::string_view>> calls;
    for (CUpti_CallbackId call = 1; call < beyondLastCall; ++call) {
        if (const char* name = nullptr; cuptiGetCallbackName(domain, call, &name) == CUPTI_SUCCESS && name != nullptr)
            calls.emplace_back(call, name);
    }
    return calls;
}

void Library::switchOn(CUpti_ActivityAttribute flag) const {
    std::uint8_t on = 1;
    std::size_t bytes = sizeof on;
    cuptiActivitySetAttribute(flag, &bytes, &on);
}

void Library::check(CUptiResult result, Use use) const {
    if (result == CUPTI_SUCCESS) return;
    const char* name = nullptr;
    const bool named = cuptiGetResultString(result, &name) == CUPTI_SUCCESS && name != nullptr;
    throw Unavailable(explainError(result, named ? name : fmt::format("error {}", static_cast<int>(result)), use));
}

}  // namespace warpglass::cupti

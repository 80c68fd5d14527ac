#include "profiling/steps/call_role.h"

#include <algorithm>
#include <initializer_list>

namespace warpglass::steps {

CallRole roleOf(std::string_view call) {
    call.remove_prefix(std::min(call.size(), call.find_first_not_of("_abcdefghijklmnopqrstuvwxyz")));
    call = call.substr(0, call.find('_'));
    const auto startsWith = [&](std::initializer_list<std::string_view> stems) {
        return std::ranges::any_of(stems, [&](std::string_view stem) { return call.starts_with(stem); });
    };
    const bool async = call.ends_with("Async");

    if (startsWith({"LaunchHost"})) return CallRole::Other;
    if (startsWith({"Launch", "ModuleLaunch", "ExtModuleLaunch", "ExtLaunch", "GraphLaunch", "Memset"}))
        return CallRole::Launch;
    if (call.ends_with("Synchronize")) return CallRole::Wait;
    if (startsWith({"Memcpy"})) return async ? CallRole::AsyncCopy : CallRole::BlockingCopy;
    if (startsWith({"MemPrefetch"})) return CallRole::Prefetch;
    if (async) return CallRole::Other;  // a pool's allocations are cheap
    if (startsWith(
            {"Malloc", "MemAlloc", "HostAlloc", "HostMalloc", "MemHostAlloc", "HostRegister", "MemHostRegister"}))
        return CallRole::Allocate;
    if (startsWith({"Free", "MemFree", "HostFree", "HostUnregister", "MemHostUnregister"})) return CallRole::Free;
    if (startsWith({"Init", "CtxCreate", "DevicePrimaryCtxRetain", "LibraryLoad", "ModuleLoad", "Link"}))
        return CallRole::SetUp;
    return CallRole::Other;
}

}  // namespace warpglass::steps

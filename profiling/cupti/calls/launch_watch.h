#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include <cuda.h>
#include <cupti_callbacks.h>

#include "profiling/cupti/decoder.h"

// Internal to this folder.

namespace warpglass::cupti {

/// Sees which kernels the process launches, for what CUPTI's records leave out: the Range Profiler only numbers its
/// kernels, and a kernel's activity record gives 0 for its local memory. One thread at a time may launch.
class LaunchWatch {
public:
    struct Seen {
        std::vector<CUfunction> kernels;  ///< in the order of launching
        bool anyGraph = false;
    };

    /// Throws Unavailable.
    LaunchWatch();
    LaunchWatch(const LaunchWatch&) = delete;
    LaunchWatch& operator=(const LaunchWatch&) = delete;
    ~LaunchWatch();

    /// Returns the launches since the previous call.
    Seen take() { return std::exchange(seen_, {}); }

    const std::string& mangledName(CUfunction kernel) const { return names_.at(kernel); }

    /// Returns each kernel's local memory per thread. It calls the driver, so call it after tracing has ended.
    LocalBytes localBytes() const;

private:
    void see(CUpti_CallbackId function, const CUpti_CallbackData& call);

    CUpti_SubscriberHandle subscriber_ = nullptr;
    Seen seen_;
    std::map<CUfunction, std::string> names_;
};

}  // namespace warpglass::cupti

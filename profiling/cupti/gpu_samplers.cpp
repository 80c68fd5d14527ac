#include "profiling/cupti/gpu_samplers.h"

#include <algorithm>
#include <unistd.h>
#include <utility>

#include "profiling/cupti/collector.h"
#include "profiling/cupti/library.h"
#include "support/clock.h"

namespace warpglass::cupti {

void GpuSamplers::start() {
    static const auto deviceOfThread = WARPGLASS_DRIVER_FUNCTION(cuCtxGetDevice);
    CUdevice device = 0;
    if (deviceOfThread(&device) != CUDA_SUCCESS) return;
    const std::lock_guard guard(lock_);
    const auto [entry, isNew] = samplers_.try_emplace(device);
    if (!isNew) return;
    const std::int64_t startNs = nowNs();
    try {
        entry->second = std::make_shared<GpuSampler>();
    } catch (const Unavailable& error) {
        problems_.push_back(std::string("GPU metrics are missing. ") + error.what());
    }
    if (wanted_) starts_.push_back({startNs, nowNs(), static_cast<std::uint32_t>(getpid())});
}

void GpuSamplers::setWanted(bool wanted) {
    const std::lock_guard guard(lock_);
    wanted_ = wanted;
    wasWanted_ |= wanted;
}

/// Reading takes milliseconds, for which the program's threads must not wait.
void GpuSamplers::takeInto(Readings& readings, std::vector<std::string>& problems) {
    std::unique_lock guard(lock_);
    const auto samplers = samplers_;
    const bool wanted = std::exchange(wasWanted_, wanted_);
    readings.pauses = std::exchange(starts_, {});
    std::ranges::move(std::exchange(problems_, {}), std::back_inserter(problems));
    guard.unlock();
    for (const auto& [device, sampler] : samplers) {
        try {
            if (sampler && sampler->take(wanted ? &readings.samples : nullptr) && wanted)
                problems.emplace_back("Some GPU samples were lost, and the lanes are empty there");
        } catch (const Unavailable& error) {
            problems.push_back(std::string("GPU metrics end early. ") + error.what());
            const std::lock_guard again(lock_);
            samplers_[device] = nullptr;
        }
    }
}

}  // namespace warpglass::cupti

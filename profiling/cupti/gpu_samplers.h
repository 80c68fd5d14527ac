#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <cuda.h>

#include "profiling/cupti/counters/gpu_sampler.h"

// Internal to this folder.

namespace warpglass::cupti {

/// A sampler for each GPU that a process gives work to. Any thread may call it.
class GpuSamplers {
public:
    /// Starts that of the calling thread's GPU, unless it has been tried.
    void start();

    void setWanted(bool wanted);

    /// Adds the new samples, a pause for each start that held the program up, and why a GPU has no samples.
    void takeInto(Readings& readings, std::vector<std::string>& problems);

private:
    std::recursive_mutex lock_;  ///< recursive, as CUPTI's own driver calls re-enter our callback
    std::map<CUdevice, std::shared_ptr<GpuSampler>> samplers_;  ///< null where it failed
    std::vector<Pause> starts_;
    std::vector<std::string> problems_;
    bool wanted_ = true;
    bool wasWanted_ = true;  ///< at any time since the previous takeInto()
};

}  // namespace warpglass::cupti

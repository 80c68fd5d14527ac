#pragma once

#include <memory>
#include <vector>

#include "profiling/trace/readings.h"

namespace warpglass::cupti {

/// Samples a whole GPU's hardware counters every 200 µs, with CUPTI's PM sampling. Any method may throw Unavailable.
class GpuSampler {
public:
    /// Starts on the calling thread's GPU, which takes about 0.4 s.
    GpuSampler();
    ~GpuSampler();

    /// Appends the samples since the previous call, or with null only discards them. Returns whether some were lost, as
    /// happens after about 200 ms.
    bool take(std::vector<GpuSample>* samples);

private:
    class Session;
    std::unique_ptr<Session> session_;
};

}  // namespace warpglass::cupti

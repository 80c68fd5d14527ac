#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include <cuda.h>

#include "profiling/cupti/counters/instruction_record.h"

namespace warpglass::cupti {

/// CUPTI's SASS metrics on the calling thread's context. Any method may throw Unavailable. Internal to this folder.
class SassCounter {
public:
    /// Make only one for each GPU in a process: CUPTI runs out of memory when it is configured again.
    SassCounter();

    /// `run` must wait for the GPU, and its kernels must be loaded.
    std::vector<InstructionRecord> count(const std::function<void()>& run) const;

    /// Call it before a context ends. CUPTI would otherwise free that context's memory at exit, and crash.
    void release() const;

private:
    using Field = std::int64_t& (*)(lines::Execution&);

    std::uint32_t device_;
    std::map<std::uint64_t, Field> fields_;  ///< by the metrics' ids
};

}  // namespace warpglass::cupti

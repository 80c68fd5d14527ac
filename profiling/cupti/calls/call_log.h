#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include <cupti_activity.h>
#include <cupti_callbacks.h>

#include "profiling/trace/trace.h"

// Internal to this folder.

namespace warpglass::cupti {

/// Times a program's CUDA calls from their callbacks, on its own threads. It must never be destroyed.
///
/// CUPTI could record the calls itself, but then every call pays, even a muted one, and PyTorch makes about ten trivial
/// calls for each launch. A callback costs only the calls that it is enabled for.
class CallLog {
public:
    CallLog();

    /// Only calls that begin and end while it is recording are kept.
    void setRecording(bool recording);

    /// A driver call inside a runtime call is a part of that, and is kept only if it `loadsCode`. Returns whether the
    /// call has ended, and been kept.
    bool see(CUpti_CallbackDomain domain, CUpti_CallbackId function, const CUpti_CallbackData& call, bool loadsCode);

    /// Returns the calls since the previous time, and counts those that had no room. One thread at a time.
    const std::vector<CUpti_ActivityAPI>& take(Losses& losses);

private:
    std::atomic<std::int64_t> sinceNs_;  ///< in the far future while it is not recording
    std::mutex lock_;
    std::vector<CUpti_ActivityAPI> calls_;
    std::vector<CUpti_ActivityAPI> taken_;  ///< its memory is used again, which spares the program page faults
    std::uint64_t dropped_ = 0;
};

}  // namespace warpglass::cupti

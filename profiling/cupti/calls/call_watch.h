#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <set>
#include <unistd.h>
#include <vector>

#include <cuda.h>
#include <cupti_callbacks.h>

#include "profiling/cupti/calls/call_log.h"
#include "profiling/cupti/calls/memory_watch.h"
#include "profiling/cupti/gpu_samplers.h"
#include "profiling/cupti/live_collector.h"

// Internal to this folder.

namespace warpglass::cupti {

/// Receives the callbacks of CUDA calls on the program's threads, to time them and to act on a few as they happen.
/// It must never be destroyed, since the calls go on while the process exits.
class CallWatch {
public:
    /// Subscribes to CUPTI. Throws Unavailable, for example if another profiler has already subscribed.
    explicit CallWatch(LiveSettings settings);

    /// Starts listening and, unless the settings say otherwise, recording. The activities must be prepared. Throws
    /// Unavailable.
    void start();
    void setRecording(bool recording);

    CallLog& log() { return log_; }
    MemoryWatch& memory() { return memory_; }
    GpuSamplers& samplers() { return samplers_; }

    /// Returns the correlation id of a recent launch that must have a kernel's record, or 0.
    std::uint32_t witness() const { return witness_; }

    bool missesMigrations() const { return wantsMigrations_ && !followsMigrations_; }

    /// Asks the driver for a GPU fault that no call of the program has met yet. 0 if there is none.
    std::uint32_t pendingFault();

private:
    /// Why we want to hear of a call as it happens.
    enum class Interest : std::uint8_t;

    struct Function {
        Interest interest{};
        bool isLogged = false;
        bool isAlwaysHeard = false;  ///< also while nothing is recorded
    };

    static Interest interestIn(std::string_view call);
    void listen(bool recording);
    void seeCall(CUpti_CallbackDomain domain, CUpti_CallbackId id, const CUpti_CallbackData& call);
    void seeContext(CUpti_CallbackId change, CUcontext context);
    void beginMigrations();

    LiveSettings settings_;
    std::vector<Function> runtimeFunctions_;  ///< these two are by callback id, and fixed before any callback
    std::vector<Function> driverFunctions_;
    CallLog log_;
    MemoryWatch memory_;
    GpuSamplers samplers_;
    std::atomic<bool> recording_ = false;
    CUpti_SubscriberHandle subscriber_ = nullptr;
    pid_t process_ = getpid();
    std::atomic<std::uint32_t> witness_ = 0;
    std::atomic<int> openCaptures_ = 0;
    std::atomic<bool> wantsMigrations_ = false;
    std::atomic<bool> followsMigrations_ = false;
    std::atomic<bool> prefetchedSinceFree_ = false;
    std::recursive_mutex migrationLock_;  ///< recursive, as CUPTI's own driver calls re-enter our callback
    std::mutex contextLock_;
    std::set<CUcontext> contexts_;
};

}  // namespace warpglass::cupti

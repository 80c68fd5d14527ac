#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "profiling/trace/trace.h"

namespace warpglass::cupti {

/// When to begin following page migrations, which a program that has none should not pay for.
enum class Migrations : std::uint8_t { FromFirstAllocation, Always, Never };

struct LiveSettings {
    Migrations migrations = Migrations::FromFirstAllocation;
    bool samplesGpus = false;
    bool recording = true;  ///< at first
    std::function<void(bool start)>
        calledProfiler;  ///< for cudaProfilerStart and cudaProfilerStop, on the program's thread
};

/// Traces somebody else's program while it runs. It never detaches CUPTI, which would race with the program's threads.
class LiveCollector {
public:
    /// Call it once in a process, as the driver starts. Throws Unavailable.
    explicit LiveCollector(LiveSettings settings);
    ~LiveCollector();

    /// Memory is followed either way, or what is in use would be wrong afterwards. One thread at a time.
    void setRecording(bool recording);

    struct Harvest {
        std::vector<Batch> batches;
        std::vector<std::string> problems;  ///< why activity is missing
        std::string fault;                  ///< describes a GPU fault; set only by the collect() that finds it

        // What to add to the trace if this is the last collect(): the kernels that are running, and a sentence on them.
        Batch unfinished;
        std::string unfinishedNote;
    };

    /// Returns what has finished since the previous call. If the process is `ending`, unfinished work is counted as
    /// lost. One thread at a time.
    Harvest collect(bool ending);

private:
    class Session;
    std::unique_ptr<Session> session_;
};

/// A function of the CUPTI that is loaded, or null. Throws Unavailable.
void* functionNamed(const char* name);

}  // namespace warpglass::cupti

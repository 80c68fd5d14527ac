#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "profiling/trace/capture_options.h"
#include "profiling/trace/readings.h"

namespace warpglass::inject {

/// Decides when a process is recorded. Any thread may call it.
class Capture {
public:
    using Clock = std::int64_t (*)();

    Capture(CaptureOptions options, Clock clock);

    const CaptureOptions& options() const { return options_; }

    /// Numbers the recorded parts of the run from 1. It is 0 while nothing is recorded.
    std::uint64_t part() const { return part_; }

    /// The delay and the duration count from this call.
    void cudaStarts();

    /// `apply` gets the present state, and then each change, on the thread that causes it.
    void follow(std::function<void(bool recording)> apply);

    void setPaused(bool paused);

    /// `name` is "domain:text", and the last `textLength` letters are its text.
    void rangeOpens(std::string_view name, std::size_t textLength);
    void rangeCloses(std::string_view name, std::size_t textLength);

    /// Applies the delay and the duration. Returns when to call it next, at the latest.
    std::int64_t advance();

    /// Returns the pauses that have ended since the previous call.
    std::vector<Pause> takePauses();

    /// Returns why nothing has been recorded since CUDA started, or an empty string if something has.
    std::string whyNothing();

private:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    void countRange(std::string_view name, std::size_t textLength, int change);
    void update();

    const CaptureOptions options_;
    const Clock clock_;
    std::atomic<std::uint64_t> part_ = 0;

    std::recursive_mutex lock_;  ///< recursive, as `apply_` calls CUPTI, which may call back
    std::function<void(bool)> apply_;
    bool paused_;
    bool cudaStarted_ = false;
    bool recordedCuda_ = false;
    int openRanges_ = 0;
    bool sawRange_ = false;
    std::int64_t fromNs_;
    std::int64_t untilNs_ = never;
    std::uint64_t parts_ = 0;
    std::int64_t pausedAtNs_ = 0;
    std::vector<Pause> pauses_;
};

}  // namespace warpglass::inject

#pragma once

#include <atomic>
#include <functional>
#include <semaphore.h>

#include "profiling/inject/endings.h"
#include "profiling/inject/ranges.h"
#include "profiling/inject/sender.h"

namespace warpglass::inject {

/// Sends one process's activity to the worker, from a thread of its own: 25 times a second, and once more however the
/// process ends. It is never destroyed, since the program's threads may use it to the very end.
class Tracer {
public:
    /// Returns the process's tracer, which is created on first use, and again in a forked child.
    static Tracer& get();

    /// Interns a string. The copy is never freed, and stays valid in forked children.
    static const std::string* keep(std::string_view text);

    Capture& capture() { return capture_; }
    Ranges& ranges() { return ranges_; }
    Sender& sender() { return sender_; }

    /// Sends what has happened since its previous call. It runs on the tracer's thread. With `ending`, the process
    /// is about to end, so nothing may be kept for later. Calls may still follow, as after an exec that failed.
    using Source = std::function<void(Sender&, bool ending)>;

    /// Sets the source of activity. Call it once per process.
    void follow(Source source);

private:
    Tracer();
    void pump();
    std::int64_t advanceCapture();
    void sendAll(bool ending);
    static bool flushBefore(End end, std::int64_t timeoutNs);

    pid_t process_;
    std::filesystem::path pauseFlag_;
    bool userPaused_;  ///< when the tracer's thread last looked
    Capture capture_;
    Ranges ranges_{capture_};
    Sender sender_;
    Source source_;
    std::atomic<bool> hasSource_ = false;

    // Requests to flush, from threads that are about to end the process.
    std::atomic<std::uint64_t> requested_ = 0;
    std::atomic<std::uint64_t> served_ = 0;
    std::atomic<std::int64_t> lastDeadlineNs_ = 0;  ///< set once the end is certain
    std::atomic<bool> finished_ = false;
    sem_t wakeUp_{};  ///< unlike a condition variable, it may be posted from a signal handler
};

}  // namespace warpglass::inject

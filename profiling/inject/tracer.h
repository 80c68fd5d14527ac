#pragma once

#include <atomic>
#include <functional>
#include <semaphore.h>

#include "profiling/inject/ranges.h"
#include "profiling/inject/sender.h"

namespace warpglass::inject {

/// Sends one process's activity to the worker, from a thread of its own: twenty times a second, and once more however
/// the process exits. It is never destroyed, since the program's threads may use it to the very end.
class Tracer {
public:
    /// Made on first use, and anew in a forked child.
    static Tracer& get();

    /// One copy of each text, which lasts for good, in forked children too.
    static const std::string* keep(std::string_view text);

    Ranges& ranges() { return ranges_; }
    Sender& sender() { return sender_; }

    /// Sends what has happened since its previous call. It runs on the tracer's thread.
    using Source = std::function<void(Sender&, bool last)>;

    /// Once in a process.
    void follow(Source source);

private:
    Tracer();
    void pump();
    static void finish();

    pid_t process_;
    Ranges ranges_;
    Sender sender_;
    Source source_;
    std::atomic<bool> hasSource_ = false;
    std::atomic<bool> finished_ = false;
    sem_t exiting_{};  ///< unlike a condition variable, it may be posted from a signal handler
};

}  // namespace warpglass::inject

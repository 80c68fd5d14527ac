#include "profiling/inject/tracer.h"

#include <csignal>
#include <cstdlib>
#include <poll.h>
#include <pthread.h>
#include <set>
#include <thread>
#include <unistd.h>

#include "profiling/inject/exit_hook.h"
#include "support/clock.h"

namespace warpglass::inject {
namespace {

constexpr std::int64_t flushEveryNs = 50'000'000;

/// The last flush never ends if the program exits from a signal handler that interrupted CUDA or malloc.
constexpr std::int64_t exitPatienceNs = 5'000'000'000;

// Global, because the driver and NVTX call us with no context.
std::atomic<Tracer*> current = nullptr;
std::mutex forkLock;  ///< held across a fork, so that the child finds what it guards whole
std::set<std::string, std::less<>>* keptTexts = nullptr;

/// Locks, and on first use prepares for forks.
std::unique_lock<std::mutex> lockAgainstFork() {
    static std::once_flag prepared;
    std::call_once(prepared, [] {
        keptTexts = new std::set<std::string, std::less<>>;
        const auto inChild = [] {
            if (Tracer* const parents = current.exchange(nullptr)) parents->sender().abandon();
            forkLock.unlock();
        };
        pthread_atfork([] { forkLock.lock(); }, [] { forkLock.unlock(); }, inChild);
    });
    return std::unique_lock(forkLock);
}

const char* socketPath() {
    const char* const path = std::getenv(socketVariable);
    return path != nullptr ? path : "";
}

}  // namespace

Tracer& Tracer::get() {
    if (Tracer* const made = current) return *made;
    {
        const auto guard = lockAgainstFork();
        if (Tracer* const made = current) return *made;
        current = new Tracer;
    }
    // This takes the loader's lock, whose holder may be waiting for ours.
    callBeforeAnyExit(finish);
    return *current;
}

const std::string* Tracer::keep(std::string_view text) {
    const auto guard = lockAgainstFork();
    return &*keptTexts->emplace(text).first;
}

Tracer::Tracer() : process_(getpid()), sender_(socketPath()) {
    sem_init(&exiting_, 0, 0);
    // The thread inherits this mask, which leaves the program's signals to the program's threads.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    try {
        std::thread([this] { pump(); }).detach();
    } catch (const std::system_error& error) {
        sender_.send(Signal::Problem, std::string("The program has no room for the tracer's thread: ") + error.what());
        finished_ = true;
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void Tracer::follow(Source source) {
    source_ = std::move(source);
    hasSource_ = true;
    // Handlers run last to first, so the last flush now comes before those that CUPTI has just registered.
    callBeforeAnyExit(finish);
}

void Tracer::pump() {
    pthread_setname_np(pthread_self(), "warpglass");
    for (bool last = false; !last;) {
        const std::int64_t dueNs = nowNs() + flushEveryNs;
        const timespec due{dueNs / 1'000'000'000, dueNs % 1'000'000'000};
        last = sem_clockwait(&exiting_, CLOCK_MONOTONIC, &due) == 0;
        try {
            if (hasSource_) source_(sender_, last);
            sender_.send(ranges_.take(last));
            if (last) sender_.close();
        } catch (const std::exception& error) {
            sender_.send(Signal::Problem, std::string("Some activity could not be sent: ") + error.what());
        }
    }
    finished_ = true;
}

/// Calls only what a signal handler may. A child made by vfork still sees its parent's tracer.
void Tracer::finish() {
    Tracer* const tracer = current;
    if (tracer == nullptr || tracer->process_ != getpid()) return;
    sem_post(&tracer->exiting_);
    const std::int64_t deadlineNs = nowNs() + exitPatienceNs;
    while (!tracer->finished_ && nowNs() < deadlineNs) poll(nullptr, 0, 1);
    tracer->finished_ = true;
}

}  // namespace warpglass::inject

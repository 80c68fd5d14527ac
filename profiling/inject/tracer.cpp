#include "profiling/inject/tracer.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <poll.h>
#include <pthread.h>
#include <set>
#include <thread>
#include <unistd.h>

#include "profiling/inject/capture_variables.h"
#include "support/clock.h"
#include "support/job_place.h"

namespace warpglass::inject {
namespace {

/// A record can take two flushes to arrive, and SIGKILL should cost no more than a tenth of a second.
constexpr std::int64_t flushEveryNs = 40'000'000;

/// After a goodbye, this gives an exec time to happen before the stream goes on.
constexpr std::int64_t pauseAfterGoodbyeNs = 100'000'000;

/// The last flush never ends if the program crashed, or exits from a signal handler, inside CUDA or malloc.
constexpr std::int64_t exitTimeoutNs = 5'000'000'000;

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

CaptureOptions optionsOfProcess(bool paused) {
    CaptureOptions options = optionsFromVariables();
    options.paused = paused;
    return options;
}

/// The boot id is random, and the same in all containers of a node.
std::optional<std::uint32_t> thisNode() {
    try {
        return nodeKey(FileHandle::open("/proc/sys/kernel/random/boot_id", FileHandle::Access::Read).readSome());
    } catch (const std::exception&) {
        return std::nullopt;
    }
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
    flushBeforeAnyEnd(flushBefore);
    return *current;
}

const std::string* Tracer::keep(std::string_view text) {
    const auto guard = lockAgainstFork();
    return &*keptTexts->emplace(text).first;
}

Tracer::Tracer()
    : process_(getpid()),
      pauseFlag_(pauseFlagPath(socketPath())),
      userPaused_(access(pauseFlag_.c_str(), F_OK) == 0),
      capture_(optionsOfProcess(userPaused_), nowNs),
      sender_(socketPath()) {
    sem_init(&wakeUp_, 0, 0);
    if (const std::optional<JobPlace> place = jobPlace(); place && place->rankCount != 1)
        sender_.send(
            Batch{.processes = {{static_cast<std::uint32_t>(process_), place->rank, thisNode(), place->rankCount}}});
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
    flushBeforeAnyEnd(flushBefore);
}

/// Only a change of the flag counts, so that it does not undo the program's cudaProfilerStart or cudaProfilerStop.
std::int64_t Tracer::advanceCapture() {
    if (const bool paused = access(pauseFlag_.c_str(), F_OK) == 0; std::exchange(userPaused_, paused) != paused)
        capture_.setPaused(paused);
    return capture_.advance();
}

void Tracer::pump() {
    pthread_setname_np(pthread_self(), "warpglass");
    for (bool ending = false, last = false; !last;) {
        const std::int64_t dueNs =
            ending ? nowNs() + pauseAfterGoodbyeNs : std::min(advanceCapture(), nowNs() + flushEveryNs);
        const timespec due{dueNs / 1'000'000'000, dueNs % 1'000'000'000};
        const bool woken = sem_clockwait(&wakeUp_, CLOCK_MONOTONIC, &due) == 0;
        const std::uint64_t request = requested_;
        last = lastDeadlineNs_ != 0;
        if (woken && !last && request == served_) continue;  // one flush has served several requests
        ending = last || request != served_;
        sendAll(ending);
        served_ = request;
    }
    sender_.close();
    finished_ = true;
}

void Tracer::sendAll(bool ending) {
    try {
        capture_.advance();
        if (hasSource_) source_(sender_, ending);
        auto [ended, open] = ranges_.take();
        ended.readings.pauses = capture_.takePauses();
        if (!capture_.options().counters) {
            sender_.sendLatest(Signal::OpenRanges, open);
            sender_.send(ended);
        }
        if (const std::string why = ending ? capture_.whyNothing() : ""; !why.empty())
            sender_.send(Signal::Problem, why);
        sender_.drain();
        if (ending) sender_.sayGoodbye();
    } catch (const std::exception& error) {
        sender_.send(Signal::Problem, std::string("Some activity could not be sent: ") + error.what());
    }
}

/// Calls only what a signal handler may. A child made by vfork still sees its parent's tracer.
bool Tracer::flushBefore(End end, std::int64_t timeoutNs) {
    Tracer* const tracer = current;
    if (tracer == nullptr || tracer->process_ != getpid()) return true;
    const bool last = end == End::Certain;
    if (std::int64_t unset = 0; last) tracer->lastDeadlineNs_.compare_exchange_strong(unset, nowNs() + exitTimeoutNs);
    const std::uint64_t request = ++tracer->requested_;
    sem_post(&tracer->wakeUp_);

    const auto over = [&] {
        return tracer->finished_ || (last ? nowNs() >= tracer->lastDeadlineNs_ : tracer->served_ >= request);
    };
    const std::int64_t untilNs = nowNs() + std::min(timeoutNs, exitTimeoutNs);
    while (!over() && nowNs() < untilNs) poll(nullptr, 0, 1);
    return over();
}

}  // namespace warpglass::inject

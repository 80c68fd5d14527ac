#include "profiling/cupti/calls/call_log.h"

#include <limits>
#include <pthread.h>
#include <unistd.h>
#include <utility>

#include "support/clock.h"

namespace warpglass::cupti {
namespace {

constexpr std::int64_t notRecording = std::numeric_limits<std::int64_t>::max();

struct CallingThread {
    std::uint32_t id = gettid();
    std::int64_t runtimeCallSinceNs = 0;  ///< 0 outside one
};

}  // namespace

CallLog::CallLog() : sinceNs_(notRecording) {
    static CallLog* const only = this;  // the handlers take no context
    const auto unlock = [] { only->lock_.unlock(); };
    pthread_atfork([] { only->lock_.lock(); }, unlock, unlock);
}

void CallLog::setRecording(bool recording) {
    sinceNs_ = recording ? nowNs() : notRecording;
}

bool CallLog::see(CUpti_CallbackDomain domain, CUpti_CallbackId function, const CUpti_CallbackData& call,
                  bool loadsCode) {
    constexpr std::size_t maxWaiting = 2'000'000;  // so many fit one frame
    thread_local CallingThread thread;
    const std::int64_t sinceNs = sinceNs_.load(std::memory_order_relaxed);
    const bool ofRuntime = domain == CUPTI_CB_DOMAIN_RUNTIME_API;
    if (!ofRuntime && !loadsCode && thread.runtimeCallSinceNs >= sinceNs) return false;
    const std::int64_t atNs = nowNs();
    const bool entering = call.callbackSite == CUPTI_API_ENTER;
    if (ofRuntime) thread.runtimeCallSinceNs = entering ? atNs : 0;
    if (entering) *call.correlationData = atNs;
    const auto startNs = static_cast<std::int64_t>(*call.correlationData);
    if (entering || startNs < sinceNs || startNs > atNs) return false;

    const std::lock_guard guard(lock_);
    if (calls_.size() == maxWaiting) {
        ++dropped_;
        return false;
    }
    calls_.push_back({.kind = ofRuntime ? CUPTI_ACTIVITY_KIND_RUNTIME : CUPTI_ACTIVITY_KIND_DRIVER,
                      .cbid = function,
                      .start = static_cast<std::uint64_t>(startNs),
                      .end = static_cast<std::uint64_t>(atNs),
                      .threadId = thread.id,
                      .correlationId = call.correlationId,
                      .returnValue = call.functionReturnValue != nullptr
                                         ? *static_cast<const std::uint32_t*>(call.functionReturnValue)
                                         : 0});
    return true;
}

const std::vector<CUpti_ActivityAPI>& CallLog::take(Losses& losses) {
    taken_.clear();
    const std::lock_guard guard(lock_);
    taken_.swap(calls_);
    losses.dropped += std::exchange(dropped_, 0);
    return taken_;
}

}  // namespace warpglass::cupti

#include "profiling/cupti/live_collector.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <unistd.h>

#include "profiling/cupti/activity.h"
#include "profiling/cupti/decoder.h"
#include "profiling/cupti/library.h"
#include "support/clock.h"
#include "support/lookup.h"

namespace warpglass::cupti {

struct LiveCollector::Watch {
    pid_t process = getpid();
    std::atomic<std::int64_t> latestWitnessNs = 0;  ///< the start of a call that has ended, and so must have a record
    std::atomic<bool> wantsMigrations = false;
    std::atomic<bool> followsMigrations = false;
    std::atomic<bool> prefetchedSinceFree = false;
    std::recursive_mutex migrationLock;  ///< CUPTI may call the driver, and so us again
};

namespace {

using Watch = LiveCollector::Watch;

/// Why we want to hear of a call as it happens.
enum class Interest : std::uint8_t { None, EndsContext, AllocatesManaged, Prefetches, Frees, Witness };

Interest interestIn(std::string_view call) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> stems) {
        return std::ranges::any_of(stems, [&](std::string_view stem) { return call.starts_with(stem); });
    };
    if (isOneOf({"cudaDeviceReset", "cuCtxDestroy", "cuDevicePrimaryCtxReset", "cuDevicePrimaryCtxRelease"}))
        return Interest::EndsContext;
    if (isOneOf({"cudaMallocManaged", "cuMemAllocManaged"})) return Interest::AllocatesManaged;
    if (isOneOf({"cudaMemPrefetch", "cuMemPrefetch"})) return Interest::Prefetches;
    if (isOneOf({"cudaFree_", "cuMemFree_"}) || call == "cudaFree") return Interest::Frees;
    // Nearly every program makes these, and they are slow enough for a callback not to matter.
    if (isOneOf({"cudaDeviceSynchronize", "cudaStreamSynchronize", "cudaMemcpy_"})) return Interest::Witness;
    return Interest::None;
}

void beginMigrations(Watch& watch) {
    if (watch.followsMigrations) return;
    const std::lock_guard guard(watch.migrationLock);
    watch.wantsMigrations = true;
    if (!watch.followsMigrations) watch.followsMigrations = followMigrations();
}

void CUPTIAPI onCallback(void* context, CUpti_CallbackDomain domain, CUpti_CallbackId, const void* data) noexcept {
    Watch& watch = *static_cast<Watch*>(context);
    if (domain == CUPTI_CB_DOMAIN_RESOURCE) return beginMigrations(watch);
    const auto& call = *static_cast<const CUpti_CallbackData*>(data);
    const bool entering = call.callbackSite == CUPTI_API_ENTER;
    const Interest interest = interestIn(call.functionName);
    if (interest == Interest::Witness && call.correlationData != nullptr) {
        if (entering) *call.correlationData = nowNs();
        if (!entering) watch.latestWitnessNs = static_cast<std::int64_t>(*call.correlationData);
    }
    if (!entering) return;
    if (interest == Interest::AllocatesManaged) beginMigrations(watch);
    if (interest == Interest::Prefetches) watch.prefetchedSinceFree = watch.followsMigrations.load();
    // CUPTI loses the prefetches that it has not fetched from the driver when their memory is freed.
    const bool losesPrefetches = interest == Interest::Frees && watch.prefetchedSinceFree.exchange(false);
    // A flush hangs in a forked child, which has none of CUPTI's threads.
    if ((interest == Interest::EndsContext || losesPrefetches) && getpid() == watch.process)
        Library::get().cuptiActivityFlushAll(0);
}

/// Calls are found by name, since their numbers grow with every release, and the CUPTI at hand may be newer than ours.
void chooseCalls(CUpti_SubscriberHandle subscriber, Migrations migrations) {
    constexpr CUpti_CallbackId beyondLastCall = 2048;
    const Library& cupti = Library::get();
    for (const CUpti_CallbackDomain domain : {CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_CB_DOMAIN_DRIVER_API}) {
        for (CUpti_CallbackId call = 1; call < beyondLastCall; ++call) {
            const std::string_view name = cupti.callName(domain, call);
            // The driver asks for the kernel's name in every launch, and that record costs 7% of it.
            if (contains(ignoredCalls, name) || name == "cuKernelGetName") cupti.mute(domain, call);
            const Interest interest = interestIn(name);
            if (interest == Interest::AllocatesManaged && migrations == Migrations::Never) continue;
            if (interest != Interest::None) cupti.cuptiEnableCallback(1, subscriber, domain, call);
        }
    }
    if (migrations == Migrations::Always)
        cupti.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_CONTEXT_CREATED);
}

}  // namespace

LiveCollector::LiveCollector(Migrations migrations) {
    const Library& cupti = Library::get();
    // Subscribing comes first: it is how CUPTI tells of another profiler.
    CUpti_SubscriberHandle subscriber = nullptr;
    auto watch = std::make_unique<Watch>();
    cupti.check(cupti.cuptiSubscribe(&subscriber, onCallback, watch.get()));
    watch_ = watch.release();
    setBufferBytes(smallestBufferBytes);
    prepareActivities();
    cupti.check(enableActivities());
    chooseCalls(subscriber, migrations);
}

LiveCollector::Harvest LiveCollector::collect(bool last) {
    const std::int64_t witnessNs = watch_->latestWitnessNs;
    const CUptiResult flushed = Library::get().cuptiActivityFlushAll(last ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
    std::vector<Buffer> buffers = takeFilledBuffers();

    // So many buffers of the largest size still fit one frame.
    constexpr std::size_t buffersPerBatch = 64;
    Harvest harvest;
    for (std::size_t first = 0; first == 0 || first < buffers.size(); first += buffersPerBatch) {
        BatchBuilder batch;
        decodeBuffers(std::span(buffers).subspan(first, std::min(buffersPerBatch, buffers.size() - first)), batch);
        if (first == 0 && (last || !buffers.empty())) countDropped(batch.losses());
        for (const Event& event : harvest.batches.emplace_back(batch.take()).events)
            latestEndNs_ = std::max(latestEndNs_, event.endNs);
    }

    std::size_t deliveredBytes = 0;
    for (const Buffer& buffer : buffers) deliveredBytes += buffer.usedBytes;
    setBufferBytes(nextBufferBytes(bufferBytes(), deliveredBytes));
    for (Buffer& buffer : buffers) recycle(std::move(buffer));

    // A client that registers its own buffers gets no error, and neither do we. The records just stop coming.
    if (last && (latestEndNs_ < witnessNs || flushed == CUPTI_ERROR_INVALID_OPERATION)) {
        harvest.problems.emplace_back(
            "Another profiler in the program, such as torch.profiler, took CUPTI's records, so the activity from then "
            "on is missing. Switch that one off");
    }
    if (last && watch_->wantsMigrations && !watch_->followsMigrations)
        harvest.problems.emplace_back("CUPTI cannot follow unified memory here, so page migrations are missing");
    return harvest;
}

}  // namespace warpglass::cupti

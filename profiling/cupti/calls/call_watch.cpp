#include "profiling/cupti/calls/call_watch.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>

#include <cupti.h>

#include "profiling/cupti/activity.h"
#include "profiling/cupti/gpu_faults.h"
#include "profiling/cupti/library.h"
#include "support/clock.h"
#include "support/find_by_name.h"

namespace warpglass::cupti {
namespace {

std::uint32_t faultOf(const std::set<CUcontext>& contexts) {
    for (CUcontext context : contexts) {
        // It reports a fault as a synchronisation would, but does not wait for the GPU.
        std::size_t unused = 0;
        WARPGLASS_DRIVER_FUNCTION(cuCtxSetCurrent)(context);
        const CUresult result = WARPGLASS_DRIVER_FUNCTION(cuCtxGetLimit)(&unused, CU_LIMIT_STACK_SIZE);
        if (isGpuFault(result)) return result;
    }
    return 0;
}

}  // namespace

enum class CallWatch::Interest : std::uint8_t {
    None,
    LoadsCode,
    LaunchesKernel,
    GivesOtherWork,
    // These matter even while nothing is recorded.
    EndsContext,
    AllocatesManaged,
    Prefetches,
    Frees,
    BeginsCapture,
    EndsCapture,
    Profiler,
};

CallWatch::Interest CallWatch::interestIn(std::string_view call) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> stems) {
        return std::ranges::any_of(stems, [&](std::string_view stem) { return call.starts_with(stem); });
    };
    if (isOneOf({"cuLibraryLoad", "cuModuleLoad"})) return Interest::LoadsCode;
    if (isOneOf({"cudaLaunchKernel", "__cudaLaunchKernel", "cuLaunchKernel"})) return Interest::LaunchesKernel;
    if (isOneOf({"cuLaunch", "cuGraphLaunch", "cuMemcpy", "cuMemset"})) return Interest::GivesOtherWork;
    if (isOneOf({"cudaDeviceReset", "cuCtxDestroy", "cuDevicePrimaryCtxReset", "cuDevicePrimaryCtxRelease"}))
        return Interest::EndsContext;
    if (isOneOf({"cudaMallocManaged", "cuMemAllocManaged"})) return Interest::AllocatesManaged;
    if (isOneOf({"cudaMemPrefetch", "cuMemPrefetch"})) return Interest::Prefetches;
    if (isOneOf({"cudaFree_", "cuMemFree_"}) || call == "cudaFree") return Interest::Frees;
    if (call.starts_with("cuStreamBeginCapture")) return Interest::BeginsCapture;
    if (call.starts_with("cuStreamEndCapture")) return Interest::EndsCapture;
    return call == "cuProfilerStart" || call == "cuProfilerStop" ? Interest::Profiler : Interest::None;
}

CallWatch::CallWatch(LiveSettings settings) : settings_(std::move(settings)) {
    const auto callback = [](void* self, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) noexcept {
        CallWatch& watch = *static_cast<CallWatch*>(self);
        if (domain == CUPTI_CB_DOMAIN_RESOURCE) {
            watch.seeContext(id, static_cast<const CUpti_ResourceData*>(data)->context);
        } else if (domain == CUPTI_CB_DOMAIN_RUNTIME_API || domain == CUPTI_CB_DOMAIN_DRIVER_API) {
            watch.seeCall(domain, id, *static_cast<const CUpti_CallbackData*>(data));
        }
    };
    Library::get().check(Library::get().cuptiSubscribe(&subscriber_, callback, this));
}

void CallWatch::start() {
    const Library& cupti = Library::get();
    std::vector<std::pair<CUpti_CallbackDomain, CUpti_CallbackId>> alwaysHeard;
    for (const auto& [domain, functions] : {std::pair(CUPTI_CB_DOMAIN_RUNTIME_API, &runtimeFunctions_),
                                            {CUPTI_CB_DOMAIN_DRIVER_API, &driverFunctions_}}) {
        for (const auto& [call, name] : cupti.callsOf(domain)) {
            Interest interest = interestIn(name);
            if (interest == Interest::AllocatesManaged && settings_.migrations == Migrations::Never)
                interest = Interest::None;
            functions->resize(call + 1);
            functions->back() = {
                interest,
                !contains(ignoredCalls, name) && (!name.starts_with("__") || interest == Interest::LaunchesKernel),
                interest >= Interest::EndsContext};
            if (functions->back().isAlwaysHeard) alwaysHeard.emplace_back(domain, call);
        }
    }
    for (const auto& [domain, call] : alwaysHeard) cupti.cuptiEnableCallback(1, subscriber_, domain, call);
    for (const auto change : {CUPTI_CBID_RESOURCE_CONTEXT_CREATED, CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING})
        cupti.cuptiEnableCallback(1, subscriber_, CUPTI_CB_DOMAIN_RESOURCE, change);
    if (settings_.recording) cupti.check(enableActivities(gpuActivities));
    samplers_.setWanted(false);
    setRecording(settings_.recording);
}

void CallWatch::listen(bool recording) {
    for (const auto& [domain, functions] : {std::pair(CUPTI_CB_DOMAIN_RUNTIME_API, &runtimeFunctions_),
                                            {CUPTI_CB_DOMAIN_DRIVER_API, &driverFunctions_}}) {
        for (CUpti_CallbackId call = 0; call < functions->size(); ++call) {
            if (const Function& function = (*functions)[call]; function.isLogged && !function.isAlwaysHeard)
                Library::get().cuptiEnableCallback(recording ? 1 : 0, subscriber_, domain, call);
        }
    }
}

/// Calls are logged only while the GPU's work is recorded, so each logged launch has its kernel.
void CallWatch::setRecording(bool recording) {
    const Library& cupti = Library::get();
    const std::lock_guard guard(migrationLock_);
    if (recording_.exchange(recording) == recording) return;
    if (recording) enableActivities(gpuActivities);
    log_.setRecording(recording);
    listen(recording);
    if (!recording) disableActivities(gpuActivities);
    if (followsMigrations_)
        (recording ? cupti.cuptiActivityEnable
                   : cupti.cuptiActivityDisable)(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER);
    samplers_.setWanted(recording);
}

void CallWatch::beginMigrations() {
    if (followsMigrations_) return;
    const std::lock_guard guard(migrationLock_);
    wantsMigrations_ = true;
    if (!followsMigrations_) followsMigrations_ = followMigrations();
    if (!recording_) Library::get().cuptiActivityDisable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER);
}

void CallWatch::seeContext(CUpti_CallbackId change, CUcontext context) {
    const bool created = change == CUPTI_CBID_RESOURCE_CONTEXT_CREATED;
    if (created && settings_.migrations == Migrations::Always) beginMigrations();
    if (std::uint32_t id = 0; !created && Library::get().cuptiGetContextId(context, &id) == CUPTI_SUCCESS)
        memory_.endContext(id, nowNs());
    const std::lock_guard guard(contextLock_);
    if (created) contexts_.insert(context);
    if (change == CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING) contexts_.erase(context);
}

void CallWatch::seeCall(CUpti_CallbackDomain domain, CUpti_CallbackId id, const CUpti_CallbackData& call) {
    const Interest interest =
        (domain == CUPTI_CB_DOMAIN_RUNTIME_API ? runtimeFunctions_ : driverFunctions_)[id].interest;
    const bool logged = log_.see(domain, id, call, interest == Interest::LoadsCode);
    if (interest == Interest::None) return;
    if (call.callbackSite == CUPTI_API_EXIT) {
        const bool succeeded = *static_cast<const int*>(call.functionReturnValue) == 0;
        if (interest == Interest::LaunchesKernel && logged && succeeded && openCaptures_ == 0)
            witness_.store(call.correlationId, std::memory_order_relaxed);
        if (interest == Interest::BeginsCapture && succeeded) ++openCaptures_;
        if (interest == Interest::EndsCapture && openCaptures_ > 0) --openCaptures_;
        if (interest == Interest::Profiler) settings_.calledProfiler(id == CUPTI_DRIVER_TRACE_CBID_cuProfilerStart);
        return;
    }
    const bool givesWork = interest == Interest::LaunchesKernel || interest == Interest::GivesOtherWork;
    if (givesWork && settings_.samplesGpus && domain == CUPTI_CB_DOMAIN_DRIVER_API) samplers_.start();
    if (interest == Interest::AllocatesManaged) beginMigrations();
    if (interest == Interest::Prefetches) prefetchedSinceFree_ = followsMigrations_.load();
    // CUPTI loses the prefetches that it has not fetched from the driver when their memory is freed.
    const bool losesPrefetches = interest == Interest::Frees && prefetchedSinceFree_.exchange(false);
    // A flush hangs in a forked child, which has none of CUPTI's threads.
    if ((interest == Interest::EndsContext || losesPrefetches) && getpid() == process_)
        Library::get().cuptiActivityFlushAll(0);
}

/// On a thread of its own, since the driver may keep it waiting for a thread that waits for a hung kernel.
std::uint32_t CallWatch::pendingFault() {
    std::unique_lock guard(contextLock_);
    std::packaged_task<std::uint32_t()> ask([contexts = contexts_] { return faultOf(contexts); });
    guard.unlock();
    try {
        std::future<std::uint32_t> answer = ask.get_future();
        std::thread(std::move(ask)).detach();
        return answer.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready ? answer.get() : 0;
    } catch (const std::runtime_error&) {
        return 0;  // the records in hand matter more
    }
}

}  // namespace warpglass::cupti

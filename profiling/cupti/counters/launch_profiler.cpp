#include "profiling/cupti/counters/launch_profiler.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <set>
#include <unistd.h>

#include "profiling/cupti/counters/calls.h"
#include "profiling/cupti/counters/checkpoint.h"
#include "profiling/cupti/counters/instruction_profiler.h"
#include "profiling/cupti/counters/kernel_reach.h"
#include "profiling/cupti/counters/range_profiler.h"
#include "profiling/trace/counter_names.h"
#include "support/demangle.h"

namespace warpglass::cupti {
namespace {

/// Counts this thread's nested calls, among them those that profiling makes.
thread_local int callDepth = 0;

/// A replay restores the GPU's memory, which would undo what these do on another thread.
bool touchesMemory(std::string_view call) {
    return std::ranges::any_of(std::array{"cuMem", "cuLaunch", "cuGraphLaunch", "cuStreamWrite", "cuStreamBatchMemOp",
                                          "cuStreamBeginCapture", "cuStreamEndCapture"},
                               [&](const char* stem) { return call.starts_with(stem); });
}

CountedLaunch shapeOf(const std::string& kernel, const KernelLaunch& launch) {
    constexpr int leastRegisters = 16;  // a launch takes so many, as a trace and Nsight Compute say too
    int multiprocessors = 0;
    WARPGLASS_DRIVER_FUNCTION(cuDeviceGetAttribute)(&multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
                                                    static_cast<CUdevice>(currentDevice()));
    return {kernel,
            {{metric::blocks, launch.blocks},
             {metric::threadsPerBlock, launch.threadsPerBlock},
             {metric::registers, std::max(attributeOf(launch.kernel, CU_FUNC_ATTRIBUTE_NUM_REGS), leastRegisters)},
             {metric::sharedBytes,
              attributeOf(launch.kernel, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) + launch.dynamicSharedBytes},
             {metric::localBytes, attributeOf(launch.kernel, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)},
             {metric::multiprocessors, multiprocessors}}};
}

class LaunchProfiler {
public:
    LaunchProfiler(std::vector<std::string> metrics, LaunchClient& client);

private:
    void enter(CUpti_CallbackId function, const CUpti_CallbackData& call);
    void leave(const CUpti_CallbackData& call);
    void consider(CUpti_CallbackId function, const CUpti_CallbackData& call, const KernelLaunch& launch,
                  std::unique_lock<std::mutex>& guard);
    std::optional<Obstacle> makeRoom(std::unique_lock<std::mutex>& guard);
    void profileLines(CUpti_CallbackId function, const CUpti_CallbackData& call, const std::string& kernel);
    void prepareSampling();
    void endContext(CUcontext context);
    void fail(const std::string& kernel, const std::exception& error);

    std::vector<std::string> metricNames_;
    LaunchClient& client_;
    CUpti_SubscriberHandle subscriber_ = nullptr;
    InstructionProfiler instructions_;
    pid_t process_ = getpid();

    std::mutex lock_;  ///< guards all that follows
    std::condition_variable changed_;
    int callsUnderWay_ = 0;
    bool exclusive_ = false;  ///< a replay is under way or about to begin, and other threads' calls wait
    int openCaptures_ = 0;
    bool canSample_ = true;
    bool refused_ = false;                                         ///< the counters cannot be read at all
    std::map<std::string, std::string, std::less<>> kernelNames_;  ///< by mangled name
    std::set<std::string> hasHadLines_;
    std::set<CUstream> talkingStreams_;  ///< whose kernels may be waiting for the host
    std::map<std::uint32_t, std::shared_ptr<const MetricSet>> metricsByDevice_;
    std::optional<RangeProfiler> replay_;
    CountedLaunch replayed_;
};

LaunchProfiler::LaunchProfiler(std::vector<std::string> metrics, LaunchClient& client)
    : metricNames_(std::move(metrics)), client_(client) {
    const auto callback = [](void* self, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) noexcept {
        LaunchProfiler& profiler = *static_cast<LaunchProfiler*>(self);
        if (getpid() != profiler.process_) return;
        if (domain == CUPTI_CB_DOMAIN_RESOURCE) {
            if (id == CUPTI_CBID_RESOURCE_MODULE_LOADED) return profiler.instructions_.addModule(data);
            return profiler.endContext(static_cast<const CUpti_ResourceData*>(data)->context);
        }
        const auto& call = *static_cast<const CUpti_CallbackData*>(data);
        if (call.callbackSite == CUPTI_API_ENTER) {
            if (++callDepth == 1) profiler.enter(id, call);
        } else if (callDepth > 0) {
            if (callDepth == 1) profiler.leave(call);
            --callDepth;
        }
    };
    const Library& cupti = Library::get();
    cupti.check(cupti.cuptiSubscribe(&subscriber_, callback, this), Use::Counters);
    for (const auto change : {CUPTI_CBID_RESOURCE_MODULE_LOADED, CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING})
        cupti.cuptiEnableCallback(1, subscriber_, CUPTI_CB_DOMAIN_RESOURCE, change);
    for (const auto& [call, name] : cupti.callsOf(CUPTI_CB_DOMAIN_DRIVER_API)) {
        if (touchesMemory(name) || name == "cuProfilerStart" || name == "cuProfilerStop")
            cupti.cuptiEnableCallback(1, subscriber_, CUPTI_CB_DOMAIN_DRIVER_API, call);
    }
}

void LaunchProfiler::enter(CUpti_CallbackId function, const CUpti_CallbackData& call) {
    std::unique_lock guard(lock_);
    changed_.wait(guard, [&] { return !exclusive_; });
    const std::string_view name = call.functionName;
    if (name.starts_with("cuProfiler")) client_.calledProfiler(name == "cuProfilerStart");
    if (name.starts_with("cuGraphLaunch")) client_.launchedGraph();
    if (const std::optional<KernelLaunch> launch = kernelLaunchOf(function, call);
        launch && call.symbolName != nullptr && !refused_)
        consider(function, call, *launch, guard);
    ++callsUnderWay_;
    exclusive_ = replay_.has_value();
    changed_.notify_all();
}

void LaunchProfiler::consider(CUpti_CallbackId function, const CUpti_CallbackData& call, const KernelLaunch& launch,
                              std::unique_lock<std::mutex>& guard) {
    auto known = kernelNames_.find(std::string_view(call.symbolName));
    if (known == kernelNames_.end()) known = kernelNames_.emplace(call.symbolName, demangled(call.symbolName)).first;
    const std::string& kernel = known->second;
    const bool wanted = client_.wants(kernel);
    if (openCaptures_ == 0) prepareSampling();
    try {
        const KernelReach reach = reachOf(launch);
        if (reach.host && openCaptures_ == 0) talkingStreams_.insert(launch.stream);
        if (!wanted) return;
        const bool communicates =
            reach.otherGpu || kernel.starts_with("nccl") || kernel.find("nvshmem") != std::string::npos;
        const std::optional<Obstacle> obstacle = openCaptures_ > 0 ? Obstacle::InGraph
                                                 : communicates    ? Obstacle::UsesOtherGpu
                                                 : reach.host      ? Obstacle::UsesHostMemory
                                                                   : makeRoom(guard);
        if (obstacle) return client_.leftAlone(kernel, *obstacle);
        std::shared_ptr<const MetricSet>& metrics = metricsByDevice_[currentDevice()];
        if (!metrics) {
            instructions_.stopSampling(currentContext());
            metrics = metricsOfThisGpu(metricNames_);
            prepareSampling();
        }
        replayed_ = shapeOf(kernel, launch);  // asking for its attributes also loads the kernel
        if (hasHadLines_.insert(kernel).second) profileLines(function, call, kernel);
        instructions_.stopSampling(currentContext());
        replay_.emplace(metrics).beginKernelReplay();
    } catch (const std::exception& error) {
        refused_ = std::ranges::none_of(metricsByDevice_, [](const auto& entry) { return entry.second != nullptr; });
        fail(kernel, error);
    }
}

/// Waits until nothing else uses the GPU, unless that might never be.
std::optional<Obstacle> LaunchProfiler::makeRoom(std::unique_lock<std::mutex>& guard) {
    exclusive_ = true;
    if (!changed_.wait_for(guard, std::chrono::seconds(1), [&] { return callsUnderWay_ == 0; }) || openCaptures_ > 0)
        return Obstacle::OtherWorkRuns;
    const auto query = WARPGLASS_DRIVER_FUNCTION(cuStreamQuery);
    std::erase_if(talkingStreams_, [&](CUstream stream) { return query(stream) != CUDA_ERROR_NOT_READY; });
    if (!talkingStreams_.empty()) return Obstacle::OtherWorkRuns;
    return synchronize() ? std::nullopt : std::optional(Obstacle::Failed);
}

/// Runs the launch a few times before the program's own, from a checkpoint that it then returns to.
void LaunchProfiler::profileLines(CUpti_CallbackId function, const CUpti_CallbackData& call,
                                  const std::string& kernel) {
    const InstructionProfiler::Code code = instructions_.codeOf(call.symbolName);
    if (!code.hasLines) return;
    if (code.prints)
        return client_.problem(
            "Lines are not profiled in a file that calls printf, since its kernels would print again");
    std::optional<Checkpoint> checkpoint;
    std::vector<lines::InstructionProfile> found;
    try {
        checkpoint.emplace();
        const Region region{[&] { checkpoint->restore(); }, [] {},
                            [&] {
                                if (launchAgain(function, call) != CUDA_SUCCESS || !synchronize())
                                    throw Unavailable("The launch failed");
                            }};
        found = instructions_.sample(region);
        std::ranges::move(instructions_.count(region), std::back_inserter(found));
    } catch (const Unavailable& error) {
        if (found.empty()) client_.problem(fmt::format("Lines could not be profiled. {}", error.what()));
    }
    try {
        if (checkpoint) checkpoint->restore();
    } catch (const Unavailable& error) {
        throw Unavailable(fmt::format(
            "The GPU's memory could not be restored, so the program's results may be wrong. {}", error.what()));
    }
    std::erase_if(found, [&](const lines::InstructionProfile& instruction) { return instruction.kernel != kernel; });
    if (!found.empty()) client_.profiledLines(found);
}

void LaunchProfiler::leave(const CUpti_CallbackData& call) {
    const std::lock_guard guard(lock_);
    const bool succeeded = *static_cast<const CUresult*>(call.functionReturnValue) == CUDA_SUCCESS;
    const std::string_view name = call.functionName;
    if (name.starts_with("cuStreamBeginCapture") && succeeded) ++openCaptures_;
    if (name.starts_with("cuStreamEndCapture")) openCaptures_ = std::max(openCaptures_ - 1, 0);
    if (replay_) {
        try {
            replayed_.values.merge(replay_->endKernelReplay());
            succeeded ? client_.counted(replayed_) : client_.leftAlone(replayed_.kernel, Obstacle::Failed);
        } catch (const std::exception& error) {
            fail(replayed_.kernel, error);
        }
        replay_.reset();
        prepareSampling();
        exclusive_ = false;
    }
    --callsUnderWay_;
    changed_.notify_all();
}

/// Sampling stays on between replays, since any launch may load a kernel. A failure is reported if a kernel has lines.
void LaunchProfiler::prepareSampling() {
    try {
        if (canSample_) instructions_.prepareSampling();
    } catch (const Unavailable&) {
        canSample_ = false;
    }
}

void LaunchProfiler::endContext(CUcontext context) {
    if (callDepth > 0) return;  // one that profiling made for itself
    ++callDepth;
    {
        const std::lock_guard guard(lock_);
        talkingStreams_.clear();
        instructions_.endContext(context);
    }
    --callDepth;
}

void LaunchProfiler::fail(const std::string& kernel, const std::exception& error) {
    replay_.reset();
    client_.problem(error.what());
    client_.leftAlone(kernel, Obstacle::Failed);
}

}  // namespace

void profileLaunches(std::vector<std::string> metrics, LaunchClient& client) {
    // Never destroyed, since the calls go on while the process exits.
    [[maybe_unused]] static const LaunchProfiler* const only = new LaunchProfiler(std::move(metrics), client);
}

}  // namespace warpglass::cupti

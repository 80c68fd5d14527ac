// The CUDA driver loads the library that CUDA_INJECTION64_PATH names, and calls InitializeInjection as it starts.

#include <cstdlib>
#include <memory>

#include <cupti_callbacks.h>

#include "profiling/cupti/live_collector.h"
#include "profiling/inject/capture_variables.h"
#include "profiling/inject/launch_choice.h"
#include "profiling/inject/redirect.h"
#include "profiling/inject/tracer.h"

namespace warpglass::inject {
namespace {

cupti::Migrations chosenMigrations() {
    const char* const word = std::getenv("WARPGLASS_MIGRATIONS");
    if (word == nullptr) return cupti::Migrations::FromFirstAllocation;
    if (word == std::string_view("always")) return cupti::Migrations::Always;
    if (word == std::string_view("never")) return cupti::Migrations::Never;
    throw std::runtime_error("WARPGLASS_MIGRATIONS must be 'always' or 'never', or not be set");
}

// CUPTI refuses a second subscriber, and tells only that one. The arguments are pointers, which we only pass on.
template <class... Pointer>
CUptiResult subscribeSecond(const char* function, Pointer... arguments) {
    Tracer::get().sender().send(
        Signal::Problem,
        "The program's own profiler, such as torch.profiler, gets no GPU activity: a process has one CUPTI client, and "
        "Warpglass came first. To use that profiler, run the program without Warpglass");
    return reinterpret_cast<CUptiResult (*)(Pointer...)>(cupti::functionNamed(function))(arguments...);
}

void watchForSecondClient() {
    redirectCalls({{"cuptiSubscribe", +[](CUpti_SubscriberHandle* handle, CUpti_CallbackFunc callback, void* context) {
                        return subscribeSecond("cuptiSubscribe", handle, callback, context);
                    }}});
    if (cupti::functionNamed("cuptiSubscribe_v2") == nullptr) return;
    redirectCalls({{"cuptiSubscribe_v2",
                    +[](CUpti_SubscriberHandle* handle, CUpti_CallbackFunc callback, void* context, void* options) {
                        return subscribeSecond("cuptiSubscribe_v2", handle, callback, context, options);
                    }}});
}

void send(Sender& sender, const cupti::LiveCollector::Harvest& harvest) {
    // These come first, so that a stream which is cut short never has a kernel both finished and running.
    sender.sendLatest(Signal::UnfinishedWork, harvest.unfinished);
    sender.sendLatest(Signal::UnfinishedNote, harvest.unfinishedNote);
    for (const Batch& batch : harvest.batches) sender.send(batch);
    if (!harvest.fault.empty()) sender.send(Signal::GpuFault, harvest.fault);
    for (const std::string& problem : harvest.problems) sender.send(Signal::Problem, problem);
}

void traceActivity(Tracer& tracer) {
    Capture& capture = tracer.capture();
    const auto calledProfiler = [&tracer, &capture, isFirst = std::make_shared<std::atomic<bool>>(true)](bool start) {
        if (isFirst->exchange(false) && start && capture.part() == 1)
            tracer.sender().send(Signal::Problem,
                                 "The program called cudaProfilerStart while it was being recorded. To record only "
                                 "from there, start it paused (--paused)");
        capture.setPaused(!start);
    };
    const auto collector = std::make_shared<cupti::LiveCollector>(
        cupti::LiveSettings{chosenMigrations(), capture.options().gpuMetrics, capture.part() != 0, calledProfiler});
    capture.follow([collector](bool recording) { collector->setRecording(recording); });
    tracer.follow([collector](Sender& sender, bool ending) { send(sender, collector->collect(ending)); });
}

void countLaunches(Tracer& tracer) {
    std::vector<std::string> metrics;
    const char* const names = std::getenv(metricsVariable);
    for (std::string_view rest = names != nullptr ? names : ""; rest.find(' ') != std::string_view::npos;
         rest.remove_prefix(rest.find(' ') + 1))
        metrics.emplace_back(rest.substr(0, rest.find(' ')));
    const auto choice = std::make_shared<LaunchChoice>(tracer.capture(), tracer.sender());
    cupti::profileLaunches(std::move(metrics), *choice);
    tracer.follow([choice](Sender& sender, bool ending) {
        for (const std::string& sentence : ending ? choice->shortcomings() : std::vector<std::string>())
            sender.send(Signal::Problem, sentence);
    });
}

void traceCuda() {
    Tracer& tracer = Tracer::get();
    if (!tracer.sender().connected()) return;
    tracer.sender().send(Signal::CudaStarted);
    tracer.capture().cudaStarts();
    try {
        tracer.capture().options().counters ? countLaunches(tracer) : traceActivity(tracer);
        watchForSecondClient();
    } catch (const std::runtime_error& error) {
        tracer.sender().send(Signal::Problem, error.what());
    }
}

}  // namespace
}  // namespace warpglass::inject

/// Always reports success: a program that cannot be traced must still run.
extern "C" int InitializeInjection() {  // NOLINT(readability-identifier-naming): the driver's name for it
    static std::atomic_flag called;
    if (!called.test_and_set()) warpglass::inject::traceCuda();
    return 1;
}

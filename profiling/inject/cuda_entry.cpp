// The CUDA driver loads the library that CUDA_INJECTION64_PATH names, and calls InitializeInjection as it starts.

#include <cstdlib>

#include "profiling/cupti/live_collector.h"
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

void traceCuda() {
    Tracer& tracer = Tracer::get();
    if (!tracer.sender().connected()) return;
    tracer.sender().send(Signal::CudaStarted);
    try {
        tracer.follow([collector = cupti::LiveCollector(chosenMigrations())](Sender& sender, bool last) mutable {
            const auto [batches, problems] = collector.collect(last);
            for (const Batch& batch : batches) sender.send(batch);
            for (const std::string& problem : problems) sender.send(Signal::Problem, problem);
        });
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

// Takes the place of the rest of this folder with a toolkit that has no Range Profiler.

#include "profiling/cupti/collector.h"
#include "profiling/cupti/counters/counters.h"
#include "profiling/cupti/counters/gpu_sampler.h"
#include "profiling/cupti/counters/launch_profiler.h"
#include "profiling/cupti/counters/line_profiler.h"

namespace warpglass::cupti {

namespace {

[[noreturn]] void refuse() {
    throw Unavailable(
        "Hardware counters need CUPTI's Range Profiler, and Warpglass was built with a toolkit that has none. Install "
        "CUDA 12.6 update 2 or later, and build again");
}

}  // namespace

class Counters::Session {};
class GpuSampler::Session {};
class LineProfiler::Session {};

Counters::Counters(const std::vector<std::string>& /*metrics*/) {
    refuse();
}

Counters::~Counters() = default;

std::vector<RegionCounts> Counters::count(std::span<const Region> /*regions*/, std::size_t /*maxLaunches*/) {
    return {};
}

GpuSampler::GpuSampler() {
    refuse();
}

GpuSampler::~GpuSampler() = default;

bool GpuSampler::take(std::vector<GpuSample>* /*samples*/) {
    return false;
}

void profileLaunches(std::vector<std::string> /*metrics*/,
                     LaunchClient& /*client*/) {  // NOLINT(performance-unnecessary-value-param): as declared
    refuse();
}

LineProfiler::LineProfiler() {
    refuse();
}

LineProfiler::~LineProfiler() = default;

std::vector<lines::InstructionProfile> LineProfiler::sample(const Region& /*region*/) {
    return {};
}

std::vector<lines::InstructionProfile> LineProfiler::count(const Region& /*region*/) {
    return {};
}

}  // namespace warpglass::cupti

#include "profiling/cupti/counters/counters.h"

#include <algorithm>

#include "profiling/cupti/calls/launch_watch.h"
#include "profiling/cupti/counters/range_profiler.h"
#include "support/demangle.h"

namespace warpglass::cupti {

class Counters::Session {
public:
    explicit Session(const std::vector<std::string>& metrics) : profiler_(metricsOfThisGpu(metrics)) {}

    /// Runs the region once, to learn its kernels. That also loads them.
    RegionCounts survey(const Region& region, std::size_t maxLaunches) {
        region.rewind();
        watch_.take();
        region.prepareCache();
        region.run();
        const auto [kernels, anyGraph] = watch_.take();
        if (anyGraph) return {.inGraph = true};
        RegionCounts counts{.partial = kernels.size() > maxLaunches};
        for (CUfunction kernel : std::span(kernels).first(std::min(kernels.size(), maxLaunches)))
            counts.launches.push_back({demangled(watch_.mangledName(kernel))});
        return counts;
    }

    /// Fills in the values of the chosen regions. The profiler counts launches until it is full, so only the last may
    /// be partial.
    void fill(std::span<const Region> regions, std::span<RegionCounts> counts, const std::vector<std::size_t>& chosen) {
        std::vector<CountedLaunch*> launches;
        for (const std::size_t i : chosen) {
            for (CountedLaunch& launch : counts[i].launches) launches.push_back(&launch);
        }
        if (launches.empty()) return;
        const auto rewind = [&] {
            for (const std::size_t i : chosen) regions[i].rewind();
        };
        const auto run = [&] {
            for (const std::size_t i : chosen) {
                regions[i].prepareCache();
                regions[i].run();
            }
        };
        auto values = profiler_.replay({.rewind = rewind, .run = run}, launches.size());
        for (std::size_t i = 0; i < launches.size(); ++i) launches[i]->values = std::move(values[i]);
    }

private:
    RangeProfiler profiler_;
    LaunchWatch watch_;
};

Counters::Counters(const std::vector<std::string>& metrics) : session_(std::make_unique<Session>(metrics)) {}

Counters::~Counters() = default;

std::vector<RegionCounts> Counters::count(std::span<const Region> regions, std::size_t maxLaunches) {
    std::vector<RegionCounts> counts;
    std::vector<std::size_t> whole;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        const RegionCounts& found = counts.emplace_back(session_->survey(regions[i], maxLaunches));
        if (found.partial) {
            session_->fill(regions, counts, {i});
        } else if (!found.launches.empty()) {
            whole.push_back(i);
        }
    }
    session_->fill(regions, counts, whole);
    return counts;
}

}  // namespace warpglass::cupti

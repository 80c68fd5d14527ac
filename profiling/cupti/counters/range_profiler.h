#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>

#include "profiling/cupti/counters/counters.h"

// Internal to this folder.

namespace warpglass::cupti {

/// Some metrics, scheduled for one kind of chip. It needs no GPU. Any method may throw Unavailable.
class MetricSet {
public:
    /// `availability` is the driver's list of what may be counted, or null for all that the chip has. Metrics that
    /// are not there are left out, as DRAM's are on a Jetson, unless none is left.
    MetricSet(std::vector<std::string> names, const char* chip, const std::uint8_t* availability,
              CUpti_ProfilerType type = CUPTI_PROFILER_TYPE_RANGE_PROFILER);
    MetricSet(const MetricSet&) = delete;
    MetricSet& operator=(const MetricSet&) = delete;

    const std::vector<std::uint8_t>& schedule() const { return schedule_; }
    std::vector<const char*> names() const;

    /// The metrics of one launch, from the raw counts.
    std::map<std::string, double> evaluate(const std::vector<std::uint8_t>& counts, std::size_t launch) const;

private:
    void configure(const char* chip, const std::uint8_t* availability);

    std::vector<std::string> names_;
    CUpti_ProfilerType type_;
    std::shared_ptr<CUpti_Profiler_Host_Object> host_;
    std::vector<std::uint8_t> schedule_;
};

/// Schedules the metrics for the Range Profiler on the calling thread's GPU. Throws Unavailable.
std::shared_ptr<const MetricSet> metricsOfThisGpu(const std::vector<std::string>& names);

/// CUPTI's Range Profiler on the calling thread's context, with a range for each launch. Any method may throw
/// Unavailable.
class RangeProfiler {
public:
    explicit RangeProfiler(std::shared_ptr<const MetricSet> metrics);

    /// Runs the region until every metric has been counted for its first `launches` launches.
    std::vector<std::map<std::string, double>> replay(const Region& region, std::size_t launches);

    /// Between these two, CUPTI itself repeats the one kernel that is launched, and restores its memory each time.
    void beginKernelReplay();
    std::map<std::string, double> endKernelReplay();

private:
    void configure(std::size_t launches, CUpti_ProfilerReplayMode mode);

    std::shared_ptr<const MetricSet> metrics_;
    std::vector<std::uint8_t> counts_;
    std::shared_ptr<CUpti_RangeProfiler_Object> profiler_;
};

}  // namespace warpglass::cupti

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// Nsight Compute's pages and sets each hold other metrics, from which the same figures follow.

namespace warpglass::formats::ncu {

/// One launch's metrics by name, in base units and with times in nanoseconds.
using Counters = std::map<std::string, double>;

/// The parts of a figure, which the details page gives under labels or in its advice.
namespace part {
inline constexpr auto dramRate = "dram__bytes.sum.per_second";
inline constexpr auto staticShared = "launch__shared_mem_per_block_static";
inline constexpr auto dynamicShared = "launch__shared_mem_per_block_dynamic";
inline constexpr auto sectors = "memory_l2_theoretical_sectors_global";
inline constexpr auto idealSectors = "memory_l2_theoretical_sectors_global_ideal";
inline constexpr auto wavefronts = "memory_l1_wavefronts_shared";
inline constexpr auto idealWavefronts = "memory_l1_wavefronts_shared_ideal";
}  // namespace part

/// Whether figuresFrom() has a use for the metric. A raw page has thousands of others.
bool isUseful(std::string_view metricName);

/// Returns the metrics to count of a program's launch, for all the figures but those of its shape. A GPU has only
/// some of them.
std::vector<std::string> metricsToCount();

/// Returns those of the figures in counter_names.h that the metrics hold, or that follow from them.
Counters figuresFrom(const Counters& metrics);

}  // namespace warpglass::formats::ncu

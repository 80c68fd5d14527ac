#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "profiling/timeline/draw_blocks.h"

namespace warpglass::timeline {

/// When each GPU was busy: running any kernel, graph, copy or memset. A moment counts once, however many streams work
/// in it, and is assigned to the first of their categories in EventCategory's order. So a copy counts only while no
/// kernel runs, and the parts add up.
struct GpuUtilisation {
    struct Part {
        std::vector<double> busyNs;  ///< in each bin
        double totalNs = 0;
    };

    struct Device {
        std::map<EventCategory, Part> parts;  ///< only the categories that occur

        double busyNs() const;
    };

    double durationNs = 0;
    double binNs = 1;
    std::map<std::uint32_t, Device> devices;  ///< by number; only those with work in the trace

    // Counts over all devices
    std::size_t kernels = 0;
    std::size_t wholeGraphs = 0;
    std::size_t memoryOperations = 0;

    double pausedNs = 0;  ///< of the duration; the least of any process

    /// Returns the share of the recorded time in which the device was busy.
    double busyShare(const Device& device) const;
};

/// Work that crosses an end of the span is cut there.
GpuUtilisation utilisationOf(const Trace& trace, TimeSpan span, std::size_t bins);

}  // namespace warpglass::timeline

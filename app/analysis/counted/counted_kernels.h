#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/analysis/hardware/kernel_profile.h"
#include "app/analysis/hardware/roofline_limit.h"
#include "app/analysis/lines/margin.h"

// A program's kernels as their counters alone describe them, whichever tool read those. Every time here is of a launch
// that was replayed.

namespace warpglass::analysis {

/// Goes with every table and chart that has such a time.
inline constexpr const char* replayedNote =
    "Times are of replayed launches, each alone on the GPU, and are not those of a normal run.";

struct CountedKernel {
    KernelProfile profile;
    std::vector<double> durationsNs;  ///< of each launch; empty if they were not read
    double durationStepNs = 0;        ///< the most that those were rounded to
    bool shapesDiffer = false;        ///< between its launches

    /// For the mean launch, from what it did and the GPU's peak rates. It has no arithmetic unless `flops` has a value.
    std::optional<RooflineLimit> limit;
    std::optional<double> flops;  ///< of the mean launch, on the units that bound it most
    std::optional<double> dramBytes;

    bool imported = false;
    Margin margin;  ///< its note says why, if it has no file

    std::optional<double> meanNs() const;

    /// Whether both its operations and its bytes were counted, so that `limit` is a roofline's.
    bool hasRoofline() const { return limit && flops; }
};

struct CountedKernels {
    std::vector<CountedKernel> kernels;  ///< never empty; the one with the most time first
    std::size_t launches = 0;
    double totalNs = 0;
    ProgramLines lines;
};

/// The recording must have countedLaunches(), whose values have the names of counter_names.h.
CountedKernels countedKernels(const Recording& recording);

/// Says what the counters lack for a roofline, and how to get that. Empty if the kernel has one.
std::string whyNoRoofline(const CountedKernel& kernel);

/// "1 launch", "2,000 launches"
std::string countedLaunches(std::size_t count);

}  // namespace warpglass::analysis

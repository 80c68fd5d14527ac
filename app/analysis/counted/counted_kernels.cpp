#include "app/analysis/counted/counted_kernels.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "profiling/table/units.h"
#include "profiling/trace/counter_names.h"

namespace warpglass::analysis {
namespace {

/// Tensor cores that are less busy than this only served the odd instruction.
constexpr double tensorPercentInUse = 1;

std::optional<double> figureOf(const CountedLaunch& launch, const char* name) {
    const auto found = launch.values.find(name);
    return found == launch.values.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t wholeFigure(const CountedLaunch& launch, const char* name) {
    return static_cast<std::uint32_t>(std::clamp(std::round(figureOf(launch, name).value_or(0)), 0.0, 4e9));
}

std::optional<Occupancy> countedOccupancy(const CountedLaunch& launch) {
    using Limiter = Occupancy::Limiter;
    const std::optional<double> percent = figureOf(launch, metric::theoreticalOccupancy);
    const std::int64_t warps = wholeFigure(launch, metric::residentWarps);
    const std::int64_t threads = wholeFigure(launch, metric::threadsPerBlock);
    if (!(percent >= 0.5 && percent <= 100) || warps == 0 || threads == 0 || threads > 1024) return std::nullopt;
    std::vector<BlockLimit> limits;
    for (const auto& [name, limiter] : {std::pair(metric::blocksByWarps, Limiter::BlockSize),
                                        {metric::blocksByCount, Limiter::BlockCount},
                                        {metric::blocksByRegisters, Limiter::Registers},
                                        {metric::blocksByShared, Limiter::SharedMemory},
                                        {metric::blocksByBarriers, Limiter::Barriers}}) {
        if (figureOf(launch, name)) {
            limits.emplace_back(wholeFigure(launch, name), limiter);
        } else if (limiter != Limiter::Barriers) {
            return std::nullopt;
        }
    }
    return occupancyWithin(limits, (threads + 31) / 32, std::llround(100 * static_cast<double>(warps) / *percent));
}

void describeLaunch(KernelProfile& profile, const CountedLaunch& launch, const Machine& machine) {
    if (figureOf(launch, metric::localBytes)) profile.localBytes = wholeFigure(launch, metric::localBytes);
    profile.occupancy = countedOccupancy(launch);
    profile.registersKnown = figureOf(launch, metric::registers).has_value();
    profile.sharedKnown = figureOf(launch, metric::sharedBytes).has_value();
    if (!figureOf(launch, metric::blocks) || !figureOf(launch, metric::threadsPerBlock)) return;
    profile.launch = Operation{.kind = EventKind::Kernel,
                               .grid = {wholeFigure(launch, metric::blocks), 1, 1},
                               .block = {wholeFigure(launch, metric::threadsPerBlock), 1, 1},
                               .registersPerThread = wholeFigure(launch, metric::registers),
                               .sharedBytes = wholeFigure(launch, metric::sharedBytes)};
    const auto gpu = std::ranges::find(machine.gpus, static_cast<int>(wholeFigure(launch, metric::multiprocessors)),
                                       &GpuModel::multiprocessors);
    if (!profile.occupancy && gpu != machine.gpus.end()) profile.occupancy = occupancyOf(*profile.launch, *gpu);
}

std::optional<double> perLaunch(const KernelProfile& profile, const std::string& sum) {
    const std::optional<double> total = profile.counter(sum);
    return total ? std::optional(*total / profile.launches) : std::nullopt;
}

/// Sets the limit's arithmetic to that of the units which the kernel keeps busiest, and returns their operations.
std::optional<double> addArithmetic(RooflineLimit& limit, const KernelProfile& profile) {
    std::vector<std::string> allUnits{metric::fp32, metric::fp64, metric::fp16};
    for (const auto& [units, type] : metric::tensorUnits) allUnits.emplace_back(units);
    RooflineLimit busiest = limit;
    std::optional<double> flops;
    bool onTensorCores = false;
    for (const std::string& units : allUnits) {
        const std::optional<double> done = perLaunch(profile, metric::flopsOn(units));
        const double peak = profile.counter(metric::peakOf(units)).value_or(0);
        if (!done || peak < 1) continue;
        flops = flops.value_or(0);
        const double ns = 1e9 * *done / peak;
        onTensorCores |= units.ends_with("tensor") && ns > 0;
        // The compiler loads constants with an FP16 multiply-add, also in a kernel that has no arithmetic.
        if (ns <= busiest.arithmeticNs || (units == metric::fp16 && ns < 0.01 * limit.measuredNs)) continue;
        flops = done;
        busiest.units = units;
        busiest.flopsPerSecond = peak;
        busiest.arithmeticNs = ns;
    }
    // The tensor cores' pipe also runs some plain FP16 multiply-adds, which are counted as those.
    const bool tensorCounted = profile.counter(metric::flopsOn(metric::tensorUnits.front().first)).has_value();
    if (profile.counter(metric::tensorUse) >= (tensorCounted ? 25 : tensorPercentInUse) && !onTensorCores)
        return std::nullopt;
    limit = busiest;
    return flops;
}

void addLimit(CountedKernel& kernel) {
    const KernelProfile& profile = kernel.profile;
    kernel.dramBytes = perLaunch(profile, metric::dramBytes);
    if (!(kernel.meanNs() >= 1)) return;
    RooflineLimit limit{.bytesPerSecond = profile.counter(metric::dramPeak).value_or(0),
                        .measuredNs = *kernel.meanNs()};
    const bool counted = kernel.dramBytes && limit.bytesPerSecond >= 1;
    const std::optional<double> dramPercent = profile.counter(metric::dramUse);
    if (!counted && !dramPercent) return;
    limit.memoryNs = counted ? 1e9 * *kernel.dramBytes / limit.bytesPerSecond : limit.measuredNs * *dramPercent / 100;
    if (counted) kernel.flops = addArithmetic(limit, profile);
    kernel.limit = limit;
}

CountedKernel kernelOf(const std::vector<const CountedLaunch*>& launches, const Machine& machine) {
    CountedKernel kernel{profileOf(launches)};
    KernelProfile& profile = kernel.profile;
    profile.launches = static_cast<double>(launches.size());
    const CountedLaunch* longest = launches.front();
    for (const CountedLaunch* launch : launches) {
        // A sum over some of the launches would pass for that of all.
        std::erase_if(profile.counters, [&](const auto& counter) {
            return counter.first.ends_with(".sum") && !launch->values.contains(counter.first);
        });
        if (const std::optional<double> ns = figureOf(*launch, metric::durationNs)) kernel.durationsNs.push_back(*ns);
        kernel.durationStepNs = std::max(kernel.durationStepNs, figureOf(*launch, metric::durationStepNs).value_or(0));
        for (const char* const size : {metric::blocks, metric::threadsPerBlock})
            kernel.shapesDiffer |= figureOf(*launch, size) != figureOf(*longest, size);
        if (figureOf(*launch, metric::durationNs) > figureOf(*longest, metric::durationNs)) longest = launch;
    }
    if (kernel.durationsNs.size() < launches.size()) kernel.durationsNs.clear();
    profile.totalNs = std::accumulate(kernel.durationsNs.begin(), kernel.durationsNs.end(), 0.0);
    describeLaunch(profile, *longest, machine);
    addLimit(kernel);
    return kernel;
}

Margin marginOfKernel(const CountedKernel& kernel, const ProgramLines& all) {
    if (kernel.imported)
        return {.note = "Lines are not read from Nsight Compute's files. For them, use warpglass profile --counters."};
    const auto own = std::ranges::find(all.kernels, kernel.profile.name, &lines::KernelLines::kernel);
    if (own == all.kernels.end()) return {.note = "To see which line is slow, build this kernel with nvcc -lineinfo."};
    if (!hasSourceLines(*own)) return {.note = "This kernel has no line outside the headers of libraries."};
    if (own->samples == 0) return {.note = "This kernel gave no samples. It may be too short."};
    return marginOf({&*own, 1}, own->warpInstructions == 0 ? "Waste was not counted." : "");
}

}  // namespace

std::optional<double> CountedKernel::meanNs() const {
    return durationsNs.empty() ? std::nullopt : std::optional(profile.totalNs / profile.launches);
}

CountedKernels countedKernels(const Recording& recording) {
    std::map<std::string, std::vector<const CountedLaunch*>> byName;
    for (const CountedLaunch& launch : *recording.countedLaunches()) byName[launch.kernel].push_back(&launch);
    CountedKernels all{.launches = recording.countedLaunches()->size()};
    if (recording.programLines() != nullptr) all.lines = *recording.programLines();
    for (const auto& [name, same] : byName) {
        CountedKernel& kernel = all.kernels.emplace_back(kernelOf(same, recording.programHeader().machine));
        kernel.imported = recording.isImported();
        kernel.margin = marginOfKernel(kernel, all.lines);
        all.totalNs += kernel.profile.totalNs;
    }
    std::ranges::stable_sort(all.kernels, std::greater(),
                             [](const CountedKernel& kernel) { return kernel.profile.totalNs; });
    return all;
}

std::string whyNoRoofline(const CountedKernel& kernel) {
    if (kernel.hasRoofline()) return "";
    if (const std::optional<double> tensor = kernel.profile.counter(metric::tensorUse);
        tensor >= tensorPercentInUse && kernel.profile.counter(metric::flopsOn(metric::fp32))) {
        return fmt::format(
            "There is no roofline: the tensor cores were {} busy, and their operations were not counted.",
            readableShare(*tensor / 100));
    }
    if (!kernel.imported) return "There is no roofline, since this GPU does not count all that it needs.";
    return "There is no roofline, since this file lacks counts or peaks that it needs. Profile with "
           "ncu --set full, and open the report or its --page raw.";
}

std::string countedLaunches(std::size_t count) {
    return readableCount(static_cast<std::int64_t>(count)) + (count == 1 ? " launch" : " launches");
}

}  // namespace warpglass::analysis

#include "app/analysis/hardware/kernel_profile.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/hardware/roofline_limit.h"
#include "gpu/harness/pass_names.h"
#include "profiling/trace/counter_names.h"
#include "support/shell.h"

namespace warpglass::analysis {
namespace {

using KernelsByName = std::map<std::string, KernelProfile>;

void forEachEvent(const Trace& trace, const std::function<void(const Batch&, const Event&, const Operation&)>& visit) {
    for (const auto& batch : trace.loaded()) {
        for (const Event& event : batch->events) visit(*batch, event, (*batch)[event.operation]);
    }
}

/// The range that the bench puts around the timed region, in the last pass, which finds everything loaded.
std::optional<Event> lastComputeRange(const Trace& trace) {
    std::optional<Event> last;
    forEachEvent(trace, [&](const Batch& batch, const Event& event, const Operation& operation) {
        if (operation.kind == EventKind::Range && batch[operation.name] == regionRange &&
            (!last || event.endNs >= last->endNs))
            last = event;
    });
    return last;
}

void addTraced(const RecordedPoint& point, RegionProfile& region, KernelsByName& kernels) {
    const std::optional<Event> range = lastComputeRange(point.trace);
    if (!range) return;
    // An upload may still be running when the region begins, so work belongs to it by the call that asked for it.
    const auto startsInside = [&](const Event& event) {
        return event.startNs >= range->startNs && event.startNs <= range->endNs;
    };
    std::set<std::uint32_t> calls;
    forEachEvent(point.trace, [&](const Batch&, const Event& event, const Operation& operation) {
        if (operation.kind == EventKind::ApiCall && startsInside(event)) calls.insert(event.correlation);
    });

    std::map<std::string, double> longestNs;
    forEachEvent(point.trace, [&](const Batch& batch, const Event& event, const Operation& operation) {
        if (event.correlation == 0 ? !startsInside(event) : !calls.contains(event.correlation)) return;
        const auto ns = static_cast<double>(event.durationNs());
        if (operation.kind == EventKind::Copy && operation.copyKind != CopyKind::DeviceToDevice) {
            region.copyNs += ns;
            region.copiedBytes += static_cast<double>(operation.bytes);
            region.migrates |= operation.copyKind >= CopyKind::UnifiedHostToDevice;
        }
        if (operation.kind != EventKind::Kernel) return;
        const std::string& name = batch[operation.name];
        KernelProfile& kernel = kernels[name];
        ++kernel.launches;
        kernel.totalNs += ns;
        ++region.launches;
        region.kernelNs += ns;
        if (ns < longestNs[name]) return;
        longestNs[name] = ns;
        kernel.launch = operation;
    });
}

void addCounted(const PointCounters& counters, KernelsByName& kernels) {
    std::map<std::string, std::vector<const CountedLaunch*>> byName;
    for (const CountedLaunch& launch : counters.launches) byName[launch.kernel].push_back(&launch);
    for (const auto& [name, launches] : byName) {
        KernelProfile counted = profileOf(launches);
        kernels[name].countedLaunches = counted.countedLaunches;
        kernels[name].counters = std::move(counted.counters);
    }
}

}  // namespace

std::optional<double> KernelProfile::counter(const std::string& metric) const {
    const auto found = counters.find(metric);
    return found == counters.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> KernelProfile::bankConflicts() const {
    if (const std::optional<double> byInstruction = counter(metric::excessWavefronts)) return byInstruction;
    const std::optional<double> loads = counter(metric::loadConflicts);
    return loads ? std::optional(*loads + counter(metric::storeConflicts).value_or(0)) : std::nullopt;
}

KernelProfile profileOf(std::span<const CountedLaunch* const> launches) {
    KernelProfile kernel{.name = launches.front()->kernel, .countedLaunches = std::ssize(launches)};
    std::map<std::string, double> weights;
    for (const CountedLaunch* launch : launches) {
        const auto duration = launch->values.find(metric::durationNs);
        const double weight = duration != launch->values.end() && duration->second > 1 ? duration->second : 1;
        for (const auto& [metric, value] : launch->values) {
            if (!(value >= 0 && value < 1e18)) continue;
            double& merged = kernel.counters[metric];
            double& soFar = weights[metric];
            soFar += weight;
            merged += metric.ends_with(".sum") ? value : (value - merged) * (weight / soFar);
        }
    }
    return kernel;
}

RegionProfile regionProfile(const RecordedPoint& point) {
    RegionProfile region;
    KernelsByName kernels;
    addTraced(point, region, kernels);
    if (point.counters) addCounted(*point.counters, kernels);

    // Local memory is known in the recordings that describe a multiprocessor, unless a graph hid the launch.
    const GpuModel* const gpu = gpuOf(point);
    for (auto& [name, kernel] : kernels) {
        kernel.name = name;
        if (kernel.launch && gpu != nullptr) kernel.occupancy = occupancyOf(*kernel.launch, *gpu);
        if (kernel.occupancy && (!kernel.launch->inGraph || kernel.launch->localBytesPerThread > 0))
            kernel.localBytes = kernel.launch->localBytesPerThread;
        region.kernels.push_back(std::move(kernel));
    }
    std::ranges::stable_sort(region.kernels, std::greater(), [](const KernelProfile& kernel) {
        return std::pair(kernel.totalNs, kernel.counter(metric::durationNs).value_or(0));
    });
    return region;
}

Table occupancyTable(std::span<const KernelProfile> kernels) {
    Table table{"occupancy",
                "Occupancy",
                {{"kernel", "Kernel", Unit::Symbol},
                 {"blocks", "Blocks", Unit::Count},
                 {"threads_per_block", "Threads", Unit::Count},
                 {"registers_per_thread", "Registers", Unit::Count},
                 {"shared_bytes_per_block", "Shared bytes", Unit::Count},
                 {"local_bytes_per_thread", "Spilled bytes", Unit::Count},
                 {"blocks_per_multiprocessor", "Blocks at once", Unit::Count},
                 {"theoretical_occupancy_percent", "Occupancy", Unit::Percent},
                 {"limited_by", "Limited by"}}};
    for (const KernelProfile& kernel : kernels) {
        if (!kernel.launch) continue;
        const Operation& launch = *kernel.launch;
        Row& row =
            table.rows.emplace_back(Row{kernel.name, volumeOf(launch.grid), volumeOf(launch.block),
                                        kernel.registersKnown ? Cell(std::int64_t{launch.registersPerThread}) : Cell(),
                                        kernel.sharedKnown ? Cell(std::int64_t{launch.sharedBytes}) : Cell(),
                                        kernel.localBytes ? Cell(std::int64_t{*kernel.localBytes}) : Cell()});
        if (const auto& fit = kernel.occupancy)
            row.insert(row.end(), {fit->blocks, 100 * fit->share(), std::string(nameOf(fit->limiter))});
        row.resize(table.columns.size());
    }
    return table;
}

Table occupancyTable(const RecordedPoint& point) {
    const std::vector<KernelProfile> kernels = regionProfile(point).kernels;
    Table table = occupancyTable(kernels);
    if (std::ranges::any_of(kernels, [](const KernelProfile& kernel) { return kernel.launch && !kernel.occupancy; }))
        table.note = "This recording does not describe its GPU's multiprocessors. Run the experiment again.";
    if (table.rows.empty()) table.note = "No kernel was traced in this point's timed region.";
    return table;
}

Table countersTable(std::span<const KernelProfile> kernels) {
    const std::vector<std::pair<const char*, Column>> shown{
        {metric::durationNs, {"duration_ns", "Time", Unit::Nanoseconds}},
        {metric::occupancy, {"achieved_occupancy_percent", "Occupancy", Unit::Percent}},
        {metric::computeUse, {"compute_percent", "Compute use", Unit::Percent}},
        {metric::memoryUse, {"memory_percent", "Memory use", Unit::Percent}},
        {metric::dramUse, {"dram_percent", "DRAM use", Unit::Percent}},
        {metric::dramBytes, {"dram_bytes", "DRAM bytes", Unit::Count}},
        {metric::loadSectors, {"load_sectors_per_request", "Sectors per load", Unit::Number}},
        {metric::storeSectors, {"store_sectors_per_request", "Sectors per store", Unit::Number}},
        {metric::loadConflicts, {"load_bank_conflicts", "Load conflicts", Unit::Count}},
        {metric::storeConflicts, {"store_bank_conflicts", "Store conflicts", Unit::Count}},
        {metric::sharedWavefronts,
         {.name = "shared_wavefronts", .label = "Wavefronts", .unit = Unit::Count, .fileOnly = true}}};
    Table table{"counters", "Counters", {{"kernel", "Kernel", Unit::Symbol}, {"launches", "Launches", Unit::Count}}};
    for (const auto& [metric, column] : shown) table.columns.push_back(column);
    for (const KernelProfile& kernel : kernels) {
        if (kernel.countedLaunches == 0) continue;
        Row& row = table.rows.emplace_back(Row{kernel.name, kernel.countedLaunches});
        for (const auto& [metric, column] : shown) row.push_back(cellOf(kernel.counter(metric)));
    }
    return table;
}

Table countersTable(const RecordedPoint& point) {
    Table table = countersTable(regionProfile(point).kernels);
    table.note = countersNote(point);
    if (table.rows.empty() && point.timed() && point.measurement.onGpu)
        table.note += " Nsight Compute reads the same with: " + ncuCommand(point);
    return table;
}

std::string countersNote(const RecordedPoint& point) {
    if (!point.timed()) return "This point was not timed.";
    if (!point.measurement.onGpu) return "This variant runs on the CPU.";
    if (!point.header->request.options.counters && !point.counters)
        return "This run read no hardware counters. Tick Hardware counters under How to measure, or run with "
               "--counters.";
    if (!point.counters) return "Counters are read after the last point is timed, and the run has not got that far.";
    if (!point.counters->problem.empty()) return point.counters->problem + ".";
    if (point.counters->launches.empty()) return "The timed region launches no kernel, so nothing was counted.";
    const std::size_t count = point.counters->launches.size();
    const bool partial = point.counters->partial || static_cast<double>(count) < regionProfile(point).launches;
    return partial ? fmt::format("Only the first {} launches were counted.", count) : "";
}

std::string ncuCommand(const RecordedPoint& point) {
    std::vector<std::string> words{"warpglass", "run", point.header->descriptor.name, "--variant", point.point.variant};
    for (const auto& [name, value] : point.point.settings)
        words.insert(words.end(), {"--set", name + "=" + toString(value)});
    if (const int device = point.header->request.options.device; device != 0)
        words.insert(words.end(), {"--device", std::to_string(device)});
    return fmt::format(
        "ncu --target-processes all --nvtx --nvtx-include compute/ --launch-count {} --clock-control none "
        "--cache-control none --metrics {} {} --samples 1 --no-trace",
        metric::maxLaunches, fmt::join(metric::all(), ","), quotedForShell(words));
}

}  // namespace warpglass::analysis

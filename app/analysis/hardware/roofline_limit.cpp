#include "app/analysis/hardware/roofline_limit.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/analysis/hardware/dram_traffic.h"
#include "app/analysis/results/timing.h"
#include "profiling/table/rate_column.h"
#include "profiling/table/units.h"

namespace warpglass::analysis {
namespace {

/// A recording may hold any number.
bool isAmount(double value) {
    return value >= 1 && value < 1e30;
}

double peakOf(const RecordedPoint& point) {
    const std::vector<HardwarePeaks::Peak>& peaks = point.header->ceilings.peaks;
    const auto found = std::ranges::find(peaks, point.work.arithmetic, &HardwarePeaks::Peak::arithmetic);
    return found != peaks.end() && isAmount(point.work.flops) ? found->flopsPerSecond : 0;
}

/// Reading alone is a few percent faster than a copy, which must turn the bus around. So a small excess, on data that
/// is many times the size of the cache, is not the cache's doing.
bool cacheExplains(const RooflineLimit& bound, const RecordedPoint& point) {
    const GpuModel* const gpu = gpuOf(point);
    const bool mostlyFits = gpu != nullptr && point.work.bytes <= 4 * gpu->cacheBytes;
    return bound.memoryNs > (mostlyFits ? 1 : 1.1) * bound.measuredNs;
}

/// The ceilings are measured, so a point may pass them by a little.
bool isBeaten(const RooflineLimit& bound, const RecordedPoint& point) {
    constexpr double leeway = 1.15;
    const GpuModel* const gpu = gpuOf(point);
    const double uncachedShare = gpu != nullptr && gpu->cacheBytes > 0 ? 1 - gpu->cacheBytes / point.work.bytes : 0;
    return std::max(bound.arithmeticNs, uncachedShare * bound.memoryNs) > leeway * bound.measuredNs;
}

}  // namespace

std::string RooflineLimit::name() const {
    return byMemory() ? "memory" : units;
}

std::string whyNoLimit(const RecordedPoint& point) {
    const HardwarePeaks& ceilings = point.header->ceilings;
    if (!(timeNs(point, Timing::Region) >= 1)) return "This point was not timed.";
    if (!point.measurement.onGpu) return "This variant runs on the CPU, and the ceilings are a GPU's.";
    if (!isAmount(point.work.bytes))
        return "This experiment does not time work on the GPU's memory, so no roofline applies.";
    if (!ceilings.problem.empty()) return fmt::format("Measuring this GPU's ceilings failed. {}.", ceilings.problem);
    if (!isAmount(ceilings.bytesPerSecond) || (isAmount(point.work.flops) && !isAmount(peakOf(point))))
        return "This recording was made without measuring its GPU's ceilings. Run the experiment again to see them.";
    return "";
}

std::optional<RooflineLimit> rooflineLimitOf(const RecordedPoint& point) {
    if (!whyNoLimit(point).empty()) return std::nullopt;
    RooflineLimit bound{nameOf(point.work.arithmetic), point.header->ceilings.bytesPerSecond, peakOf(point)};
    bound.memoryNs = 1e9 * point.work.bytes / bound.bytesPerSecond;
    bound.arithmeticNs = bound.flopsPerSecond > 0 ? 1e9 * point.work.flops / bound.flopsPerSecond : 0;
    bound.measuredNs = *timeNs(point, Timing::Region);
    bound.beaten = isBeaten(bound, point);
    bound.fromCache = !bound.beaten && cacheExplains(bound, point);
    return bound;
}

std::string nameOf(Arithmetic arithmetic) {
    switch (arithmetic) {
    case Arithmetic::Fp32: return "FP32";
    case Arithmetic::Fp64: return "FP64";
    case Arithmetic::Tf32Tensor: return "TF32 tensor";
    case Arithmetic::Fp16Tensor: return "FP16 tensor";
    case Arithmetic::Bf16Tensor: return "BF16 tensor";
    default: return "FP64 tensor";
    }
}

std::string readableShare(double share) {
    const double percent = 100 * share;
    if (percent > 0 && percent < 0.01) return "< 0.01 %";
    return percent < 9.95 ? fmt::format("{:.2g} %", percent) : fmt::format("{:.0f} %", percent);
}

std::string readableIntensity(double flopsPerByte) {
    return (flopsPerByte < 100 ? fmt::format("{:.3g}", flopsPerByte)
                               : readableCount(std::llround(std::min(flopsPerByte, 1e18)))) +
           " FLOP/B";
}

std::string describe(const RooflineLimit& bound) {
    return fmt::format("{} of the {} limit{}", readableShare(bound.share()), bound.name(),
                       bound.beaten      ? ", which beats the roofline"
                       : bound.fromCache ? ", served from cache"
                                         : "");
}

const GpuModel* gpuOf(const RecordedPoint& point) {
    const std::vector<GpuModel>& gpus = point.header->machine.gpus;
    const int device = point.header->request.options.device;
    return device >= 0 && device < std::ssize(gpus) ? &gpus[device] : nullptr;
}

Table rooflineTable(const RecordedPoint& point) {
    Table table{"roofline",
                "Roofline",
                {{"flops_per_byte", "Best FLOP/B", Unit::Number},
                 rateColumn("bytes_per_second", "Effective bandwidth", "B/s"),
                 rateColumn("ceiling_bytes_per_second", "Copy ceiling", "B/s"),
                 rateColumn("flops_per_second", "Arithmetic", "FLOP/s"),
                 rateColumn("ceiling_flops_per_second", "Its ceiling", "FLOP/s"),
                 {"limited_by", "Limit"},
                 {"limit_ns", "Least time", Unit::Nanoseconds},
                 {"percent_of_limit", "Reached", Unit::Percent},
                 {"served_from_cache", "From cache"},
                 {"dram_flops_per_byte", "Counted FLOP/B", Unit::Number},
                 rateColumn("dram_bytes_per_second", "DRAM bandwidth", "B/s")},
                {},
                whyNoLimit(point)};
    if (const std::optional<RooflineLimit> bound = rooflineLimitOf(point)) {
        const double seconds = bound->measuredNs / 1e9;
        const auto ifArithmetic = [&](double value) { return bound->flopsPerSecond > 0 ? Cell(value) : Cell(); };
        const std::optional<double> moved = countedDramBytes(point);
        table.rows.push_back(
            {ifArithmetic(point.work.flops / point.work.bytes), point.work.bytes / seconds, bound->bytesPerSecond,
             ifArithmetic(point.work.flops / seconds), ifArithmetic(bound->flopsPerSecond), bound->name(), bound->ns(),
             100 * bound->share(), bound->fromCache ? "yes" : "no",
             moved >= 1 ? ifArithmetic(point.work.flops / *moved) : Cell(), moved ? Cell(*moved / seconds) : Cell()});
    }
    return table;
}

}  // namespace warpglass::analysis

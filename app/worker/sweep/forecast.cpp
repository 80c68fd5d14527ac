#include "app/worker/sweep/forecast.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/worker/sweep/counter_plan.h"
#include "gpu/harness/bench.h"

namespace warpglass::worker {
namespace {

constexpr double nsPerSecond = 1e9;

/// A launch of a second freezes a display on the same card, and Windows resets the card after two. A forecast can be
/// half of the truth.
constexpr double safeLaunchNs = 0.5e9;

/// Less work than this does not fill a GPU, so its time says little about larger sizes.
constexpr double fullGpuNs = 1e5;

/// A folder's kernel that takes this long over little work leaves most of the GPU idle, and will at larger sizes too.
constexpr double serialRunNs = 5e7;

/// A point needs a pilot if this many times its least time would be too long. Naive kernels take 10 to 50 times.
constexpr double fearedSlowdown = 100;
constexpr double pilotLeastNs = 1e6;

bool hasPresetSizes(const Experiment& experiment, const Request& request) {
    const auto typed = request.values.find(experiment.sizeParameter);
    if (typed == request.values.end()) return !experiment.sizeParameter.empty();
    return typed->second == presetRequest(experiment.descriptor, request.preset).values.at(typed->first);
}

}  // namespace

Forecast::Forecast(const Experiment& experiment, const Request& request, const GpuModel* gpu, HardwarePeaks ceilings)
    : experiment_(experiment),
      request_(request),
      gpu_(gpu),
      ceilings_(std::move(ceilings)),
      sizesArePresets_(hasPresetSizes(experiment, request)) {}

std::vector<Point> Forecast::pilotsFor(std::span<const Point> points) const {
    std::vector<Point> pilots;
    if (experiment_.sizeParameter.empty()) return pilots;
    const double smallest = experiment_.descriptor.parameter(experiment_.sizeParameter).minimum;
    std::set<Point> begun;
    for (Point point : points) {
        const double least = leastNs(point);
        if (least < fullGpuNs || !begun.insert(seriesOf(point)).second) continue;
        if (least * fearedSlowdown <= limitNs() || least > limitNs()) continue;
        for (std::int64_t size = point.integer(experiment_.sizeParameter) / 2;
             leastNs(point) > pilotLeastNs && static_cast<double>(size) >= smallest; size /= 2) {
            point.settings[experiment_.sizeParameter] = size;
        }
        pilots.push_back(std::move(point));
    }
    return pilots;
}

double Forecast::cpuWorkOf(const Point& point) const {
    const Variant& variant = experiment_.descriptor.variant(point.variant);
    if (!variant.fromFolder || variant.processor != Processor::Cpu) return 0;
    const Work work = experiment_.work(point);
    return work.flops > 0 ? work.flops : work.bytes;
}

void Forecast::learn(const Point& point, double medianNs) {
    constexpr double longEnoughNs = 1e6;
    if (const double work = cpuWorkOf(point); work > 0 && medianNs > longEnoughNs)
        cpuNsPerWork_[seriesOf(point)] = medianNs / work;
    const double least = leastNs(point);
    const bool isSerial =
        least > 0 && medianNs >= serialRunNs && experiment_.descriptor.variant(point.variant).fromFolder;
    if (experiment_.sizeParameter.empty() || (least < fullGpuNs && !isSerial)) return;
    Known& known = largestBySeries_[seriesOf(point)];
    if (least >= known.leastNs) known = {least, std::max(1.0, medianNs / least)};
}

double Forecast::timeNs(const Point& point) const {
    const auto known = largestBySeries_.find(seriesOf(point));
    return leastNs(point) * (known == largestBySeries_.end() ? 1 : known->second.slowdown);
}

std::string Forecast::whySkipped(const Point& point) const {
    if (const auto rate = cpuNsPerWork_.find(seriesOf(point)); rate != cpuNsPerWork_.end()) {
        const double onCpu = rate->second * cpuWorkOf(point) / nsPerSecond;
        if (onCpu <= request_.options.budgetSeconds) return "";
        return fmt::format("{} {:.2g} s, and the budget is {:g} s. Raise the budget to measure it", overBudgetReason,
                           onCpu, request_.options.budgetSeconds);
    }
    const double seconds = timeNs(point) / nsPerSecond;
    if (seconds * nsPerSecond <= limitNs()) return "";
    const std::string lasts =
        fmt::format("One run would take {} {:.{}f} s on this GPU",
                    largestBySeries_.contains(seriesOf(point)) ? "about" : "at least", seconds, seconds < 10 ? 1 : 0);
    const double budget = request_.options.budgetSeconds;
    if (!sizesArePresets_)
        return fmt::format("{}, and the budget is {:g} s. Raise the budget to measure it", lasts, budget);
    return fmt::format("{}, and a preset keeps its launches short. To measure it, set {} yourself{}", lasts,
                       experiment_.sizeParameter, seconds > budget ? ", and raise the budget" : "");
}

double Forecast::leastNs(const Point& point) const {
    const Work work = workOn(gpu_, experiment_, point);
    if (!(ceilings_.bytesPerSecond > 0) || !isGpuWork(experiment_.descriptor.variant(point.variant), work)) return 0;
    const auto peak = std::ranges::find(ceilings_.peaks, work.arithmetic, &HardwarePeaks::Peak::arithmetic);
    const double arithmeticSeconds = peak == ceilings_.peaks.end() ? 0 : work.flops / peak->flopsPerSecond;
    return std::max(work.bytes / ceilings_.bytesPerSecond, arithmeticSeconds) * nsPerSecond;
}

/// A run that is only a fraction of a second past a small budget harms nobody, so it is measured.
double Forecast::limitNs() const {
    return sizesArePresets_ ? safeLaunchNs : std::max(safeLaunchNs, request_.options.budgetSeconds * nsPerSecond);
}

Point Forecast::seriesOf(Point point) const {
    point.settings.erase(experiment_.sizeParameter);
    return point;
}

}  // namespace warpglass::worker

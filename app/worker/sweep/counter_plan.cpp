#include "app/worker/sweep/counter_plan.h"

#include <array>
#include <cstdlib>

#include "gpu/harness/bench.h"
#include "support/find_by_name.h"

namespace warpglass::worker {

Work workOn(const GpuModel* gpu, const Experiment& experiment, const Point& point) {
    Work work = experiment.work(point);
    if (gpu == nullptr) return work;
    constexpr std::array<std::string_view, 3> withFp64Tensor{"8.0", "9.0", "10.0"};
    constexpr long firstMajorWithTf32 = 8;
    if (work.arithmetic == Arithmetic::Fp64Tensor && !contains(withFp64Tensor, gpu->computeCapability))
        work.arithmetic = Arithmetic::Fp64;
    if ((work.arithmetic == Arithmetic::Tf32Tensor || work.arithmetic == Arithmetic::Bf16Tensor) &&
        std::strtol(gpu->computeCapability.c_str(), nullptr, 10) < firstMajorWithTf32)
        work.arithmetic = Arithmetic::Fp32;
    return work;
}

bool isGpuWork(const Variant& variant, const Work& work) {
    return variant.processor == Processor::Gpu || (variant.processor == Processor::Either && work.deviceBytes > 0);
}

std::optional<MeasurePeaks> ceilingsFor(const GpuModel& gpu, const Experiment& experiment,
                                        std::span<const Point> points, int device) {
    std::optional<MeasurePeaks> wanted;
    for (const Point& point : points) {
        const Work work = workOn(&gpu, experiment, point);
        if (!isGpuWork(experiment.descriptor.variant(point.variant), work) || work.bytes <= 0) continue;
        if (!wanted) wanted = {device};
        if (work.flops > 0 && !contains(wanted->kinds, work.arithmetic)) wanted->kinds.push_back(work.arithmetic);
    }
    return wanted;
}

std::vector<std::vector<Point>> countingGroups(const Experiment& experiment, std::span<const Point> points,
                                               Cache cache) {
    constexpr std::size_t maxPoints = 16;
    constexpr double maxBytes = 1e9;
    std::vector<std::vector<Point>> groups;
    double bytes = 0;
    for (const Point& point : points) {
        const double more = experiment.work(point).deviceBytes;
        if (groups.empty() || cache == Cache::Warm || groups.back().size() == maxPoints || bytes + more > maxBytes ||
            inputOf(experiment.descriptor, point) != inputOf(experiment.descriptor, groups.back().front())) {
            groups.emplace_back();
            bytes = 0;
        }
        groups.back().push_back(point);
        bytes += more;
    }
    return groups;
}

}  // namespace warpglass::worker

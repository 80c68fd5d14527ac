#include "app/worker/counting.h"

#include "gpu/harness/bench.h"
#include "support/lookup.h"

namespace warpglass {

std::optional<MeasureCeilings> ceilingsFor(const Experiment& experiment, std::span<const Point> points, int device) {
    std::optional<MeasureCeilings> wanted;
    for (const Point& point : points) {
        const Work work = experiment.work(point);
        if (experiment.descriptor.variant(point.variant).processor == Processor::Cpu || work.bytes <= 0) continue;
        if (!wanted) wanted = {device};
        if (work.flops > 0 && !contains(wanted->kinds, work.arithmetic)) wanted->kinds.push_back(work.arithmetic);
    }
    return wanted;
}

std::vector<std::vector<Point>> countingGroups(const Experiment& experiment, std::span<const Point> points,
                                               Cache cache) {
    constexpr std::size_t mostPoints = 16;
    constexpr double mostBytes = 1e9;
    std::vector<std::vector<Point>> groups;
    double bytes = 0;
    for (const Point& point : points) {
        const double more = experiment.work(point).deviceBytes;
        if (groups.empty() || cache == Cache::Warm || groups.back().size() == mostPoints || bytes + more > mostBytes ||
            inputOf(experiment.descriptor, point) != inputOf(experiment.descriptor, groups.back().front())) {
            groups.emplace_back();
            bytes = 0;
        }
        groups.back().push_back(point);
        bytes += more;
    }
    return groups;
}

}  // namespace warpglass

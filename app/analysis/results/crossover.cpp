#include "app/analysis/results/crossover.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/results/ties.h"

namespace warpglass::analysis {

std::string Crossover::counting() const {
    return timing == Timing::Region     ? "by kernel time"
           : timing == Timing::EndToEnd ? "with the copies"
                                        : "with start-up";
}

std::vector<Crossover> crossovers(const ResultSet& resultSet, const SweepSlice& slice) {
    std::vector<Crossover> found;
    for (const Timing timing : {Timing::Region, Timing::EndToEnd, Timing::Cold}) {
        Crossover crossover{timing};
        int contests = 0;
        for (const Value& value : axisValues(resultSet, slice)) {
            std::vector<PointId> onGpu;
            std::vector<PointId> onCpu;
            for (const PointId id : pointsAt(resultSet, slice, value))
                (resultSet[id].measurement.onGpu ? onGpu : onCpu).push_back(id);
            const std::optional<PointId> gpu = fastest(resultSet, onGpu, timing);
            const std::optional<PointId> cpu = fastest(resultSet, onCpu, timing);
            if (!gpu || !cpu) continue;
            ++contests;
            crossover.endsLevel = tied(resultSet, *gpu, *cpu, timing);
            if (crossover.endsLevel || timeNs(resultSet[*gpu], timing) >= timeNs(resultSet[*cpu], timing)) {
                crossover.from.reset();
            } else if (!crossover.from) {
                crossover.from = value;
            }
        }
        if (contests > 1) found.push_back(crossover);
    }
    return found;
}

std::string describeCrossovers(const std::vector<Crossover>& found, const std::string& axis) {
    std::vector<std::string> gpuAhead;
    std::vector<std::string> cpuAhead;
    std::vector<std::string> level;
    for (const Crossover& crossover : found) {
        if (crossover.from) {
            gpuAhead.push_back(fmt::format("from {} = {} {}", axis, toString(*crossover.from), crossover.counting()));
        } else {
            (crossover.endsLevel ? level : cpuAhead).push_back(crossover.counting());
        }
    }
    std::vector<std::string> sentences;
    if (!gpuAhead.empty()) sentences.push_back(fmt::format("The GPU beats the CPU {}.", fmt::join(gpuAhead, "; ")));
    if (!cpuAhead.empty()) sentences.push_back(fmt::format("The CPU is still ahead {}.", fmt::join(cpuAhead, " and ")));
    if (!level.empty())
        sentences.push_back(fmt::format("The GPU and the CPU end level {}.", fmt::join(level, " and ")));
    return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace warpglass::analysis

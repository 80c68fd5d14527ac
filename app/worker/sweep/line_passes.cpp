// The two passes of --lines, after all timing. They share no runner, since sampling must see unpatched code.

#include <algorithm>

#include <fmt/format.h>

#include "app/worker/sweep/sweep_executor.h"
#include "profiling/table/units.h"

namespace warpglass::worker {

/// A refusal holds for every point, so after one the runner is not asked again.
PointLines SweepExecutor::linesOf(Task task, const Point& point, std::optional<PointLines>& refusal) {
    PointLines found = refusal.value_or(PointLines());
    try {
        if (!refusal) {
            perform({.task = task, .point = point}, [&](Message& message) {
                if (auto* const answer = std::get_if<PointLines>(&message)) found = std::move(*answer);
            });
        }
    } catch (const protocol::LinkLost& lost) {
        found = {.problem = fmt::format("Profiling the lines failed. {}", lost.what())};
    }
    if (found.refused) refusal = found;
    if (!found.problem.empty()) parent_.send(Notice{found.problem});
    found.point = point;
    return found;
}

void SweepExecutor::profileLines() {
    // Counting makes a kernel about a hundred times slower.
    constexpr double longestCountedNs = 1e7;
    std::vector<PointLines> profiles;
    profiles.reserve(timedOnGpu_.size());
    std::optional<PointLines> refusal;
    retireRunner();
    for (const Point& point : timedOnGpu_) profiles.push_back(linesOf(Task::SampleLines, point, refusal));

    retireRunner();
    for (PointLines& profile : profiles) {
        const bool hasSource = std::ranges::any_of(profile.kernels, [](const lines::KernelLines& kernel) {
            return std::ranges::any_of(kernel.lines, [](const lines::LineProfile& line) { return line.line > 0; });
        });
        if (hasSource && firstMediansNs_.at(profile.point) > longestCountedNs) {
            profile.problem =
                fmt::format("Waste is counted only where a run takes under {}: choose a smaller size for that",
                            readableTime(longestCountedNs));
        } else if (hasSource) {
            const PointLines counts = linesOf(Task::CountLines, profile.point, refusal);
            lines::merge(profile.kernels, counts.kernels);
            profile.problem = counts.problem;
        }
        parent_.send(profile);
    }
}

}  // namespace warpglass::worker

#include "app/analysis/explain/utilisation_text.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "profiling/table/units.h"
#include "profiling/timeline/labels.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

/// "391 ms (84 %)"
TextSpan busyTime(const timeline::GpuUtilisation& activity, const timeline::GpuUtilisation::Device& device) {
    const double share = activity.busyShare(device);
    return {fmt::format("{} ({})", readableTime(device.busyNs()), timeline::readableBusyShare(share)), true};
}

/// "20 kernels, 3 graph runs and 1 memory operation"
std::string workDone(const timeline::GpuUtilisation& activity) {
    std::vector<std::string> counts;
    for (const auto& [count, noun] :
         {std::pair(activity.kernels, "kernel"), std::pair(activity.wholeGraphs, "graph run"),
          std::pair(activity.memoryOperations, "memory operation")}) {
        if (count > 0) counts.push_back(counted(count, noun));
    }
    return listed(counts);
}

}  // namespace

std::vector<TextSpan> utilisationSpans(const timeline::GpuUtilisation& activity) {
    const auto& devices = activity.devices;
    const auto busyNs = [](const auto& entry) { return entry.second.busyNs(); };
    if (std::ranges::none_of(devices, [&](const auto& entry) { return busyNs(entry) > 0; }))
        return {{devices.size() > 1 ? "the GPUs were idle" : "the GPU was idle"}};
    const auto& [firstNumber, first] = *devices.begin();
    if (devices.size() == 1) return {{"the GPU was busy for "}, busyTime(activity, first)};
    if (devices.size() == 2) {
        const auto& [secondNumber, second] = *devices.rbegin();
        return {{fmt::format("GPU {} was busy for ", firstNumber)},
                busyTime(activity, first),
                {fmt::format(" and GPU {} for ", secondNumber)},
                busyTime(activity, second)};
    }
    const auto [least, most] = std::ranges::minmax_element(devices, {}, busyNs);
    return {{fmt::format("{} GPUs were busy for between ", devices.size())},
            busyTime(activity, least->second),
            {fmt::format(" on GPU {} and ", least->first)},
            busyTime(activity, most->second),
            {fmt::format(" on GPU {}", most->first)}};
}

std::vector<TextSpan> activityAnswer(const timeline::GpuUtilisation& activity) {
    std::vector<TextSpan> phrases{
        {activity.pausedNs > 0
             ? fmt::format("In the {} that were recorded of {}, ",
                           readableTime(activity.durationNs - activity.pausedNs), readableTime(activity.durationNs))
             : fmt::format("In {}, ", readableTime(activity.durationNs))}};
    std::ranges::move(utilisationSpans(activity), std::back_inserter(phrases));
    phrases.push_back({fmt::format(", with {}.", workDone(activity))});
    return phrases;
}

}  // namespace warpglass::analysis

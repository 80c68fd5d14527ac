#pragma once

#include <cstdlib>
#include <map>
#include <string>

#include "profiling/trace/capture_options.h"

// The worker passes a run's options to its processes in their environment.

namespace warpglass::inject {

/// Holds the names of the metrics to count, each followed by a space.
inline constexpr const char* metricsVariable = "WARPGLASS_CAPTURE_METRICS";

/// Whole numbers are the same in every locale, so times are in microseconds.
inline std::map<std::string, std::string> variablesFor(const CaptureOptions& options) {
    const auto whole = [](double value) { return std::to_string(static_cast<long long>(value)); };
    return {{"WARPGLASS_CAPTURE_DELAY", whole(1e6 * options.delaySeconds)},
            {"WARPGLASS_CAPTURE_DURATION", whole(1e6 * options.durationSeconds)},
            {"WARPGLASS_CAPTURE_RANGE", options.range},
            {"WARPGLASS_CAPTURE_GPU_METRICS", options.gpuMetrics ? "1" : "0"},
            {"WARPGLASS_CAPTURE_KERNEL", options.kernel},
            {"WARPGLASS_CAPTURE_SKIP", whole(options.skip)},
            {"WARPGLASS_CAPTURE_COUNT", whole(options.counters ? options.count : 0)}};
}

/// `paused` is not among them, since it changes during a run.
inline CaptureOptions optionsFromVariables() {
    const auto text = [](const std::string& name) -> std::string {
        const char* const value = std::getenv(("WARPGLASS_CAPTURE_" + name).c_str());
        return value != nullptr ? value : "";
    };
    const auto whole = [&](const std::string& name) { return std::strtoll(text(name).c_str(), nullptr, 10); };
    return {.delaySeconds = static_cast<double>(whole("DELAY")) / 1e6,
            .durationSeconds = static_cast<double>(whole("DURATION")) / 1e6,
            .range = text("RANGE"),
            .gpuMetrics = whole("GPU_METRICS") != 0,
            .counters = whole("COUNT") > 0,
            .kernel = text("KERNEL"),
            .skip = static_cast<int>(whole("SKIP")),
            .count = static_cast<int>(whole("COUNT"))};
}

}  // namespace warpglass::inject

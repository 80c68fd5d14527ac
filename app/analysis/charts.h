#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "app/analysis/chart.h"
#include "app/analysis/lens.h"

namespace warpglass {

enum class View : std::uint8_t { Time, Throughput, Speedup, Samples, Figure, Diagram, Breakdown, Timeline, Roofline };

struct ViewName {
    View view;
    std::string_view name;  ///< on the command line, and of a file
};

std::span<const ViewName> viewNames();
std::string_view nameOf(View view);
std::optional<View> findView(std::string_view name);

/// Those of the main chart that this study has something for, each with the word on its tab.
std::vector<std::pair<View, std::string>> mainViews(const Study& study);

/// `selected` is the point whose figure or timeline is shown. Without one, it is a point at the focus that has it.
Chart makeChart(const Study& study, const Lens& lens, View view, std::optional<PointId> selected = std::nullopt);

}  // namespace warpglass

#pragma once

#include <optional>
#include <string>

#include "app/analysis/charts.h"
#include "app/analysis/published.h"

namespace warpglass {

/// The number that a chart of time, throughput or speed-up shows for each point.
class Metric {
public:
    Metric(const Study& study, View view, Timing timing) : study_(study), view_(view), timing_(timing) {}

    std::string title() const;
    Column column() const;

    /// None if the point has no such number.
    std::optional<Mark> mark(PointId id) const;
    std::optional<Mark> mark(const PublishedRow& row) const;

private:
    const Study& study_;
    View view_;
    Timing timing_;
};

/// "Shared memory, published"
std::string seriesLabel(const Study& study, const PublishedRow& row);

}  // namespace warpglass

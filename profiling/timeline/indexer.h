#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "profiling/timeline/timeline.h"

namespace warpglass::timeline {

/// These bound a timeline's memory.
struct IndexLimits {
    std::size_t wholeEvents = 12'000'000;  ///< a longer trace is drawn from its outline
    std::size_t pieces = 1'000'000;        ///< of that outline
    std::size_t detailEvents = 2'000'000;  ///< real events around the view
};

/// Keeps the timeline of a trace of any length up to date, as the trace grows and the view moves. For one thread.
class Indexer {
public:
    /// Returns the same timeline as before if nothing that matters has changed.
    std::shared_ptr<const Timeline> update(const Trace& trace, const std::optional<Sight>& sight = std::nullopt,
                                           const IndexLimits& limits = {});

private:
    void updateGauges(const Trace& trace);
    void publish(Timeline timeline);
    void updateOutlined(const Trace& trace, const std::optional<Sight>& sight, const IndexLimits& limits);

    std::shared_ptr<const Timeline> latest_ = std::make_shared<const Timeline>();
    Timeline whole_;
    std::shared_ptr<const Gauges> gauges_ = std::make_shared<const Gauges>();
    std::optional<Outline> outline_;
    std::shared_ptr<const StandIns> standIns_;
    std::optional<Sight> detail_;
};

}  // namespace warpglass::timeline

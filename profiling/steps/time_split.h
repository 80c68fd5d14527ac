#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "profiling/steps/event_stream.h"

namespace warpglass::steps {

/// How some work of one GPU fills the time from its first start to its last end. All times are unions over streams.
struct TimeSplit {
    Span span;
    std::int64_t computeNs = 0;
    std::int64_t communicationNs = 0;
    std::int64_t overlapNs = 0;  ///< of communication, during which compute also ran
    std::int64_t copyNs = 0;     ///< of copies and memsets, while no kernel ran
    std::size_t events = 0;

    std::int64_t exposedCommunicationNs() const { return communicationNs - overlapNs; }
    std::int64_t busyNs() const { return computeNs + exposedCommunicationNs() + copyNs; }
    std::int64_t idleNs() const { return span.lengthNs() - busyNs(); }

    /// None without communication.
    std::optional<double> overlapPercent() const;
};

/// Takes GPU work in order of start.
class SplitSweep {
public:
    void add(const StreamEvent& work);
    TimeSplit finish();

    /// Returns the sums up to a time that is no earlier than any start so far, and no later than any to come.
    const TimeSplit& upTo(std::int64_t ns);

private:
    TimeSplit split_;
    std::int64_t nowNs_ = 0;  ///< all before it has been counted
    std::int64_t computeUntilNs_ = 0;
    std::int64_t communicationUntilNs_ = 0;
};

}  // namespace warpglass::steps

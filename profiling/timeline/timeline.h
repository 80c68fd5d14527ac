#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "profiling/timeline/event_row.h"
#include "profiling/timeline/gauges.h"
#include "profiling/timeline/outline.h"
#include "profiling/trace/trace.h"

namespace warpglass::timeline {

/// One kind of event on one lane. An event takes the first row that is free when it starts, so a nested range lies
/// under its parent and no event hides another.
struct Track {
    TrackId id;
    std::vector<EventRow> rows;
};

/// Where an event is drawn. A batch that arrives late may move it.
struct Place {
    std::size_t track = 0;
    std::size_t row = 0;
    std::size_t position = 0;

    auto operator<=>(const Place&) const = default;
};

/// Names an event in any timeline of its trace, whether that holds the event or only a fold of it.
struct EventKey {
    TrackId track;
    TimeSpan span;
    EventRef ref;

    bool operator==(const EventKey&) const = default;
};

/// A trace's events sorted into rows, at 9 bytes each. A copy is a cheap snapshot that any thread may read.
class Timeline {
public:
    Timeline() = default;
    explicit Timeline(const Trace& trace) { update(trace); }

    /// Makes the timeline of a long trace from its outline, with the real events in `detail`, which must be a result of
    /// that outline's detailFor(). It cannot be updated.
    Timeline(Trace trace, std::shared_ptr<const StandIns> outline, const std::optional<Sight>& detail);

    /// Adds only the new batches if `trace` extends the current one. The rows do not depend on how it arrived.
    void update(const Trace& trace);

    const Trace& trace() const { return trace_; }
    const HeldBatches& held() const { return held_; }
    std::size_t eventCount() const { return eventCount_; }
    TimeSpan span() const { return span_; }

    const Gauges& gauges() const { return *gauges_; }
    void setGauges(std::shared_ptr<const Gauges> gauges) { gauges_ = std::move(gauges); }

    /// Returns the tracks, sorted by process, then its threads, then its devices and their streams.
    const std::vector<Track>& tracks() const { return tracks_; }

    const EventRef& operator[](Place place) const { return tracks_[place.track].rows[place.row][place.position]; }
    const Batch& batchOf(const EventRef& ref) const { return *held_[ref.batch]; }
    const Event& eventOf(const EventRef& ref) const { return ref.in(held_); }
    const Operation& operationOf(const EventRef& ref) const { return batchOf(ref)[eventOf(ref).operation]; }

    /// Null unless the timeline is made from an outline. Its pieces are then the events of the last held batch.
    const StandIns* outline() const { return outline_.get(); }

    /// Returns the fold that an entry of a row stands for, or null if that is one event.
    const Piece* foldOf(const EventRef& ref) const;

    /// The place must not be a fold's.
    EventKey keyOf(Place place) const;

    /// Returns none while the event is within a fold.
    std::optional<Place> find(const EventKey& key) const;
    std::size_t trackNumberOf(TrackId id) const;

    /// Returns the call that launched this GPU work, or the work that this call launched, up to `maxCount` events.
    std::vector<Place> partnersOf(Place place, std::size_t maxCount) const;

private:
    const Piece* pieceOf(const EventRef& ref) const;
    std::map<TrackId, std::vector<Arrival>> holdEventsIn(const Sight& detail);
    void noteFolds(EventRow& row) const;
    void takeIn(std::size_t firstBatch, std::size_t endBatch);
    void place(Track& track, std::vector<Arrival>& arrivals) const;

    Trace trace_;
    HeldBatches held_;
    std::shared_ptr<const StandIns> outline_;
    std::vector<Track> tracks_;
    std::shared_ptr<const Gauges> gauges_ = std::make_shared<const Gauges>();
    TimeSpan span_;
    std::size_t eventCount_ = 0;
};

/// Returns the events that overlap a span, unclipped. The result shares the batches that lie within the span.
Trace sliceOf(const Trace& trace, TimeSpan span);

/// Whether `later` begins with all the batches of `earlier`.
bool continues(const Trace& later, const Trace& earlier);

}  // namespace warpglass::timeline

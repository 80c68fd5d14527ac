#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/recording/messages.h"

namespace warpglass {

struct RecordedPoint : PointResult {
    std::shared_ptr<const RunHeader> header;  ///< of the part that measured it
    Trace trace;
    std::string traceNote;

    const Variant& variant() const { return header->descriptor.variant(point.variant); }
};

/// A run, as far as it has arrived. What it points to never changes, so a copy is a cheap snapshot for another thread.
class Recording {
public:
    /// Ignores the messages that are never saved. Throws UserError, as FrameReader does, for one that does not fit.
    void add(Message message);

    bool started() const { return header_ != nullptr; }

    /// Of the latest part, where points were added later. The recording must have started.
    const RunHeader& header() const { return *header_; }
    const Descriptor& descriptor() const { return header_->descriptor; }

    const std::vector<std::shared_ptr<const RecordedPoint>>& points() const { return points_; }
    const std::vector<std::string>& notices() const { return notices_; }

    /// None while it runs, or if it was cut off.
    const std::optional<Ending>& ending() const { return ending_; }

    /// Whether one is a copy of the other, with nothing added since.
    bool sharesAllWith(const Recording& other) const {
        return header_ == other.header_ && points_ == other.points_ && ending_.has_value() == other.ending_.has_value();
    }

    /// The recording as it was after this many points.
    Recording firstPoints(std::size_t count) const;

    /// A whole file.
    std::string encoded() const;

    /// Leaves out the points that `keep` refuses.
    template <class Predicate>
    Recording filtered(Predicate keep) const {
        Recording result = *this;
        std::erase_if(result.points_, [&](const auto& point) { return !keep(*point); });
        result.earlierPoints_ = std::min(earlierPoints_, result.points_.size());
        result.latest_.reset();
        return result;
    }

private:
    void take(RunHeader&& header);
    void take(PointResult&& result);
    RecordedPoint& amendLatest();

    std::shared_ptr<const RunHeader> header_;
    std::vector<std::shared_ptr<const RecordedPoint>> points_;
    std::size_t earlierPoints_ = 0;  ///< those of earlier parts
    std::optional<std::size_t> latest_;
    std::vector<std::string> notices_;
    std::optional<Ending> ending_;
};

struct OpenedRecording {
    Recording recording;
    std::string warning;  ///< a sentence, if the file is incomplete or damaged
    bool damaged = false;
};

/// Reads up to the last sound frame. Throws UserError if not even the run's header is there.
OpenedRecording readRecording(const std::filesystem::path& path);

/// Reads no further than the header. Throws UserError.
RunHeader readRunHeader(const std::filesystem::path& path);

}  // namespace warpglass

#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/recording/messages.h"
#include "profiling/table/table.h"

namespace warpglass {

struct RecordedPoint : PointResult {
    std::shared_ptr<const RunHeader> header;  ///< of the part that measured it
    Trace trace;
    std::string traceNote;
    std::shared_ptr<const PointCounters> counters;  ///< null unless they were asked for, and have arrived
    std::shared_ptr<const PointLines> lines;        ///< likewise

    const Variant& variant() const { return header->descriptor.variant(point.variant); }
};

/// A run of an experiment or of a program, as far as it has arrived. What it points to never changes, so a copy is a
/// cheap snapshot for another thread. Credentials are masked in all that enters it.
class Recording {
public:
    Recording() = default;

    /// Makes a program's recording from another tool's file, which holds either events or tables.
    Recording(ProgramHeader header, Trace trace, std::vector<Table> tables, std::vector<CountedLaunch> counted = {});

    /// Ignores the messages that are never saved. Throws UserError, as FrameReader does, for one that does not fit.
    /// `frame` is the message's own, if that is at hand. A long program's batches are kept as just that.
    void add(Message message, std::string_view frame = {});

    bool started() const { return header_ != nullptr || isProgram(); }
    bool isProgram() const { return programHeader_ != nullptr; }

    /// Whether it is of a program, and another tool recorded it.
    bool isImported() const { return isProgram() && !programHeader_->importedFrom.empty(); }

    /// The recording must be of a program.
    const ProgramHeader& programHeader() const { return *programHeader_; }

    /// A program's activity. An experiment's belongs to its points.
    const Trace& trace() const { return trace_; }

    /// Returns the summary tables imported from another tool, or the list of countedLaunches(). A recording that has
    /// any has no events.
    const std::vector<Table>& tables() const;

    /// Returns a program's launches that were replayed for their counters, or null. Their times are not in the trace.
    const std::vector<CountedLaunch>* countedLaunches() const { return counted_.get(); }

    /// Returns the lines of those of its kernels that were sampled, or null.
    const ProgramLines* programLines() const { return programLines_.get(); }

    /// Returns the header of the latest part; Add to This Run appends a part. The recording must be an experiment's,
    /// and have started.
    const RunHeader& header() const { return *header_; }
    const Descriptor& descriptor() const { return header_->descriptor; }

    const std::vector<std::shared_ptr<const RecordedPoint>>& points() const { return points_; }
    /// What compiling gave for the latest part.
    const std::vector<std::shared_ptr<const BuildReport>>& builds() const { return builds_; }
    const std::vector<std::string>& notices() const { return notices_; }

    /// Returns how the run ended: none while it is running, or if it was cut off.
    const std::optional<RunEnd>& ending() const { return ending_; }

    /// Returns why the run did not finish, as in "was stopped after 2 of 11 points". Empty if it finished and, for a
    /// program, exited with status 0.
    std::string whyUnfinished() const;

    /// Whether one is a copy of the other, with nothing added since.
    bool sharesAllWith(const Recording& other) const {
        return header_ == other.header_ && points_ == other.points_ && programHeader_ == other.programHeader_ &&
               trace_.batches == other.trace_.batches && tables_ == other.tables_ && notices_ == other.notices_ &&
               builds_ == other.builds_ && programLines_ == other.programLines_ &&
               ending_.has_value() == other.ending_.has_value();
    }

    /// The recording as it was after this many points.
    Recording firstPoints(std::size_t count) const;

    /// Merges in another program's activity or tables, and its notices; if this has not started, it becomes a copy of
    /// `other`. If they cannot be merged, throws a UserError whose text is meant to follow the other file's name.
    void join(const Recording& other);

    /// Returns the same recording, with all of a program's events packed.
    Recording packed() const;

    /// Passes a complete file to `write`, a frame at a time. Throws UserError if the recording holds another tool's
    /// tables, which the format cannot store.
    void encodeTo(const std::function<void(std::string_view)>& write) const;
    std::string encoded() const;

    /// Leaves out the points that `keep` refuses.
    template <class Predicate>
    Recording filtered(Predicate keep) const {
        Recording result = *this;
        std::erase_if(result.points_, [&](const auto& point) { return !keep(*point); });
        result.latest_.reset();
        return result;
    }

private:
    void take(RunHeader&& header);
    void take(ProgramHeader&& header);
    void take(Batch&& batch, std::string_view frame);
    void take(PointResult&& result);
    void take(PointRound&& round);
    void take(PointCounters&& counters);
    void take(PointLines&& lines);
    void take(CountedLaunch&& launch);
    void take(ProgramLines&& more);
    RecordedPoint& amendEarlier(const Point& point, const char* what);
    std::optional<std::size_t> findNearby(const std::function<bool(const RecordedPoint&)>& matches);
    RecordedPoint& amend(std::size_t index);
    RecordedPoint& amendLatest();

    std::shared_ptr<const RunHeader> header_;
    std::vector<std::shared_ptr<const RecordedPoint>> points_;
    std::shared_ptr<const std::set<Point>> earlierUntimed_;  ///< skipped or failed in earlier parts
    std::optional<std::size_t> latest_;
    std::size_t found_ = 0;  ///< the index of the point that was last searched for
    std::shared_ptr<const ProgramHeader> programHeader_;
    Trace trace_;
    bool isJoined_ = false;
    std::size_t eventCount_ = 0;  ///< of trace_

    // These change in place only while no copy shares them.
    std::shared_ptr<std::vector<Table>> tables_;
    std::shared_ptr<std::vector<CountedLaunch>> counted_;
    std::shared_ptr<ProgramLines> programLines_;

    std::vector<std::shared_ptr<const BuildReport>> builds_;
    std::vector<std::string> notices_;
    std::optional<RunEnd> ending_;
};

struct OpenedRecording {
    Recording recording;
    std::string warning;  ///< a sentence, if the file is incomplete or damaged
    bool damaged = false;
};

/// Gets a program's recording as far as it has been read, often, and on the reading thread.
using ReadSoFar = std::function<void(const Recording&)>;

/// Reads up to the last valid frame. Throws UserError if even the run's header is missing. `progress` is called with
/// the fraction read so far, and may throw.
OpenedRecording readRecording(const std::filesystem::path& path, const std::function<void(double)>& progress = {},
                              const ReadSoFar& soFar = {});

using AnyHeader = std::variant<RunHeader, ProgramHeader>;

/// Reads no further than the header. Throws UserError.
AnyHeader readHeader(const std::filesystem::path& path);

}  // namespace warpglass

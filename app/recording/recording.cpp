#include "app/recording/recording.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "app/recording/masking.h"
#include "profiling/formats/ncu/ncu_output.h"
#include "profiling/trace/joining.h"
#include "profiling/wire/packing.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

/// All that is shown relies on what this checks.
void checkFits(const Descriptor& descriptor, const PointResult& result) {
    const auto known = [&](const auto& setting) { return findNamed(descriptor.parameters, setting.first) != nullptr; };
    if (findNamed(descriptor.variants, result.point.variant) == nullptr ||
        !std::ranges::all_of(result.point.settings, known)) {
        throw UserError("has a point that is not of its experiment ({:.80})", toString(result.point));
    }
    const Measurement& measurement = result.measurement;
    const auto isTime = [](double ns) { return ns >= 0 && ns < 1e18; };
    bool sound = std::ranges::all_of(measurement.samplesNs, isTime) &&
                 std::ranges::all_of(measurement.phases, isTime, &PhaseTime::ns) &&
                 isTime(measurement.endToEndNs + measurement.uploadNs + measurement.downloadNs) &&
                 isTime(measurement.coldNs.value_or(0)) && result.timed() != measurement.samplesNs.empty();
    std::int64_t inRounds = 0;
    for (const Round& round : measurement.rounds) {
        sound &= round.samples > 0 && round.waitShare >= 0 && round.waitShare <= 1 && isTime(round.cpuSpeed);
        inRounds += round.samples;
    }
    sound &= std::ranges::all_of(measurement.endToEndSamplesNs, isTime) &&
             (measurement.rounds.empty() || inRounds == std::ssize(measurement.samplesNs));
    if (const auto& figure = measurement.verdict.figure) {
        for (const Figure::Series& series : figure->series) sound &= series.x.size() == series.y.size();
    }
    if (const auto& listing = measurement.verdict.listing) {
        for (const std::vector<double>& row : listing->rows) sound &= row.size() == listing->columns.size();
    }
    if (const auto& map = measurement.verdict.errorMap) {
        constexpr std::size_t maxCells = 256;
        const auto isSize = [](std::int64_t size) { return size > 0 && size < std::int64_t{1} << 52; };
        sound &= isSize(map->count) && isSize(map->columns) && isSize(map->rowsPerCell) &&
                 isSize(map->columnsPerCell) && !map->wrong.empty() && map->wrong.size() <= maxCells;
        for (const auto& row : map->wrong)
            sound &= !row.empty() && row.size() == map->wrong.front().size() && row.size() <= maxCells;
    }
    if (!sound) throw UserError("has a point whose measurements make no sense ({:.80})", toString(result.point));
}

/// The counts are added up, which must not overflow.
void checkCounts(std::span<const lines::KernelLines> kernels, const std::string& where) {
    double sum = 0;
    const auto add = [&](std::initializer_list<std::int64_t> counts) {
        for (const std::int64_t count : counts) sum += count >= 0 ? static_cast<double>(count) : HUGE_VAL;
    };
    for (const lines::KernelLines& kernel : kernels) {
        add({kernel.samples, kernel.warpInstructions});
        for (const lines::LineProfile& line : kernel.lines) {
            const lines::Execution& done = line.execution;
            add({line.line, line.ownSamples, done.warpInstructions, done.threadInstructions, done.localSectors});
            for (const lines::Traffic& traffic : {done.global, done.shared, line.worstGlobal, line.worstShared})
                add({traffic.requests, traffic.used, traffic.ideal});
            for (const auto& [reason, samples] : line.stalls) add({samples});
        }
    }
    if (sum > 1e18) throw UserError("has lines whose counts make no sense ({:.80})", where);
}

/// Returns the value to change, which is a copy if a snapshot shares it.
template <class Value>
Value& unshared(std::shared_ptr<Value>& value) {
    if (value.use_count() != 1) value = value ? std::make_shared<Value>(*value) : std::make_shared<Value>();
    return *value;
}

/// How far the first rank's clock is ahead of the other's. Ranks on one node share theirs exactly.
std::int64_t clockLeadNs(const ProgramHeader& first, const ProgramHeader& other) {
    constexpr std::int64_t sameNodeNs = 1'000'000;
    if (first.clockOriginNs.value_or(0) <= 0 || other.clockOriginNs.value_or(0) <= 0) return 0;
    const std::int64_t leadNs = *other.clockOriginNs - *first.clockOriginNs;
    return std::abs(leadNs) < sameNodeNs ? 0 : leadNs;
}

/// Returns the trace with its header's rank and GPUs as facts of its processes, since a job has only one header.
Trace withOwnFacts(Trace trace, const ProgramHeader& header) {
    Batch facts;
    for (const std::uint32_t process : processesOf(trace)) {
        ProcessFacts& own = facts.processes.emplace_back(ProcessFacts{process});
        if (header.rank && *header.rank >= 0) own.rank = *header.rank;
        for (const GpuModel& gpu : header.machine.gpus)
            own.gpus.push_back({static_cast<std::uint32_t>(own.gpus.size()), gpu.name,
                                static_cast<std::uint32_t>(std::max(gpu.multiprocessors, 0))});
    }
    if (!facts.processes.empty()) trace.batches.emplace_back(std::make_shared<Batch>(std::move(facts)));
    return trace;
}

}  // namespace

Recording::Recording(ProgramHeader header, Trace trace, std::vector<Table> tables, std::vector<CountedLaunch> counted)
    : trace_(std::move(trace)) {
    maskSecrets(header, trace_, tables);
    eventCount_ = trace_.eventCount();
    programHeader_ = std::make_shared<ProgramHeader>(std::move(header));
    tables_ = std::make_shared<std::vector<Table>>(std::move(tables));
    if (!counted.empty()) counted_ = std::make_shared<std::vector<CountedLaunch>>(std::move(counted));
}

const std::vector<Table>& Recording::tables() const {
    static const std::vector<Table> none;
    return tables_ ? *tables_ : none;
}

void Recording::add(Message message, std::string_view frame) {
    if (maskSecrets(message)) frame = {};
    if (auto* header = std::get_if<RunHeader>(&message)) take(std::move(*header));
    if (auto* header = std::get_if<ProgramHeader>(&message)) take(std::move(*header));
    if (auto* result = std::get_if<PointResult>(&message)) take(std::move(*result));
    if (auto* round = std::get_if<PointRound>(&message)) take(std::move(*round));
    if (auto* counters = std::get_if<PointCounters>(&message)) take(std::move(*counters));
    if (auto* lines = std::get_if<PointLines>(&message)) take(std::move(*lines));
    if (auto* launch = std::get_if<CountedLaunch>(&message)) take(std::move(*launch));
    if (auto* lines = std::get_if<ProgramLines>(&message)) take(std::move(*lines));
    if (auto* batch = std::get_if<Batch>(&message)) take(std::move(*batch), frame);
    if (auto* note = std::get_if<TraceNote>(&message)) amendLatest().traceNote = note->text;
    if (auto* notice = std::get_if<Notice>(&message); notice != nullptr && !contains(notices_, notice->text))
        notices_.push_back(notice->text);
    if (auto* build = std::get_if<BuildReport>(&message))
        builds_.push_back(std::make_shared<BuildReport>(std::move(*build)));
    if (auto* ending = std::get_if<RunEnd>(&message)) ending_ = *ending;
}

void Recording::take(RunHeader&& header) {
    if (isProgram()) throw UserError("mixes a program and an experiment");
    if (started() && header.descriptor.name != descriptor().name) throw UserError("mixes two experiments");
    if (header.descriptor.variants.empty()) throw UserError("has an experiment with no variants");
    // A point is known by its variant's text, so an edit replaces the points of the text before it.
    std::erase_if(points_, [&](const auto& point) {
        const Variant* const now = findNamed(header.descriptor.variants, point->point.variant);
        return point->variant().isUsers() && (now == nullptr || now->hash != point->variant().hash);
    });
    builds_.clear();
    const auto untimed = std::make_shared<std::set<Point>>();
    for (const auto& point : points_) {
        checkFits(header.descriptor, *point);
        if (!point->timed()) untimed->insert(point->point);
    }
    header_ = std::make_shared<RunHeader>(std::move(header));
    earlierUntimed_ = untimed;
    latest_.reset();
    ending_.reset();
}

void Recording::take(ProgramHeader&& header) {
    if (started()) throw UserError("mixes a program and another run");
    programHeader_ = std::make_shared<ProgramHeader>(std::move(header));
}

void Recording::take(Batch&& batch, std::string_view frame) {
    if (isProgram()) {
        eventCount_ +=
            trace_.batches.emplace_back(wire::stored(std::move(batch), eventCount_, frame)).summary().eventCount;
    } else {
        amendLatest().trace.batches.emplace_back(std::make_shared<Batch>(std::move(batch)));
    }
}

void Recording::take(PointResult&& result) {
    if (!header_) throw UserError("has a point before its run began");
    checkFits(descriptor(), result);
    // A later part may measure a point that an earlier one skipped. It takes that point's place.
    const auto isEarlierTry = [&](const RecordedPoint& old) {
        return old.header != header_ && !old.timed() && old.point == result.point;
    };
    latest_ = earlierUntimed_->contains(result.point) ? findNearby(isEarlierTry) : std::nullopt;
    if (!latest_) {
        latest_ = points_.size();
        points_.emplace_back();
    }
    points_[*latest_] = std::make_shared<RecordedPoint>(RecordedPoint{std::move(result), header_});
}

void Recording::take(PointRound&& round) {
    const std::optional<std::size_t> index = findNearby(
        [&](const RecordedPoint& old) { return old.header == header_ && old.timed() && old.point == round.point; });
    if (!index) throw UserError("has samples that belong to no point");
    const auto point = std::make_shared<RecordedPoint>(*points_[*index]);
    if (round.failure.empty()) {
        point->measurement.add(round.round, round.samplesNs);
    } else {
        point->status = Status::Failed;
        point->reason = round.failure;
        point->measurement = {};
    }
    checkFits(descriptor(), *point);
    points_[*index] = point;
}

void Recording::take(PointCounters&& counters) {
    RecordedPoint& point = amendEarlier(counters.point, "counters");
    point.counters = std::make_shared<PointCounters>(std::move(counters));
}

void Recording::take(PointLines&& lines) {
    checkCounts(lines.kernels, toString(lines.point));
    RecordedPoint& point = amendEarlier(lines.point, "lines");
    point.lines = std::make_shared<PointLines>(std::move(lines));
}

void Recording::take(CountedLaunch&& launch) {
    if (!isProgram() || isImported()) throw UserError("has counters that belong to no program");
    const auto isFigure = [](const auto& entry) { return entry.second >= 0 && entry.second < 1e18; };
    if (!std::ranges::all_of(launch.values, isFigure))
        throw UserError("has counters that make no sense ({:.80})", launch.kernel);
    std::vector<Table>& lists = unshared(tables_);
    if (lists.empty()) lists.push_back(formats::ncu::launchesTable({}));
    formats::ncu::addLaunchRow(lists.front(), launch);
    unshared(counted_).push_back(std::move(launch));
}

void Recording::take(ProgramLines&& more) {
    if (!isProgram()) throw UserError("has lines that belong to no program");
    checkCounts(more.kernels, "the program's");
    ProgramLines& all = unshared(programLines_);
    lines::merge(all.kernels, more.kernels);
    checkCounts(all.kernels, "the program's");
    all.files.merge(more.files);
}

RecordedPoint& Recording::amendEarlier(const Point& point, const char* what) {
    std::optional<std::size_t> index =
        findNearby([&](const RecordedPoint& old) { return old.header == header_ && old.point == point; });
    if (!index) index = findNearby([&](const RecordedPoint& old) { return old.point == point; });
    if (!index) throw UserError("has {} that belong to no point", what);
    return amend(*index);
}

/// Messages go through the points nearly in order, so the search spreads out from where the last one ended.
std::optional<std::size_t> Recording::findNearby(const std::function<bool(const RecordedPoint&)>& matches) {
    for (std::size_t distance = 0; distance <= std::max(found_, points_.size()); ++distance) {
        // Below 0 the difference wraps around, and is past the end too.
        for (const std::size_t index : {found_ + distance, found_ - distance}) {
            if (index < points_.size() && matches(*points_[index])) return found_ = index;
        }
    }
    return std::nullopt;
}

/// Snapshots may share the point, so it is replaced by a copy.
RecordedPoint& Recording::amend(std::size_t index) {
    const auto copy = std::make_shared<RecordedPoint>(*points_[index]);
    points_[index] = copy;
    return *copy;
}

RecordedPoint& Recording::amendLatest() {
    if (!latest_) throw UserError("has activity that belongs to no point");
    return amend(*latest_);
}

std::string Recording::whyUnfinished() const {
    std::string extent;
    if (header_) {
        const auto done = std::ranges::count(points_, header_, &RecordedPoint::header);
        extent = done < header_->pointCount ? fmt::format(" after {} of {} points", done, header_->pointCount)
                                            : " after it had timed every point once";
    }
    if (!ending_) return "was cut off" + extent + ", or is still going";
    const std::string reason = ending_->reason.empty() ? "" : " (" + ending_->reason + ")";
    if (ending_->outcome == Outcome::Stopped) return "was stopped" + extent;
    if (ending_->outcome == Outcome::Failed) return "failed" + extent + reason;
    if (ending_->signal != 0) return fmt::format("was ended by signal {}", ending_->signal);
    if (ending_->exitStatus.value_or(0) != 0) return fmt::format("ended with exit status {}", *ending_->exitStatus);
    return "";
}

Recording Recording::firstPoints(std::size_t count) const {
    std::size_t seen = 0;
    Recording earlier = filtered([&](const RecordedPoint&) { return seen++ < count; });
    if (count < points_.size()) earlier.ending_.reset();
    return earlier;
}

void Recording::join(const Recording& other) {
    if (!started()) {
        *this = other;
        return;
    }
    if ((counted_ || other.counted_) && tables() != other.tables())
        throw UserError(
            "cannot be shown with the files before it: a file of replayed launches opens alone. To compare two: "
            "warpglass diff");
    if (tables().empty() != other.tables().empty())
        throw UserError("cannot be shown with the files before it, since only some of them hold events");
    std::vector<Table> joined = tables();
    for (const Table& table : other.tables()) {
        const Table* const known = findNamed(tables(), table.name);
        if (known == nullptr) joined.push_back(table);
        if (known != nullptr && known->rows != table.rows)
            throw UserError("has a second {}, and summaries do not add up. To compare them: warpglass diff",
                            table.name);
    }
    tables_ = std::make_shared<std::vector<Table>>(std::move(joined));

    ProgramHeader header = programHeader();
    const ProgramHeader& more = other.programHeader();
    if (!std::exchange(isJoined_, true)) trace_ = withOwnFacts(trace_, header);
    if (isImported()) header.command += ", " + more.command;
    for (std::size_t i = header.machine.gpus.size(); i < more.machine.gpus.size(); ++i)
        header.machine.gpus.push_back(more.machine.gpus[i]);
    programHeader_ = std::make_shared<ProgramHeader>(std::move(header));
    joinTraces(trace_, shifted(withOwnFacts(other.trace_, more), clockLeadNs(programHeader(), more)));
    wire::packBeyond(trace_);
    eventCount_ = trace_.eventCount();
    for (const std::string& notice : other.notices_) add(Notice{notice});
    // A job has finished only if all of its ranks have.
    if (whyUnfinished().empty()) ending_ = other.ending_;
}

Recording Recording::packed() const {
    Recording result = *this;
    wire::packBeyond(result.trace_, 0);
    return result;
}

void Recording::encodeTo(const std::function<void(std::string_view)>& write) const {
    if (isImported() && !tables().empty())
        throw UserError("These are tables with no events, which a recording cannot hold");
    write(wire::preamble());
    const RunHeader* part = nullptr;
    const auto enter = [&](const RunHeader* next) {
        if (std::exchange(part, next) != next) write(encode(*next));
    };
    for (const auto& point : points_) {
        enter(point->header.get());
        write(encode(static_cast<const PointResult&>(*point)));
        for (const StoredBatch& batch : point->trace.batches) write(wire::frameOf(batch));
        if (!point->traceNote.empty()) write(encode(TraceNote{point->traceNote}));
        if (point->counters) write(encode(*point->counters));
        if (point->lines) write(encode(*point->lines));
    }
    enter(header_.get());
    if (isProgram()) write(encode(*programHeader_));
    for (const StoredBatch& batch : trace_.batches) write(wire::frameOf(batch));
    for (std::size_t i = 0; counted_ && i < counted_->size(); ++i) write(encode((*counted_)[i]));
    if (programLines_) write(encode(*programLines_));
    for (const auto& build : builds_) write(encode(*build));
    for (const std::string& notice : notices_) write(encode(Notice{notice}));
    if (ending_) write(encode(*ending_));
}

std::string Recording::encoded() const {
    std::string bytes;
    encodeTo([&](std::string_view piece) { bytes += piece; });
    return bytes;
}

}  // namespace warpglass

#include "profiling/cupti/live_collector.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "profiling/cupti/activity.h"
#include "profiling/cupti/calls/call_watch.h"
#include "profiling/cupti/library.h"
#include "profiling/cupti/record_reader.h"
#include "profiling/cupti/running_work.h"
#include "support/clock.h"

namespace warpglass::cupti {

class LiveCollector::Session {
public:
    explicit Session(LiveSettings settings);
    void setRecording(bool recording) { watch_.setRecording(recording); }
    Harvest collect(bool ending);

private:
    void flush(bool forced, Harvest& harvest);
    void addReadings(bool ending, Harvest& harvest);
    void readLent(std::span<const std::span<std::uint8_t>> lent, Decoder& complete);

    CallWatch& watch_;
    RecordReader reader_;
    RunningWork running_;
    std::vector<UntimedWork> abandoned_;  ///< forced out of CUPTI without times, and already counted as lost
    std::vector<UntimedWork> pending_;    ///< in the buffers that CUPTI still has
    std::optional<GpuFault> fault_;
    std::uint32_t latestWork_ = 0;  ///< a correlation id
    bool hasDropped_ = false;
    bool lostBuffers_ = false;  ///< to another client
};

// Subscribing comes first: it is how CUPTI tells of another profiler.
LiveCollector::Session::Session(LiveSettings settings) : watch_(*new CallWatch(std::move(settings))) {
    const Library& cupti = Library::get();
    // The GPU notes its times in its own memory by default, which cannot be read after a fault.
    cupti.switchOn(CUPTI_ACTIVITY_ATTR_MEM_ALLOCATION_TYPE_HOST_PINNED);
    cupti.switchOn(CUPTI_ACTIVITY_ATTR_ZEROED_OUT_ACTIVITY_BUFFER);  // ours are, which spares the program's thread
    setBufferBytes(smallestBufferBytes);
    prepareActivities();
    cupti.check(cupti.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMORY2));
    watch_.start();
}

void LiveCollector::Session::readLent(std::span<const std::span<std::uint8_t>> lent, Decoder& complete) {
    BatchBuilder unused;
    Decoder incomplete = makeDecoder(unused);
    for (const std::span<std::uint8_t> bytes : lent) {
        reader_.readLent(
            bytes, [&](const CUpti_Activity& record) { complete.add(record); },
            [&](const CUpti_Activity& record) { incomplete.add(record); });
    }
    latestWork_ = std::max(latestWork_, incomplete.latestWork());
    pending_ = incomplete.untimed();
    std::erase_if(pending_, [](const UntimedWork& work) { return work.correlation == 0; });  // half written
}

/// A forced flush also gives the work that finished behind an unfinished record, but that one will never get its times.
void LiveCollector::Session::flush(bool forced, Harvest& harvest) {
    // Taken first, so that no call arrives before the record of its work.
    Losses unlogged;
    const std::vector<CUpti_ActivityAPI>& calls = watch_.log().take(unlogged);
    lostBuffers_ = Library::get().cuptiActivityFlushAll(forced ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0) ==
                   CUPTI_ERROR_INVALID_OPERATION;
    auto [filled, lent] = takeBuffers();

    // So many buffers of the largest size still fit one frame.
    constexpr std::size_t buffersPerBatch = 64;
    std::size_t deliveredBytes = 0;
    for (std::size_t first = 0; first == 0 || first < filled.size(); first += buffersPerBatch) {
        BatchBuilder batch;
        Decoder decoder = makeDecoder(batch);
        for (const Buffer& buffer :
             std::span(filled).subspan(first, std::min(buffersPerBatch, filled.size() - first))) {
            reader_.readReturned(buffer, [&](const CUpti_Activity& record) { decoder.add(record); });
            deliveredBytes += buffer.usedBytes;
        }
        if (forced) abandoned_.insert(abandoned_.end(), decoder.untimed().begin(), decoder.untimed().end());
        if (first == 0) {
            readLent(lent, decoder);
            for (const CUpti_ActivityAPI& call : calls) decoder.add(reinterpret_cast<const CUpti_Activity&>(call));
            batch.losses() += unlogged;
        }
        if (first == 0 && (forced || !filled.empty())) countDropped(batch.losses());
        watch_.memory().add(decoder.memory());
        if (!fault_) fault_ = decoder.fault();
        latestWork_ = std::max(latestWork_, decoder.latestWork());
        hasDropped_ |= harvest.batches.emplace_back(batch.take()).losses.dropped > 0;
    }
    setBufferBytes(nextBufferBytes(bufferBytes(), deliveredBytes));
    for (Buffer& buffer : filled) recycle(std::move(buffer));
}

/// They get a batch of their own, so that reading them later unpacks no events.
void LiveCollector::Session::addReadings(bool ending, Harvest& harvest) {
    constexpr std::int64_t slowestRecordNs = 150'000'000;  // one can take two flushes to arrive
    Readings readings{
        watch_.memory().takeUntil(ending ? std::numeric_limits<std::int64_t>::max() : nowNs() - slowestRecordNs)};
    watch_.samplers().takeInto(readings, harvest.problems);
    if (!readings.empty()) harvest.batches.push_back({.readings = std::move(readings)});
}

LiveCollector::Harvest LiveCollector::Session::collect(bool ending) {
    const std::uint32_t witness = watch_.witness();
    const bool hadFault = fault_.has_value();
    if (!ending) abandoned_.clear();  // the process has gone on, and nothing tells when these finish
    Harvest harvest;
    flush(ending, harvest);
    if (fault_ && !hadFault && !ending) flush(true, harvest);  // after a fault, nothing more will finish

    addReadings(ending, harvest);

    std::vector<UntimedWork> unfinished = abandoned_;
    unfinished.insert(unfinished.end(), pending_.begin(), pending_.end());
    std::ranges::stable_sort(unfinished, {}, &UntimedWork::correlation);
    if (ending && !fault_ && !unfinished.empty()) {
        if (const std::uint32_t error = watch_.pendingFault()) fault_ = {error};
    }
    if (fault_ && !hadFault) harvest.fault = describeFault(*fault_, unfinished);
    if (!fault_) {
        running_.update(std::move(unfinished), harvest.batches, nowNs());
        RunningWork::Report report = running_.report(ending);
        harvest.unfinished = std::move(report.batch);
        harvest.unfinishedNote = std::move(report.note);
    }
    harvest.unfinished.losses.unfinished = pending_.size();

    // A client that registers its own buffers gets no error, and neither do we. The records just stop coming.
    if (ending && ((latestWork_ < witness && !hasDropped_ && !fault_) || lostBuffers_)) {
        harvest.problems.emplace_back(
            "Another profiler in the program, such as torch.profiler, took CUPTI's records, so the GPU's work from "
            "then "
            "on is missing. Switch that one off");
    }
    if (ending && watch_.missesMigrations())
        harvest.problems.emplace_back("CUPTI cannot follow unified memory here, so page migrations are missing");
    return harvest;
}

LiveCollector::LiveCollector(LiveSettings settings) : session_(std::make_unique<Session>(std::move(settings))) {}

LiveCollector::~LiveCollector() = default;

void LiveCollector::setRecording(bool recording) {
    session_->setRecording(recording);
}

LiveCollector::Harvest LiveCollector::collect(bool ending) {
    return session_->collect(ending);
}

void* functionNamed(const char* name) {
    return Library::get().findOptional(name);
}

}  // namespace warpglass::cupti

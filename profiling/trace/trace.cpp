#include "profiling/trace/trace.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace warpglass {

BatchSummary summaryOf(const Batch& batch) {
    BatchSummary summary{.eventCount = batch.events.size(),
                         .losses = batch.losses,
                         .originNs = batch.originNs,
                         .processes = batch.processes,
                         .hasMemory = !batch.readings.memory.empty(),
                         .hasSamples = !batch.readings.samples.empty(),
                         .pauses = batch.readings.pauses};
    if (batch.events.empty()) return summary;
    std::vector<std::uint8_t> laneIsUsed(batch.lanes.size());
    std::vector<std::size_t> eventsOfOperation(batch.operations.size());
    std::int64_t startNs = batch.events.front().startNs;
    std::int64_t endNs = batch.events.front().endNs;
    for (const Event& event : batch.events) {
        startNs = std::min(startNs, event.startNs);
        endNs = std::max(endNs, event.endNs);
        laneIsUsed[static_cast<std::size_t>(event.lane)] = 1;
        ++eventsOfOperation[static_cast<std::size_t>(event.operation)];
    }
    summary.startNs = startNs;
    summary.endNs = endNs;
    for (std::size_t i = 0; i < batch.lanes.size(); ++i) {
        if (laneIsUsed[i] != 0) summary.lanes.push_back(batch.lanes[i]);
    }
    for (std::size_t i = 0; i < batch.operations.size(); ++i) {
        if (const auto kind = static_cast<std::size_t>(batch.operations[i].kind); kind < eventKindCount)
            summary.eventsOfKind[kind] += eventsOfOperation[i];
    }
    return summary;
}

struct StoredBatch::State {
    BatchSummary summary;
    std::shared_ptr<const Batch> resident;
    Unpack unpack;
    std::shared_ptr<const std::string> frame;

    std::mutex lock;  ///< held while unpacking, so that two threads share one result
    std::weak_ptr<const Batch> lent;
};

StoredBatch::StoredBatch(std::shared_ptr<const Batch> batch) : StoredBatch(std::move(batch), nullptr) {}

StoredBatch::StoredBatch(std::shared_ptr<const Batch> batch, Unpack unpack, std::shared_ptr<const std::string> frame)
    : state_(std::make_shared<State>()) {
    state_->summary = summaryOf(*batch);
    state_->resident = std::move(batch);
    state_->unpack = std::move(unpack);
    state_->frame = std::move(frame);
}

std::shared_ptr<const Batch> StoredBatch::load() const {
    if (stop_ && *stop_) throw WorkStopped();
    if (state_->resident) return state_->resident;
    const std::lock_guard guard(state_->lock);
    std::shared_ptr<const Batch> batch = state_->lent.lock();
    if (!batch) state_->lent = batch = std::make_shared<const Batch>(state_->unpack());
    return batch;
}

const BatchSummary& StoredBatch::summary() const {
    return state_->summary;
}

bool StoredBatch::isPacked() const {
    return !state_->resident;
}

std::optional<StoredBatch> StoredBatch::packed() const {
    if (isPacked()) return *this;
    if (!state_->unpack) return std::nullopt;
    StoredBatch result = *this;
    result.state_ = std::make_shared<State>();
    result.state_->summary = state_->summary;
    result.state_->unpack = state_->unpack;
    result.state_->frame = state_->frame;
    result.state_->lent = state_->resident;
    return result;
}

const std::string* StoredBatch::frame() const {
    return state_->frame.get();
}

StoredBatch StoredBatch::changed(std::function<void(Batch&)> change, std::optional<BatchSummary> summary) const {
    StoredBatch result = *this;
    result.state_ = std::make_shared<State>();
    if (!isPacked() || !summary) {
        const auto copy = std::make_shared<Batch>(*load());
        change(*copy);
        summary = summaryOf(*copy);
        if (!isPacked()) result.state_->resident = copy;
    }
    result.state_->summary = std::move(*summary);
    if (state_->unpack) {
        result.state_->unpack = [unpack = state_->unpack, change = std::move(change)] {
            Batch batch = unpack();
            change(batch);
            return batch;
        };
    }
    return result;
}

StoredBatch StoredBatch::stoppedBy(StopFlag flag) const {
    StoredBatch result = *this;
    result.stop_ = std::move(flag);
    return result;
}

std::size_t Trace::eventCount() const {
    std::size_t count = 0;
    for (const StoredBatch& batch : batches) count += batch.summary().eventCount;
    return count;
}

std::size_t Trace::countOf(EventKind kind) const {
    std::size_t count = 0;
    for (const StoredBatch& batch : batches) count += batch.summary().countOf(kind);
    return count;
}

Losses Trace::losses() const {
    Losses sum;
    for (const StoredBatch& batch : batches) sum += batch.summary().losses;
    return sum;
}

std::vector<Pause> Trace::pausesOf(std::uint32_t process) const {
    std::vector<Pause> pauses;
    for (const StoredBatch& batch : batches) {
        for (const Pause& pause : batch.summary().pauses) {
            if (pause.process == process) pauses.push_back(pause);
        }
    }
    std::ranges::sort(pauses, {}, &Pause::startNs);
    return pauses;
}

std::int64_t Trace::startNs() const {
    std::optional<std::int64_t> earliestNs;
    for (const StoredBatch& batch : batches) {
        const BatchSummary& of = batch.summary();
        if (of.eventCount > 0) earliestNs = std::min(earliestNs.value_or(of.startNs), of.startNs);
    }
    return earliestNs.value_or(0);
}

std::int64_t Trace::endNs() const {
    std::optional<std::int64_t> latestNs;
    for (const StoredBatch& batch : batches) {
        const BatchSummary& of = batch.summary();
        if (of.eventCount > 0) latestNs = std::max(latestNs.value_or(of.endNs), of.endNs);
    }
    return latestNs.value_or(0);
}

Trace Trace::stoppedBy(const StopFlag& flag) const {
    Trace result;
    result.batches.reserve(batches.size());
    for (const StoredBatch& batch : batches) result.batches.push_back(batch.stoppedBy(flag));
    return result;
}

}  // namespace warpglass

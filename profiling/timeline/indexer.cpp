#include "profiling/timeline/indexer.h"

#include <span>
#include <utility>

namespace warpglass::timeline {

std::shared_ptr<const Timeline> Indexer::update(const Trace& trace, const std::optional<Sight>& sight,
                                                const IndexLimits& limits) {
    if (!continues(trace, latest_->trace())) *this = {};
    try {
        updateGauges(trace);
        if (outline_ || trace.eventCount() > limits.wholeEvents) {
            updateOutlined(trace, sight, limits);
        } else if (trace.batches.size() > latest_->trace().batches.size()) {
            whole_.update(trace);
            publish(whole_);
        }
    } catch (...) {
        *this = {};  // it was stopped half way
        throw;
    }
    return latest_;
}

void Indexer::updateGauges(const Trace& trace) {
    std::shared_ptr<Gauges> grown;
    for (const StoredBatch& batch : std::span(trace.batches).subspan(latest_->trace().batches.size())) {
        if (!batch.summary().hasMemory && !batch.summary().hasSamples) continue;
        if (!grown) gauges_ = grown = std::make_shared<Gauges>(*gauges_);
        addReadings(*grown, batch.load()->readings);
    }
}

void Indexer::publish(Timeline timeline) {
    timeline.setGauges(gauges_);
    latest_ = std::make_shared<const Timeline>(std::move(timeline));
}

void Indexer::updateOutlined(const Trace& trace, const std::optional<Sight>& sight, const IndexLimits& limits) {
    const std::size_t known = outline_ ? latest_->trace().batches.size() : 0;
    const bool grew = known < trace.batches.size();
    if (!outline_) outline_.emplace(limits.pieces);
    whole_ = {};
    if (grew) {
        outline_->add(trace, known);
        standIns_ = outline_->standIns();
    }

    const std::optional<Sight> least = sight ? outline_->leastDetailFor(*sight) : std::nullopt;
    if (!grew && (!least || (detail_ && detail_->holds(*least)))) return;
    std::optional<Sight> detail = least ? outline_->detailFor(*sight, limits.detailEvents) : std::nullopt;
    if (!grew && !detail) return;
    detail_ = std::move(detail);
    publish({trace, standIns_, detail_});
}

}  // namespace warpglass::timeline

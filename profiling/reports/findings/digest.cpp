#include "profiling/reports/findings/digest.h"

#include "profiling/reports/summaries.h"

namespace warpglass::rules {
namespace {

constexpr std::int64_t slowCallNs = 100 * microsecond;

void addCall(Process& process, const Step& call) {
    const Action& action = *call.action;
    if (action.role == CallRole::Launch) process.launches.push_back({call.endNs, call.correlation});
    if ((action.role != CallRole::Launch && action.role != CallRole::Other) || call.lengthNs() >= slowCallNs)
        process.calls.push_back(call);

    if (action.function >= process.usages.size()) process.usages.resize(std::size_t{action.function} + 1);
    Usage& usage = process.usages[action.function];
    if (usage.count++ == 0 || call.startNs < usage.first.startNs) usage.first = call;
    usage.totalNs += static_cast<double>(call.lengthNs());
}

void putInOrder(Process& process) {
    sortByStart<Step>(process.work);
    sortByStart<Step>(process.calls);
    sortByCorrelation(process.launches);
    if (!process.work.empty()) process.working.startNs = process.work.front().startNs;
    for (const Step& step : process.work) {
        process.working.endNs = std::max(process.working.endNs, step.endNs);
        if (step.operation().kind == EventKind::Copy) process.copies.push_back(&step);
    }
}

}  // namespace

Digest::Digest(const Trace& trace) {
    reserve(trace);
    for (const auto& batch : trace.batches) add(*batch);
    const Losses losses = trace.losses();
    for (auto& [id, process] : processes_) {
        putInOrder(process);
        process.hasHoles = losses.dropped > 0 || losses.countUnknown;
    }
}

/// Growing lists of this size would cost more than counting first. Room that stays unused is never paged in.
void Digest::reserve(const Trace& trace) {
    std::map<std::pair<std::uint32_t, bool>, std::size_t> counts;
    for (const auto& batch : trace.batches) {
        std::vector<std::size_t> inLane(batch->lanes.size());
        for (const Event& event : batch->events) ++inLane[static_cast<std::size_t>(event.lane)];
        for (std::size_t i = 0; i < inLane.size(); ++i)
            counts[{batch->lanes[i].process, batch->lanes[i].onGpu}] += inLane[i];
    }
    for (const auto& [place, count] : counts) {
        Process& process = processes_[place.first];
        if (place.second) {
            process.work.reserve(count);
            process.copies.reserve(count);
        } else {
            process.calls.reserve(count);
            process.launches.reserve(count);
        }
    }
}

const std::vector<Action>& Digest::describe(const Batch& batch) {
    std::vector<Action>& actions = actions_.emplace_back();
    actions.reserve(batch.operations.size());
    for (const Operation& operation : batch.operations) {
        Action& action = actions.emplace_back(Action{&operation});
        if (operation.kind == EventKind::Kernel) action.name = batch[operation.name];
        if (operation.kind != EventKind::ApiCall) continue;
        const auto next = static_cast<std::uint32_t>(functions_.size());
        const auto& [name, function] = *functions_.try_emplace(operationName(batch, operation), next).first;
        action = {&operation, name, roleOf(name), function};
    }
    return actions;
}

void Digest::add(const Batch& batch) {
    const std::vector<Action>& actions = describe(batch);
    std::vector<Process*> processOfLane;
    processOfLane.reserve(batch.lanes.size());
    for (const Lane& lane : batch.lanes) processOfLane.push_back(&processes_[lane.process]);

    for (const Event& event : batch.events) {
        if (event.startNs < 0 || event.endNs < event.startNs) continue;
        Process& process = *processOfLane[static_cast<std::size_t>(event.lane)];
        const Step step{{event.startNs, event.endNs},
                        &actions[static_cast<std::size_t>(event.operation)],
                        event.correlation,
                        batch[event.lane].device};
        switch (step.operation().kind) {
        case EventKind::ApiCall: addCall(process, step); break;
        case EventKind::Range:
        case EventKind::Operator: break;
        default: process.work.push_back(step);
        }
    }
}

std::int64_t Uncovered::within(const Span& span) {
    std::int64_t freeNs = 0;
    settledNs_ = std::max(settledNs_, span.startNs);
    for (; !ahead_.empty() && ahead_.front().startNs < span.endNs; ahead_ = ahead_.subspan(1)) {
        const Step& step = ahead_.front();
        if (by_ == By::Kernels && !step.isKernel()) continue;
        freeNs += std::max<std::int64_t>(step.startNs - settledNs_, 0);
        settledNs_ = std::max(settledNs_, step.endNs);
    }
    freeNs += std::max<std::int64_t>(span.endNs - settledNs_, 0);
    settledNs_ = std::max(settledNs_, span.endNs);
    return freeNs;
}

}  // namespace warpglass::rules

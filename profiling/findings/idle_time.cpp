#include "profiling/findings/idle_time.h"

#include <algorithm>

namespace warpglass::findings {
namespace {

using steps::CallRole;
using steps::microsecond;
using steps::millisecond;

/// A kernel starts about this long after its launch returns, if the GPU is idle.
constexpr std::int64_t launchLatencyNs = 10 * microsecond;

/// Even a graph leaves this much between two kernels.
constexpr std::int64_t gapInGraphNs = microsecond;

/// CUDA blocks a launch once about this many are queued, so the host can get no further ahead.
constexpr std::size_t queueDepth = 1024;

}  // namespace

void IdleTime::add(const Span& idle, const StreamEvent& work) {
    const Launch* const launch = host_.launchOf(work);
    const bool isFirstRun = work.kind == EventKind::Kernel && kernelNames_.insert(work.name).second;
    if (followsPause(launch != nullptr ? launch->endNs : work.startNs)) {
        ledger_.charge(idle, Cause::NotRecorded);
        lead_.ns = 0;
    } else {
        explain({idle, &work, launch, isFirstRun});
    }

    const bool isNewLaunch = !previous_ || previous_->correlation != work.correlation;
    if (isNewLaunch && ++lead_.launchesSince > queueDepth) lead_.ns = 0;
    kernels_ += work.work == steps::WorkKind::Compute ? 1 : 0;
    copiedBack_ = work.toHost || (copiedBack_ && work.kind != EventKind::Kernel);
    worked_ = true;
    previous_ = work;
    if (launch != nullptr) previousThread_ = launch->thread;
}

void IdleTime::finish(const Span& idle, std::int64_t stepsEndNs) {
    if (followsPause(idle.endNs)) return ledger_.charge(idle, Cause::NotRecorded);
    const Span inSteps = idle.clippedTo({0, stepsEndNs});
    const Launch& last = host_.latestLaunch();
    const Launch end{{inSteps.endNs, inSteps.endNs}, previousThread_, {}, last.startNs, last.endNs};
    lead_.ns = 0;
    explain({inSteps, nullptr, last.endNs > 0 ? &end : nullptr});
    ledger_.charge({inSteps.endNs, idle.endNs}, Cause::SetUp);
}

bool IdleTime::followsPause(std::int64_t launchNs) {
    const std::size_t before = pausesPassed_;
    while (pausesPassed_ < setting_.pauses.size() && setting_.pauses[pausesPassed_].startNs < launchNs) ++pausesPassed_;
    return pausesPassed_ > before;
}

bool IdleTime::inSetUp(const Span& moment) const {
    return setting_.stepsStartNs ? moment.startNs < *setting_.stepsStartNs
                                 : !previous_ || kernels_ < setting_.setUpKernels;
}

void IdleTime::explain(const Gap& gap) {
    const auto ended = [&](const HostEvent& call) { noteEnded(call, gap); };
    host_.advanceTo(gap.startNs, ended);
    if (gap.lengthNs() <= 0) return;
    const std::int64_t launchedNs = gap.launch != nullptr ? gap.launch->endNs : gap.endNs;
    const bool isLate = gap.launch != nullptr && launchedNs >= gap.startNs - launchLatencyNs &&
                        (!previous_ || gap.work == nullptr || previous_->correlation != gap.work->correlation);
    const bool isStalled = gap.endNs - std::max(gap.startNs, launchedNs) >= 10 * launchLatencyNs;
    ledger_.lateLaunches += isLate ? 1 : 0;

    for (std::int64_t nowNs = gap.startNs; nowNs < gap.endNs;) {
        const bool isQueued = nowNs >= launchedNs;
        std::int64_t limitNs = isQueued ? gap.endNs : std::min(launchedNs, gap.endNs);
        if (setting_.stepsStartNs > nowNs) limitNs = std::min(limitNs, *setting_.stepsStartNs);
        const Span moment{nowNs, host_.nextChangeNs(limitNs)};
        if (const HostEvent* const call = startUpCall(gap)) {
            ledger_.charge(moment, Cause::FirstCall, {call->within, call->name});
        } else if (gap.launch == nullptr) {
            ledger_.charge(moment, inSetUp(moment) ? Cause::SetUp : Cause::Remainder);
        } else if (isQueued && isStalled) {
            chargeQueue(moment, gap);
        } else if (!isLate) {
            ledger_.charge(moment, Cause::Remainder);
        } else if (isQueued || !chargeCall(moment, gap)) {
            chargeHost(moment, gap);
        }
        nowNs = moment.endNs;
        host_.advanceTo(nowNs, ended);
    }
}

/// A wait loses time only if the GPU has run out of work when it returns.
void IdleTime::noteEnded(const HostEvent& call, const Gap& gap) {
    constexpr std::int64_t clockErrorNs = 20 * microsecond;
    ledger_.prefetches += call.role == CallRole::Prefetch ? 1 : 0;
    if (call.role == CallRole::SetUp) lastLoad_ = call;
    freed_ = freed_ || call.role == CallRole::Free;
    if (call.role == CallRole::Allocate && freed_ && worked_) {
        freed_ = worked_ = false;
        ++ledger_.allocationRounds;
    }

    const bool blocks = call.role == CallRole::Wait || call.role == CallRole::Free ||
                        (steps::isCopy(call.role) && previous_ && previous_->correlation == call.correlation &&
                         call.endNs >= previous_->endNs - (call.role == CallRole::AsyncCopy ? 0 : clockErrorNs));
    if (!blocks || !previous_ || gap.launch == nullptr || gap.lengthNs() <= 0) return;
    if (call.place != gap.launch->thread && call.place != previousThread_) return;
    if (call.endNs < gap.startNs - clockErrorNs || call.endNs > gap.launch->startNs) return;

    const Place place{call.within, call.name};
    const std::int64_t waitedNs = std::min(call.endNs, gap.startNs) - call.startNs;
    if (waitedNs > lead_.ns)
        lead_ = {waitedNs, call.role == CallRole::Free ? Cause::Allocation : Cause::BlockingCalls, place};
    lead_.readsResult = copiedBack_;
    if (call.role == CallRole::Free) return;
    Waits& waits = ledger_.waits[place];
    ++waits.count;
    waits.blockedNs += call.lengthNs();
    if (call.lengthNs() <= waits.longestNs) return;
    waits.longestNs = call.lengthNs();
    waits.copy = previous_->kind == EventKind::Copy ? previous_ : std::nullopt;
}

/// The driver holds back even queued work while it loads code, on whichever thread.
const HostEvent* IdleTime::startUpCall(const Gap& gap) {
    constexpr std::int64_t leastContextNs = 20 * millisecond;
    constexpr std::int64_t leastLoadNs = millisecond;
    for (const HostEvent& call : host_.active()) {
        if (call.isRange()) continue;
        // Whichever call comes first creates the context. A copy needs memory, which only a context can have allocated.
        const bool mayCreateContext = !previous_ && call.isFirst && call.lengthNs() >= leastContextNs &&
                                      call.role != CallRole::Wait && !steps::isCopy(call.role);
        if (mayCreateContext && !contextCallNs_) contextCallNs_ = call.startNs;
        const bool launchesNewKernel = gap.isFirstRun && call.correlation == gap.work->correlation;
        const bool loads = (call.role == CallRole::Launch || call.role == CallRole::Other) &&
                           (call.isFirst || launchesNewKernel) && call.lengthNs() >= leastLoadNs;
        if (call.role == CallRole::SetUp || loads || contextCallNs_ == call.startNs) return &call;
    }
    return nullptr;
}

bool IdleTime::chargeCall(const Span& moment, const Gap& gap) {
    const auto call = std::ranges::find_if(host_.active(), [&](const HostEvent& event) {
        return !event.isRange() && (event.place == gap.launch->thread || event.place == previousThread_);
    });
    if (call == host_.active().end() || call->role == CallRole::Launch) return false;

    Cause cause = Cause::SlowCalls;
    if (call->role == CallRole::Wait) {
        cause = Cause::BlockingCalls;
    } else if (call->role == CallRole::Allocate || call->role == CallRole::Free) {
        cause = Cause::Allocation;
    } else if (steps::isCopy(call->role)) {
        const bool isNext = gap.work != nullptr && gap.work->correlation == call->correlation;
        const steps::WorkKind copy = isNext ? gap.work->work : previous_ ? previous_->work : steps::WorkKind::None;
        if (copy == steps::WorkKind::PageableCopy || copy == steps::WorkKind::SmallCopy) {
            ledger_.charge(moment, copy == steps::WorkKind::SmallCopy ? Cause::SmallCopies : Cause::PageableCopies,
                           {call->within});
            return true;
        }
        if (call->role == CallRole::AsyncCopy) return false;
        cause = Cause::BlockingCalls;
    }
    ledger_.charge(moment, inSetUp(moment) ? Cause::SetUp : cause, {call->within, call->name});
    return true;
}

void IdleTime::chargeHost(Span moment, const Gap& gap) {
    if (inSetUp(moment)) return ledger_.charge(moment, Cause::SetUp);
    // A framework spends far longer on each launch than a C++ program does.
    const std::int64_t longestLaunchNs = host_.hasOperators() ? millisecond : 100 * microsecond;
    const Launch& launch = *gap.launch;
    const bool isOwnWork = launch.startNs - launch.freeSinceNs > longestLaunchNs;
    if (setting_.hasHoles && isOwnWork) return ledger_.charge(moment, Cause::Remainder);
    // A library such as cuBLAS unpacks its code on the host, between the calls that load it and its first kernel.
    if (isOwnWork && gap.isFirstRun && lastLoad_ && lastLoad_->startNs > launch.previousNs)
        return ledger_.charge(moment, Cause::FirstCall, {lastLoad_->within, lastLoad_->name});
    const auto isSmallCopy = [](const StreamEvent* work) {
        return work != nullptr && work->work == steps::WorkKind::SmallCopy;
    };
    if (!isOwnWork && isSmallCopy(gap.work) && previous_ && isSmallCopy(&*previous_))
        return ledger_.charge(moment, Cause::SmallCopies, {launch.place.range});

    const NameIndex range = isOwnWork ? host_.rangeBefore(launch, previousThread_) : launch.place.range;
    if (lead_.ns > 0 && gap.work != nullptr &&
        !(isOwnWork && lead_.readsResult && launch.startNs - launch.freeSinceNs > millisecond)) {
        const Span hidden{moment.startNs, moment.startNs + std::min(lead_.ns, moment.lengthNs())};
        ledger_.charge(hidden, lead_.cause, lead_.place);
        if (isOwnWork) ledger_.afterWaitsNs[range] += hidden.lengthNs();
        lead_.ns -= hidden.lengthNs();
        moment.startNs = hidden.endNs;
    }
    if (isOwnWork) return ledger_.charge(moment, Cause::HostWork, {range});
    const Span avoidable = moment.clippedTo({0, gap.endNs - gapInGraphNs});
    ledger_.charge(avoidable, Cause::LaunchBound, {range});
    ledger_.charge({avoidable.endNs, moment.endNs}, Cause::Remainder);
}

void IdleTime::chargeQueue(const Span& moment, const Gap& gap) {
    // Where records were lost, their work may have been running.
    const Cause cause = setting_.hasHoles ? Cause::Remainder : Cause::StalledQueue;
    ledger_.charge(moment, cause, {gap.launch->place.range, gap.work != nullptr ? gap.work->name : NameIndex::None});
}

}  // namespace warpglass::findings

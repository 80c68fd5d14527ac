// From a trace's events to its ranks, their steps and the operators.

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "profiling/steps/job.h"
#include "profiling/steps/launch_index.h"
#include "profiling/steps/step_phases.h"
#include "profiling/trace/process_facts.h"

namespace warpglass::steps {
namespace {

/// Sums one GPU's work, in all and by the step that launched it.
class DeviceSurvey {
public:
    DeviceSurvey(const StepMarks& marks, std::span<const Pause> pauses)
        : marks_(marks), pauses_(pauses), steps_(marks.marks().size()) {}

    void add(const StreamEvent& work, std::int64_t launchNs) {
        all_.add(work);
        kernels_ += work.work == WorkKind::Compute ? 1 : 0;
        if (launchNs > marks_.endNs()) return;
        const auto next = std::ranges::upper_bound(marks_.marks(), launchNs, {}, &StepMarks::Mark::startNs);
        if (next == marks_.marks().begin()) {
            earlierWorkEndNs_ = std::max(earlierWorkEndNs_, work.endNs);
        } else {
            steps_[next - marks_.marks().begin() - 1].add(work);
            if (launchNs >= std::prev(next)->endNs) launchingOutside_.insert(std::prev(next)->number);
            if (const Pause* const pause = pauseAfter(std::prev(next)->startNs);
                pause != nullptr && launchNs >= pause->endNs)
                launchingAfterPause_.insert(std::prev(next)->number);
        }
    }

    Rank finish() {
        Rank rank{.work = all_.finish(), .kernels = kernels_};
        for (const Pause& pause : pauses_)
            rank.pausedNs += rank.work.span.clippedTo({pause.startNs, pause.endNs}).lengthNs();
        const std::vector<StepMarks::Mark>& marks = marks_.marks();
        if (marks.empty()) return rank;
        std::vector<Step> steps;
        steps.reserve(marks.size());
        std::int64_t nowNs = std::max(marks.front().startNs, earlierWorkEndNs_);
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const TimeSplit work = steps_[i].finish();
            const std::int64_t lastEndNs = marks_.source == StepSource::Period ? 0 : marks_.endNs();
            const std::int64_t endNs =
                std::max({nowNs, work.span.endNs, i + 1 < marks.size() ? marks[i + 1].startNs : lastEndNs});
            Step& step = steps.emplace_back(Step{marks[i].number, {std::exchange(nowNs, endNs), endNs}, work});
            // What the GPU does in a pause is not known, so a step ends with the recording or with its own work.
            if (const Pause* const pause = pauseAfter(marks[i].startNs); pause != nullptr && pause->startNs < endNs)
                step.span.endNs = std::max({step.span.startNs, work.span.endNs, pause->startNs});
            if (launchingAfterPause_.contains(step.number)) step.phase = StepPhase::Incomplete;
        }
        assignPhases(steps, marks_.source);
        if (steps.empty() || (marks_.source != StepSource::ProfilerStep && !describeRank(steps, rank.work)))
            return rank;
        rank.steps = std::move(steps);
        rank.stepSource = marks_.source;
        rank.stepName = marks_.name;
        rank.stepIsOneRange = marks_.source == StepSource::ProfilerStep ||
                              (marks_.source == StepSource::Range && 2 * launchingOutside_.size() < marks.size() - 1);
        rank.repeatsPerStep = marks_.repeatsPerStep();
        return rank;
    }

private:
    const Pause* pauseAfter(std::int64_t ns) const {
        const auto found = std::ranges::lower_bound(pauses_, ns, {}, &Pause::startNs);
        return found != pauses_.end() ? &*found : nullptr;
    }

    const StepMarks& marks_;
    std::span<const Pause> pauses_;
    SplitSweep all_;
    std::vector<SplitSweep> steps_;
    std::set<std::int64_t> launchingOutside_;  ///< the steps that launch work after their range has ended
    std::set<std::int64_t> launchingAfterPause_;
    std::size_t kernels_ = 0;
    std::int64_t earlierWorkEndNs_ = 0;
};

struct NodeLaunch : Span {
    std::uint32_t node = 0;
};

/// Returns a Rank for each GPU that the process used, and adds its operators to `tree`, unless that is null.
std::vector<Rank> surveyWith(const ProcessTrace& source, const StepMarks& marks, OperatorTree* tree,
                             Span operatorRange) {
    OperatorTreeBuilder operators(source);
    LaunchIndex<NodeLaunch> launches;
    const std::vector<Pause> pauses = source.trace.pausesOf(source.process);
    std::map<std::uint32_t, DeviceSurvey> devices;
    EventStream stream(source);
    while (const StreamEvent* const event = stream.next()) {
        if (event->isRange()) operators.open(*event);
        if (enqueuesWork(event->role))
            launches.add(event->correlation, {{event->startNs, event->endNs}, operators.nodeAround(*event)});
        if (!event->onGpu()) continue;

        // Work whose launch is not in the trace, such as a page migration, belongs to the time at which it ran.
        const NodeLaunch* const launch = launches.find(*event);
        const std::int64_t launchNs = launch != nullptr ? launch->startNs : event->startNs;
        devices.try_emplace(event->place, marks, pauses).first->second.add(*event, launchNs);
        if (event->endNs >= operatorRange.startNs && event->startNs <= operatorRange.endNs)
            operators.charge(launch != nullptr ? launch->node : 0, *event, launchNs);
    }
    if (tree != nullptr) operators.addTo(*tree);
    std::vector<Rank> ranks;
    for (auto& [device, survey] : devices) {
        Rank& rank = ranks.emplace_back(survey.finish());
        rank.process = source.process;
        rank.device = device;
    }
    return ranks;
}

std::vector<Rank> surveyProcess(const ProcessTrace& source, const SurveyOptions& options, OperatorTree& tree) {
    StepMarks marks = options.findSteps ? stepsOfRanges(source) : StepMarks();
    const bool triesRanges = marks.source != StepSource::None;
    if (options.findSteps && !triesRanges) marks = stepsOfPeriod(source);
    std::vector<Rank> ranks = surveyWith(source, marks, &tree, options.operatorRange);
    if (!triesRanges || std::ranges::any_of(ranks, [](const Rank& rank) { return !rank.steps.empty(); })) return ranks;
    marks = stepsOfPeriod(source);
    return marks.source == StepSource::None ? ranks : surveyWith(source, marks, nullptr, {});
}

/// A step's span is known only once all work has been read, so this reads it again.
void addStepTimes(const ProcessTrace& source, Rank& rank) {
    if (rank.steps.empty()) return;
    SplitSweep sweep;
    std::optional<RankTime> before;
    auto step = rank.steps.begin();
    const auto closeStepsUntil = [&](std::int64_t ns) {
        if (!before && rank.steps.front().span.startNs <= ns)
            before = timeOf(sweep.upTo(rank.steps.front().span.startNs));
        for (; step != rank.steps.end() && step->span.endNs <= ns; ++step) {
            const RankTime sum = timeOf(sweep.upTo(step->span.endNs));
            step->time = {sum.computeNs - before->computeNs, sum.communicationNs - before->communicationNs,
                          sum.copyNs - before->copyNs};
            step->time.idleNs = static_cast<double>(step->span.lengthNs()) - step->time.totalNs();
            before = sum;
        }
    };
    EventStream stream(source, isGpuWork);
    while (const StreamEvent* const work = stream.next()) {
        if (work->place != rank.device) continue;
        closeStepsUntil(work->startNs);
        sweep.add(*work);
    }
    closeStepsUntil(allTime.endNs);
}

void addFacts(Rank& rank, const ProcessFacts& facts) {
    rank.rankIsKnown = facts.rank.has_value();
    rank.rank = facts.rank.value_or(rank.rank);
    rank.node = facts.node;
    const auto gpu = std::ranges::find(facts.gpus, rank.device, &GpuFacts::device);
    if (gpu == facts.gpus.end()) return;
    rank.gpuName = gpu->name;
    rank.multiprocessors = gpu->multiprocessors;
}

}  // namespace

Job surveyJob(const Trace& trace, const SurveyOptions& options) {
    const std::set<std::uint32_t> processes = workingProcessesOf(trace);
    std::map<std::uint32_t, ProcessFacts> facts = factsOf(trace);
    std::uint32_t nextNumber = 0;
    for (const std::uint32_t process : processes)
        nextNumber = std::max(nextNumber, facts[process].rank.value_or(-1) + 1);

    Job job;
    for (const std::uint32_t process : processes) {
        Names names;
        const ProcessTrace source{trace, process, names};
        std::vector<Rank> ranks = surveyProcess(source, options, job.operators);
        for (Rank& rank : ranks) {
            addStepTimes(source, rank);
            rank.rank = nextNumber;
            addFacts(rank, facts[process]);
            job.ranks.push_back(std::move(rank));
        }
        if (!ranks.empty() && !facts[process].rank) ++nextNumber;
        job.rankCount = std::max(job.rankCount, facts[process].rankCount);
    }
    std::ranges::sort(job.ranks, {}, [](const Rank& rank) { return std::tuple(rank.rank, rank.process, rank.device); });
    return job;
}

}  // namespace warpglass::steps

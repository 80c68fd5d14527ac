#include "app/worker/sweep/sweep_executor.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/protocol/protocol_version.h"
#include "app/recording/repeat_command.h"
#include "app/worker/sweep/counter_plan.h"
#include "profiling/table/units.h"
#include "support/clock.h"
#include "support/statistics.h"
#include "support/timestamp.h"
#include "support/user_error.h"

namespace warpglass::worker {

void SweepExecutor::answer(const std::function<void()>& work) {
    // The RunEnd goes out before the runner is reaped, which can take a while when it holds much of the GPU's memory.
    const auto end = [&](Outcome outcome, const std::string& reason) {
        if (runner_) runner_->kill();
        parent_.send(RunEnd{outcome, reason});
    };
    try {
        work();
    } catch (const Stopped&) {
        end(Outcome::Stopped, "");
    } catch (const std::runtime_error& error) {
        end(Outcome::Failed, error.what());
    }
}

void SweepExecutor::describe(const Describe& question) {
    answer([&] { parent_.send(machine_ = askMachine(question)); });
}

void SweepExecutor::run(const Request& request) {
    answer([&] {
        request_ = request;
        code_ = workbench::userCodeOf(catalogue_, request.experiment, request.sources);
        const Experiment& experiment = code_.experiment;
        const std::vector<Point> points = planPoints(experiment.descriptor, request);
        if (!machine_.cpu.empty() && (machine_.gpus.empty() || request.options.device < std::ssize(machine_.gpus)))
            startCompiling(points);
        const std::int64_t startNs = nowNs();
        machine_ = askMachine({.loadCupti = request.options.trace});
        if (!machine_.gpus.empty() && request.options.device >= std::ssize(machine_.gpus)) {
            throw UserError("There is no device {}. This machine has {}, counted from 0", request.options.device,
                            counted(machine_.gpus.size(), "GPU"));
        }
        startCompiling(points);
        const HardwarePeaks ceilings = request.compileOnly ? HardwarePeaks() : askCeilings(experiment, points);
        runnerStartSeconds_ = secondsSince(startNs);
        RunHeader header{timestamp(),
                         commandFor(experiment.descriptor, request),
                         experiment.descriptor,
                         request,
                         machine_,
                         request.compileOnly ? 0 : static_cast<int>(points.size()),
                         ceilings};
        header.request.sources.clear();  // the descriptor has them
        parent_.send(header);
        finishCompiling();
        if (request.compileOnly) return parent_.send(RunEnd{Outcome::Finished});
        if (request.options.sanitize) sanitize(points);
        forecast_.emplace(experiment, request_, gpu(), ceilings);
        runPoints(points);
        if (request.options.counters) countPoints(experiment);
        if (request.options.lines) profileLines();
        parent_.send(RunEnd{Outcome::Finished});
        retireRunner();
    });
}

Machine SweepExecutor::askMachine(const Describe& question) {
    ask(question);
    Message reply = awaitRunner(Options().effectiveTimeoutSeconds());
    if (auto* machine = std::get_if<Machine>(&reply)) return std::move(*machine);
    throw protocol::LinkLost("The runner did not describe the machine");
}

/// A cold start replaces the runner before its first point, so this leaves it cold.
HardwarePeaks SweepExecutor::askCeilings(const Experiment& experiment, const std::vector<Point>& points) {
    if (gpu() == nullptr) return {};
    const std::optional<MeasurePeaks> wanted = ceilingsFor(*gpu(), experiment, points, request_.options.device);
    if (!wanted) return {};
    try {
        ask(*wanted);
        Message reply = awaitRunner(Options().effectiveTimeoutSeconds());
        auto* const ceilings = std::get_if<HardwarePeaks>(&reply);
        if (ceilings == nullptr) throw protocol::LinkLost("The runner did not measure the ceilings");
        if (!ceilings->problem.empty()) throw protocol::LinkLost(ceilings->problem);
        return std::move(*ceilings);
    } catch (const protocol::LinkLost& lost) {
        runner_.reset();
        return {.problem = lost.what()};
    }
}

/// The one that this run uses, or null.
const GpuModel* SweepExecutor::gpu() const {
    return machine_.gpus.empty() ? nullptr : &machine_.gpus[request_.options.device];
}

void SweepExecutor::runPoints(const std::vector<Point>& points) {
    const Experiment& experiment = code_.experiment;
    if (request_.options.isolated) {
        for (const Point& point : points) {
            retireRunner();
            runBlock(experiment, {&point, 1});
        }
        return;
    }
    for (const Point& pilot : forecast_->pilotsFor(points)) runPilot(pilot);
    for (const std::span<const Point> block : roundBlocks(experiment, points, machine_.availableMemoryBytes))
        runBlock(experiment, block);
}

/// A pilot that is skipped or fails is not reported, since the point that it stands for will be.
void SweepExecutor::runPilot(const Point& point) {
    try {
        perform({.task = Task::Measure, .point = point, .rule = {.exactCount = 1, .budgetSeconds = 1}},
                [&](Message& message) {
                    if (const auto* result = std::get_if<PointResult>(&message); result != nullptr && result->timed())
                        forecast_->learn(point, result->measurement.samplesNs.front());
                });
    } catch (const protocol::LinkLost&) {
        return;
    }
}

/// Why a point cannot run at all, or nothing.
std::string SweepExecutor::whySkipped(const Point& point, const Variant& variant, const Work& work) const {
    const auto tooLarge = [](std::string_view where, double needed, double present) {
        return fmt::format("Needs {} of {} memory, and there is {}", readableAmount(needed, "B"), where,
                           readableAmount(present, "B"));
    };
    if (variant.processor == Processor::Gpu) {
        if (gpu() == nullptr) return "No GPU";
        if (std::string why = workbench::whyTooOld(code_, variant, gpu()->computeCapability); !why.empty()) return why;
        if (work.deviceBytes > gpu()->memoryBytes) return tooLarge("GPU", work.deviceBytes, gpu()->memoryBytes);
    }
    if (std::string why = variant.fromFolder ? workbench::whyUnsuited(code_, point, gpu() != nullptr) : "";
        !why.empty())
        return why;
    if (work.hostBytes > machine_.availableMemoryBytes)
        return tooLarge("host", work.hostBytes, machine_.availableMemoryBytes);
    // A slow submission is held to the timeout, and not to the budget.
    return request_.options.isolated ? "" : forecast_->whySkipped(point);
}

void SweepExecutor::runBlock(const Experiment& experiment, std::span<const Point> points) {
    ++block_;
    round_ = 0;
    const std::int64_t startNs = nowNs();
    std::vector<Timed> timed;
    double restartSeconds = runnerStartSeconds_;
    for (const Point& point : points) {
        const PointResult result = runPoint(experiment, point);
        if (!result.timed()) continue;
        const Measurement& measurement = result.measurement;
        timed.push_back({point, RoundPlan(request_.options), spreadOf(measurement.samplesNs).median});
        timed.back().plan.add(measurement.rounds.at(0));
        restartSeconds += measurement.rounds.front().inputSeconds;
    }

    // A process keeps its own luck with addresses and threads, so a round gets a fresh runner where that costs little.
    constexpr double leastAllowanceSeconds = 0.5;
    const double allowanceSeconds = std::max(leastAllowanceSeconds, secondsSince(startNs) / 3);
    const int restarts =
        request_.options.isolated ? 0 : static_cast<int>(std::min(allowanceSeconds / restartSeconds, maxRounds - 1.0));
    for (round_ = 1; round_ < maxRounds; ++round_) {
        std::erase_if(timed, [](const Timed& one) { return one.dropped || !one.plan.next(); });
        if (timed.empty()) break;
        const auto processOf = [&](int round) { return round * (restarts + 1) / maxRounds; };
        if (processOf(round_) != processOf(round_ - 1)) retireRunner();
        for (Timed& one : timed) revisit(one);
    }
    round_ = 0;
}

void SweepExecutor::revisit(Timed& timed) {
    timed.dropped = true;
    try {
        perform({.task = Task::Revisit,
                 .point = timed.point,
                 .rule = *timed.plan.next(),
                 .expectedNs = timed.firstMedianNs},
                [&](Message& message) {
                    if (const auto* later = std::get_if<PointRound>(&message)) {
                        timed.plan.add(later->round);
                        timed.dropped = false;
                    }
                    parent_.send(message);
                });
    } catch (const protocol::LinkLost& lost) {
        timed.dropped = true;
        std::erase(timedOnGpu_, timed.point);
        parent_.send(PointRound{.point = timed.point, .failure = lost.what()});
    }
}

/// Checks the point, takes its first round and traces it.
PointResult SweepExecutor::runPoint(const Experiment& experiment, const Point& point) {
    const Variant& variant = experiment.descriptor.variant(point.variant);
    const Work work = workOn(gpu(), experiment, point);
    PointResult result{.status = Status::Skipped, .reason = whySkipped(point, variant, work)};
    if (variant.processor == Processor::Gpu && machine_.gpus.empty()) parent_.send(Notice{machine_.gpuProblem});
    if (std::string error = result.reason.empty() ? compileError(point) : ""; !error.empty())
        result = {.status = Status::Failed, .reason = std::move(error)};
    printed_.clear();
    progress_ = {};
    try {
        if (result.reason.empty()) {
            perform({.task = Task::Measure, .point = point, .rule = *RoundPlan(request_.options).next()},
                    [&](Message& message) {
                        if (auto* measured = std::get_if<PointResult>(&message)) result = std::move(*measured);
                    });
        }
    } catch (const protocol::LinkLost& lost) {
        result = {.status = Status::Failed, .reason = lost.what()};
    }

    const bool onGpu = result.timed() ? result.measurement.onGpu : variant.processor == Processor::Gpu;
    result.point = point;
    result.work = work;
    result.measuredAt = timestamp();
    result.device = !onGpu ? machine_.cpu : gpu() == nullptr ? "" : gpu()->name;
    addUsersDetails(result);
    parent_.send(result);
    if (result.timed() && onGpu) {
        timedOnGpu_.push_back(point);
        firstMediansNs_[point] = spreadOf(result.measurement.samplesNs).median;
    }
    if (result.timed()) forecast_->learn(point, spreadOf(result.measurement.samplesNs).median);

    // A CPU's pass shows only its phases, which is not worth a long wait.
    constexpr double longPassNs = 2e8;
    if (!result.timed() || (!onGpu && result.measurement.endToEndNs > longPassNs)) return result;
    try {
        perform({.task = Task::Trace, .point = point}, [&](Message& message) { parent_.send(message); });
    } catch (const protocol::LinkLost& lost) {
        parent_.send(TraceNote{fmt::format("Tracing failed. {}.", lost.what())});
        parent_.send(Notice{fmt::format("Tracing {} failed. {}", toString(point), lost.what())});
    }
    return result;
}

/// In a runner of its own, so that no timing shares a process with the profiler.
void SweepExecutor::countPoints(const Experiment& experiment) {
    retireRunner();
    PointCounters missing;
    const auto take = [&](Message& message) {
        const auto* const counters = std::get_if<PointCounters>(&message);
        if (counters == nullptr || !counters->refused) return parent_.send(message);
        missing = *counters;
        throw protocol::LinkLost(missing.problem);
    };
    for (const std::vector<Point>& group : countingGroups(experiment, timedOnGpu_, request_.options.cache)) {
        // A refusal holds for every point, so after one the runner is not asked again.
        if (!missing.refused) {
            try {
                perform({.task = Task::Count, .point = group.front(), .countedTogether = group}, take);
                continue;
            } catch (const protocol::LinkLost& lost) {
                if (!missing.refused) missing.problem = fmt::format("Reading the counters failed. {}", lost.what());
                parent_.send(Notice{missing.problem});
            }
        }
        for (const Point& point : group) {
            missing.point = point;
            parent_.send(missing);
        }
    }
}

/// Passes the runner's answers to `take`. After any fault the runner is gone, since its GPU context may be poisoned.
void SweepExecutor::perform(Job job, const std::function<void(Message&)>& take) {
    if (request_.options.coldStart && (job.task == Task::Measure || job.task == Task::Trace)) retireRunner();
    job.experiment = request_.experiment;
    job.options = request_.options;
    job.gpuPresent = !machine_.gpus.empty();
    job.block = block_;
    progress_ = {job.point, round_ == 0 ? "starting" : fmt::format("round {} of {}", round_ + 1, maxRounds)};
    if (!runner_ || !runnerHasCode_) {
        job.sources = request_.sources;
        if (builder_) job.libraries = builder_->libraries();
    }
    try {
        if (runner_) runner_->takePrinted();
        ask(job);
        runnerHasCode_ = true;
        while (true) {
            Message message = awaitRunner(request_.options.effectiveTimeoutSeconds());
            if (const auto* ending = std::get_if<RunEnd>(&message)) {
                if (ending->outcome != Outcome::Finished) throw protocol::LinkLost(ending->reason);
                printed_ = runner_->takePrinted();
                if (ending->replaceRunner) retireRunner();
                return;
            }
            take(message);
        }
    } catch (const protocol::LinkLost&) {
        if (runner_) printed_ = runner_->takePrinted();
        runner_.reset();
        throw;
    }
}

void SweepExecutor::ask(const Message& message) {
    if (!runner_) {
        std::vector<std::string> command = runnerWrapper_;
        command.push_back(programFolder() / "warpglass-runner");
        runner_ = std::make_unique<protocol::ChildLink>(
            "The runner", std::make_unique<ChildProcess>(command, ChildSettings{.ownSession = !runnerWrapper_.empty()}),
            "");
        runnerHasCode_ = false;
    }
    runner_->send(message);
}

void SweepExecutor::keepInTouch() {
    if (parent_.askedToStop()) throw Stopped();
    if (nowNs() - progressSentNs_ < protocol::progressEveryNs) return;
    parent_.send(progress_);
    progressSentNs_ = nowNs();
}

/// The runner's next message other than progress. Meanwhile it listens for Stop, and shows the parent heartbeats.
Message SweepExecutor::awaitRunner(double timeoutSeconds) {
    while (true) {
        keepInTouch();
        if (builder_) builder_->advance();
        std::optional<protocol::Received> received = runner_->receive(timeoutSeconds);
        if (!received) continue;
        const auto* progress = std::get_if<Progress>(&received->message);
        if (progress == nullptr) return std::move(received->message);
        if (round_ == 0) progress_.stage = progress->stage;
    }
}

void SweepExecutor::retireRunner() {
    if (!runner_) return;
    runner_->close();
    runner_.reset();
}

}  // namespace warpglass::worker

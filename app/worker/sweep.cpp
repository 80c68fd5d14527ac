#include "app/worker/sweep.h"

#include <fmt/format.h>

#include "app/worker/command.h"
#include "app/worker/counting.h"
#include "app/worker/greeting.h"
#include "gpu/experiments/catalogue.h"
#include "profiling/table/units.h"
#include "support/clock.h"
#include "support/user_error.h"

namespace warpglass {

void Sweep::answer(const std::function<void()>& work) {
    // The Ending goes out before the runner is reaped, which can take a while when it holds much of the GPU's memory.
    const auto end = [&](Outcome outcome, const std::string& reason) {
        if (runner_) runner_->kill();
        parent_.send(Ending{outcome, reason});
    };
    try {
        work();
    } catch (const Stopped&) {
        end(Outcome::Stopped, "");
    } catch (const std::runtime_error& error) {
        end(Outcome::Failed, error.what());
    }
}

void Sweep::describe(const Describe& question) {
    answer([&] { parent_.send(askMachine(question)); });
}

void Sweep::run(const Request& request) {
    answer([&] {
        request_ = request;
        const Experiment& experiment = experimentNamed(request.experiment);
        const std::vector<Point> points = planPoints(experiment.descriptor, request);
        machine_ = askMachine({.loadCupti = request.options.trace});
        if (!machine_.gpus.empty() && request.options.device >= std::ssize(machine_.gpus)) {
            throw UserError("There is no device {}. This machine has {}, counted from 0", request.options.device,
                            counted(machine_.gpus.size(), "GPU"));
        }
        const Ceilings ceilings = askCeilings(experiment, points);
        parent_.send(RunHeader{timestamp(), commandFor(experiment.descriptor, request), experiment.descriptor, request,
                               machine_, static_cast<int>(points.size()), ceilings});
        for (const Point& point : points) runPoint(experiment, point);
        if (request.options.counters) countPoints(experiment);
        parent_.send(Ending{Outcome::Finished});
        retireRunner();
    });
}

Machine Sweep::askMachine(const Describe& question) {
    ask(question);
    Message reply = awaitRunner(Options().patienceSeconds());
    if (auto* machine = std::get_if<Machine>(&reply)) return std::move(*machine);
    throw LinkLost("The runner did not describe the machine");
}

/// A cold start replaces the runner before its first point, so this leaves it cold.
Ceilings Sweep::askCeilings(const Experiment& experiment, const std::vector<Point>& points) {
    const std::optional<MeasureCeilings> wanted = ceilingsFor(experiment, points, request_.options.device);
    if (!wanted || machine_.gpus.empty()) return {};
    try {
        ask(*wanted);
        Message reply = awaitRunner(Options().patienceSeconds());
        auto* const ceilings = std::get_if<Ceilings>(&reply);
        if (ceilings == nullptr) throw LinkLost("The runner did not measure the ceilings");
        if (!ceilings->problem.empty()) throw LinkLost(ceilings->problem);
        return std::move(*ceilings);
    } catch (const LinkLost& lost) {
        runner_.reset();
        return {.problem = lost.what()};
    }
}

/// Why a point cannot run at all, or nothing.
std::string Sweep::obstacle(const Variant& variant, const Work& work) const {
    const auto tooLarge = [](std::string_view where, double needed, double present) {
        return fmt::format("Needs {} of {} memory, and there is {}", readableAmount(needed, "B"), where,
                           readableAmount(present, "B"));
    };
    if (variant.processor == Processor::Gpu) {
        if (machine_.gpus.empty()) return "No GPU";
        const double present = machine_.gpus[request_.options.device].memoryBytes;
        if (work.deviceBytes > present) return tooLarge("GPU", work.deviceBytes, present);
    }
    return work.hostBytes > machine_.availableMemoryBytes
               ? tooLarge("host", work.hostBytes, machine_.availableMemoryBytes)
               : "";
}

void Sweep::runPoint(const Experiment& experiment, const Point& point) {
    const Variant& variant = experiment.descriptor.variant(point.variant);
    const Work work = experiment.work(point);
    PointResult result{.status = Status::Skipped, .reason = obstacle(variant, work)};
    if (variant.processor == Processor::Gpu && machine_.gpus.empty()) parent_.send(Notice{machine_.gpuProblem});
    try {
        if (result.reason.empty()) {
            perform(Task::Measure, point, [&](Message& message) {
                if (auto* measured = std::get_if<PointResult>(&message)) result = std::move(*measured);
            });
        }
    } catch (const LinkLost& lost) {
        result = {.status = Status::Failed, .reason = lost.what()};
    }

    const bool onGpu = result.timed() ? result.measurement.onGpu : variant.processor == Processor::Gpu;
    result.point = point;
    result.work = work;
    result.measuredAt = timestamp();
    result.device = !onGpu ? machine_.cpu : machine_.gpus.empty() ? "" : machine_.gpus[request_.options.device].name;
    parent_.send(result);
    if (result.timed() && onGpu) timedOnGpu_.push_back(point);

    // A CPU's pass shows only its phases, which is not worth a long wait.
    constexpr double longPassNs = 2e8;
    if (!result.timed() || (!onGpu && result.measurement.endToEndNs > longPassNs)) return;
    try {
        perform(Task::Trace, point, [&](Message& message) { parent_.send(message); });
    } catch (const LinkLost& lost) {
        parent_.send(TraceNote{fmt::format("Tracing failed. {}.", lost.what())});
        parent_.send(Notice{fmt::format("Tracing {} failed. {}", spell(point), lost.what())});
    }
}

/// In a runner of its own, so that no timing shares a process with the profiler.
void Sweep::countPoints(const Experiment& experiment) {
    retireRunner();
    PointCounters missing;
    const auto take = [&](Message& message) {
        const auto* const counters = std::get_if<PointCounters>(&message);
        if (counters == nullptr || !counters->refused) return parent_.send(message);
        missing = *counters;
        throw LinkLost(missing.problem);
    };
    for (const std::vector<Point>& group : countingGroups(experiment, timedOnGpu_, request_.options.cache)) {
        // A refusal holds for every point, so after one the runner is not asked again.
        if (!missing.refused) {
            try {
                perform(Task::Count, group.front(), take, group);
                continue;
            } catch (const LinkLost& lost) {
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
void Sweep::perform(Task task, const Point& point, const std::function<void(Message&)>& take,
                    const std::vector<Point>& together) {
    if (request_.options.coldStart && task != Task::Count) retireRunner();
    progress_ = {point, "starting"};
    try {
        ask(Job{task, request_.experiment, point, request_.options, !machine_.gpus.empty(), together});
        while (true) {
            Message message = awaitRunner(request_.options.patienceSeconds());
            if (const auto* ending = std::get_if<Ending>(&message)) {
                if (ending->outcome == Outcome::Finished) return;
                throw LinkLost(ending->reason);
            }
            take(message);
        }
    } catch (const LinkLost&) {
        runner_.reset();
        throw;
    }
}

void Sweep::ask(const Message& message) {
    if (!runner_)
        runner_ = std::make_unique<Link>("The runner", std::vector<std::string>{programFolder() / "warpglass-runner"});
    runner_->send(message);
}

/// The runner's next message other than progress. Meanwhile it listens for Stop, and shows the parent signs of life.
Message Sweep::awaitRunner(double patienceSeconds) {
    while (true) {
        if (parent_.askedToStop()) throw Stopped();
        if (nowNs() - progressSentNs_ >= progressEveryNs) {
            parent_.send(progress_);
            progressSentNs_ = nowNs();
        }
        std::optional<Received> received = runner_->receive(patienceSeconds);
        if (!received) continue;
        const auto* progress = std::get_if<Progress>(&received->message);
        if (progress == nullptr) return std::move(received->message);
        progress_.stage = progress->stage;
    }
}

void Sweep::retireRunner() {
    if (!runner_) return;
    runner_->close();
    runner_.reset();
}

}  // namespace warpglass

#include "app/models/lessons/step_runner.h"

#include <chrono>
#include <utility>

#include "app/qt_strings.h"
#include "support/user_error.h"

namespace warpglass::models {

StepRunner::StepRunner(RunController& controller, const std::vector<lessons::Step>& steps,
                       const lessons::RecordedRuns& recorded)
    : controller_(controller), steps_(steps), recorded_(recorded) {
    entries_.reserve(steps.size());
    for (const lessons::Step& step : steps) entries_.push_back({step.request});

    connect(&replay_, &Replay::advanced, this, [this](const RecordingPtr& soFar) {
        entries_[replayedStep_].recording = soFar;
        emit changed();
    });
    const WorkerConnection& connection = controller.targets().connection();
    connect(&connection, &WorkerConnection::advanced, this, [this](const RecordingPtr& soFar) {
        if (liveStep_ && !soFar->ending() && std::exchange(entries_[*liveStep_].recording, soFar) != soFar)
            emit changed();
    });
    connect(&connection, &WorkerConnection::finished, this, &StepRunner::finishLive);
    connect(&connection, &WorkerConnection::machineKnown, this, &StepRunner::changed);
    connect(&connection, &WorkerConnection::waitingChanged, this, [this](const QString& words) {
        if (liveStep_) tell(words);
    });
}

StepRunner::~StepRunner() {
    if (liveStep_) controller_.stop();
}

void StepRunner::need(std::size_t step) {
    Entry& entry = entries_[step];
    if (entry.recording || !entry.whyNone.empty() || liveStep_ == step) return;
    const bool allowed = controller_.mayRun(entry.request);
    const RecordingPtr whole = goesLive() && allowed ? nullptr : recordedFor(step);
    if (!whole && !allowed) {
        entry.whyNone = "This step has no recording, and you have not agreed to run its code.";
    } else if (!whole && (goesLive() || !lessons::needsGpu(*steps_[step].descriptor, entry.request))) {
        if (controller_.running()) return;
        entry.live = true;
        liveStep_ = step;
        controller_.run(entry.request);
    } else if (whole) {
        // Nobody is told of these two, which would ask for the same step again.
        const QSignalBlocker quiet(this);
        replay_.skipToEnd();
        replayedStep_ = step;
        replay_.start(whole, [](const Point&) { return true; }, std::chrono::milliseconds(2000));
    } else {
        entry.whyNone = recorded_.whyMissing(*steps_[step].descriptor, entry.request) + ".";
    }
}

void StepRunner::forget(std::size_t step) {
    if (replayedStep_ == step) replay_.cancel();
    if (liveStep_ == step) {
        liveStep_.reset();
        controller_.stop();
    }
    entries_[step] = {entries_[step].request};
    emit changed();
}

bool StepRunner::skipToResult(std::size_t step) {
    if (replay_.active() && replayedStep_ == step) {
        replay_.skipToEnd();
        return true;
    }
    const RecordingPtr whole = liveStep_ == step ? recordedFor(step) : nullptr;
    if (!whole) return false;
    liveStep_.reset();
    controller_.stop();
    entries_[step] = {entries_[step].request, whole};
    tell("This is the recording. R runs it live.");
    return true;
}

bool StepRunner::setValues(std::size_t step, const std::string& parameter, const std::string& text) {
    Request request = entries_[step].request;
    if (std::exchange(request.values.at(parameter), text) == text) {
        tell({});
        return true;
    }
    try {
        const Descriptor& descriptor = *steps_[step].descriptor;
        planPoints(descriptor, request);
        if (!goesLive() && lessons::needsGpu(descriptor, request) && !recorded_.find(descriptor, request)) {
            throw UserError("{}.", recorded_.whyMissing(descriptor, request));
        }
    } catch (const UserError& error) {
        tell(qt(error.what()));
        return false;
    }
    entries_[step].request = request;
    clearNotice();
    const RecordingPtr recorded = goesLive() ? nullptr : recordedFor(step);
    if (const RecordedPoint* const missing = recorded ? lessons::untimedVariant(*recorded) : nullptr)
        notice_ = qt(missing->variant().label + " was not timed here. " + missing->reason + '.');
    forget(step);
    return true;
}

/// A target that has not been asked yet is given the benefit of the doubt.
bool StepRunner::gpuInReach() const {
    const TargetModel& targets = controller_.targets();
    return targets.machine() ? targets.hasGpu() : !targets.target().isThisMachine();
}

RecordingPtr StepRunner::recordedFor(std::size_t step) const {
    return recorded_.find(*steps_[step].descriptor, entries_[step].request);
}

bool StepRunner::goesLive() const {
    return liveWanted_ && gpuInReach();
}

void StepRunner::setLive(bool wanted) {
    liveWanted_ = wanted;
    for (Entry& entry : entries_) entry.whyNone.clear();
    tell(goesLive() ? "Steps now run live."
         : wanted   ? "There is no GPU here. Leave with Esc, and choose a machine beside Run."
                    : "Steps now replay their recordings.");
}

QString StepRunner::origin(std::size_t step) const {
    const Entry& entry = entries_[step];
    const QString where =
        qt(controller_.targets().target().isThisMachine() ? "this machine" : controller_.targets().target().label());
    if (!entry.recording && !entry.live) {
        const bool allowed = controller_.mayRun(entry.request);
        if (!(goesLive() && allowed) && recordedFor(step)) return "Will replay a recording";
        if (!allowed) return "Not recorded";
        return goesLive() || !lessons::needsGpu(*steps_[step].descriptor, entry.request) ? "Will run live on " + where
                                                                                         : "Not recorded";
    }
    if (!entry.recording || !entry.recording->started()) return "Starting on " + where;
    const RunHeader& header = entry.recording->header();
    const std::vector<GpuModel>& gpus = header.machine.gpus;
    const auto device = static_cast<std::size_t>(header.request.options.device);
    const QString hardware = qt(device < gpus.size() ? gpus[device].name : header.machine.cpu);
    if (liveStep_ != step) return (entry.live ? "Measured live on " : "Recorded on ") + hardware;
    return "Measuring on " + hardware +
           QString(": %1 of %2").arg(entry.recording->points().size()).arg(header.pointCount);
}

void StepRunner::finishLive(const RecordingPtr& recording) {
    if (const std::optional<std::size_t> step = std::exchange(liveStep_, std::nullopt)) {
        Entry& entry = entries_[*step];
        const std::string problem = lessons::whyUnusable(*recording);
        const bool hasFallback = !problem.empty() && recordedFor(*step);
        liveWanted_ &= recording->ending()->outcome != Outcome::Failed;
        entry.recording = recording;
        if (hasFallback) entry = {entry.request, recordedFor(*step)};
        if (!entry.recording->started()) entry = {.request = entry.request, .whyNone = problem + "."};
        notice_ = problem.empty() ? "" : qt(problem) + (hasFallback ? ". This is the recording." : ".");
        if (!liveWanted_ && !problem.empty()) notice_ += " L goes live again.";
    }
    emit changed();
}

void StepRunner::tell(const QString& notice) {
    notice_ = notice;
    emit changed();
}

}  // namespace warpglass::models

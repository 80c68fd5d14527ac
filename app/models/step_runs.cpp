#include "app/models/step_runs.h"

#include <chrono>
#include <utility>

#include "app/models/qt_text.h"
#include "app/models/session.h"
#include "gpu/experiments/catalogue.h"
#include "gpu/harness/value_syntax.h"
#include "support/user_error.h"

namespace warpglass {

StepRuns::StepRuns(Session& session, const std::vector<Step>& steps, const RecordedRuns& recorded)
    : session_(session), recorded_(recorded) {
    entries_.reserve(steps.size());
    for (const Step& step : steps) entries_.push_back({step.request});

    connect(&replay_, &Replay::advanced, this, [this](const RecordingPtr& soFar) {
        entries_[replayedStep_].recording = soFar;
        emit changed();
    });
    const LiveRun& live = session.live();
    connect(&live, &LiveRun::advanced, this, [this](const RecordingPtr& soFar) {
        if (liveStep_ && !soFar->ending() && std::exchange(entries_[*liveStep_].recording, soFar) != soFar)
            emit changed();
    });
    connect(&live, &LiveRun::finished, this, &StepRuns::finishLive);
    connect(&live, &LiveRun::machineKnown, this, &StepRuns::changed);
    connect(&live, &LiveRun::waitingChanged, this, [this](const QString& words) {
        if (liveStep_) tell(words);
    });
}

StepRuns::~StepRuns() {
    if (liveStep_) session_.stop();
}

void StepRuns::need(std::size_t step) {
    Entry& entry = entries_[step];
    if (entry.recording || !entry.whyNone.empty() || liveStep_ == step) return;
    const RecordingPtr whole = goesLive() ? nullptr : recorded_.find(entry.request);
    if (goesLive() || (!whole && !needsGpu(entry.request))) {
        if (session_.running()) return;
        entry.live = true;
        liveStep_ = step;
        session_.run(entry.request);
    } else if (whole) {
        // Nobody is told of these two, which would ask for the same step again.
        const QSignalBlocker quiet(this);
        replay_.skipToEnd();
        replayedStep_ = step;
        replay_.start(whole, [](const Point&) { return true; }, std::chrono::milliseconds(2000));
    } else {
        entry.whyNone = "These parameters were never recorded, and there is no GPU to run them on.";
    }
}

void StepRuns::forget(std::size_t step) {
    if (replayedStep_ == step) replay_.cancel();
    if (liveStep_ == step) {
        liveStep_.reset();
        session_.stop();
    }
    entries_[step] = {entries_[step].request};
    emit changed();
}

bool StepRuns::hurry(std::size_t step) {
    if (replay_.active() && replayedStep_ == step) {
        replay_.skipToEnd();
        return true;
    }
    const RecordingPtr whole = liveStep_ == step ? recorded_.find(entries_[step].request) : nullptr;
    if (!whole) return false;
    liveStep_.reset();
    session_.stop();
    entries_[step] = {entries_[step].request, whole};
    tell("This is the recording. R runs it live.");
    return true;
}

bool StepRuns::setValues(std::size_t step, const std::string& parameter, const std::string& text) {
    Request request = entries_[step].request;
    if (std::exchange(request.values.at(parameter), text) == text) {
        tell({});
        return true;
    }
    try {
        planPoints(experimentNamed(request.experiment).descriptor, request);
        if (!goesLive() && needsGpu(request) && !recorded_.find(request)) {
            const std::vector<Value> offered = recorded_.valuesFor(request, parameter);
            throw UserError("{} = {} needs a GPU.{}", parameter, text,
                            offered.empty() ? "" : " Recorded: " + spellValues(offered));
        }
    } catch (const UserError& error) {
        tell(qt(error.what()));
        return false;
    }
    entries_[step].request = request;
    clearNotice();
    forget(step);
    return true;
}

/// A target that has not been asked yet is given the benefit of the doubt.
bool StepRuns::gpuInReach() const {
    return session_.machine() ? session_.hasGpu() : !session_.target().isThisMachine();
}

bool StepRuns::goesLive() const {
    return liveWanted_ && gpuInReach();
}

void StepRuns::setLive(bool wanted) {
    liveWanted_ = wanted;
    for (Entry& entry : entries_) entry.whyNone.clear();
    tell(goesLive() ? "Steps now run live."
         : wanted   ? "There is no GPU here. Leave with Esc, and choose a machine beside Run."
                    : "Steps now replay their recordings.");
}

QString StepRuns::origin(std::size_t step) const {
    const Entry& entry = entries_[step];
    const QString where = qt(session_.target().isThisMachine() ? "this machine" : session_.target().label());
    if (!entry.recording && !entry.live) return goesLive() ? "Will run live on " + where : "Will replay a recording";
    if (!entry.recording || !entry.recording->started()) return "Starting on " + where;
    const RunHeader& header = entry.recording->header();
    const std::vector<GpuModel>& gpus = header.machine.gpus;
    const auto device = static_cast<std::size_t>(header.request.options.device);
    const QString hardware = qt(device < gpus.size() ? gpus[device].name : header.machine.cpu);
    if (liveStep_ != step) return (entry.live ? "Measured live on " : "Recorded on ") + hardware;
    return "Measuring on " + hardware +
           QString(": %1 of %2").arg(entry.recording->points().size()).arg(header.pointCount);
}

void StepRuns::finishLive(const RecordingPtr& recording) {
    if (const std::optional<std::size_t> step = std::exchange(liveStep_, std::nullopt)) {
        Entry& entry = entries_[*step];
        const std::string problem = whyUnusable(*recording);
        const bool hasFallback = !problem.empty() && recorded_.find(entry.request);
        liveWanted_ &= recording->ending()->outcome != Outcome::Failed;
        entry.recording = recording;
        if (hasFallback) entry = {entry.request, recorded_.find(entry.request)};
        if (!entry.recording->started()) entry = {.request = entry.request, .whyNone = problem + "."};
        notice_ = problem.empty() ? "" : qt(problem) + (hasFallback ? ". This is the recording." : ".");
        if (!liveWanted_ && !problem.empty()) notice_ += " L goes live again.";
    }
    emit changed();
}

void StepRuns::tell(const QString& notice) {
    notice_ = notice;
    emit changed();
}

}  // namespace warpglass

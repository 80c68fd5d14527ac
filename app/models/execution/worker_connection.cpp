#include "app/models/execution/worker_connection.h"

#include <set>
#include <utility>

#include <QElapsedTimer>

#include "app/qt_strings.h"
#include "support/user_error.h"

namespace warpglass::models {
namespace {

Request withoutTimedPoints(Request request, const Recording& run) {
    std::set<Point> omitted(request.omitted.begin(), request.omitted.end());
    for (const auto& point : run.points()) {
        if (point->timed() && omitted.insert(point->point).second) request.omitted.push_back(point->point);
    }
    return request;
}

}  // namespace

WorkerConnection::WorkerConnection() : client_(std::make_unique<client::WorkerClient>()) {
    workerContext_.moveToThread(&thread_);
    thread_.start();
}

WorkerConnection::~WorkerConnection() {
    stop();
    postToWorker([this] {
        client_.reset();
        thread_.quit();
    });
    thread_.wait();
}

void WorkerConnection::choose(const client::Target& target) {
    target_ = target;
    ++latestQuestion_;
    postToWorker([this, target] {
        if (!client_->target().reachesSameAs(target)) client_ = std::make_unique<client::WorkerClient>(target);
        machineSent_ = false;
    });
    if (std::exchange(connecting_, false)) emit connectingChanged();
}

void WorkerConnection::describe(const Describe& question) {
    stopWanted_ = false;
    connecting_ = true;
    postToWorker([this, question, number = ++latestQuestion_] {
        std::optional<Machine> machine;
        QString problem;
        try {
            machine = client_->describe(question, [&](const Progress& progress) {
                sendWaiting(progress.waiting);
                return !stopWanted_ && number == latestQuestion_;
            });
        } catch (const UserError& error) {
            if (!stopWanted_) problem = qt(error.what());
        }
        machineSent_ = machine.has_value();
        sendWaiting("");
        postToUi([this, number, machine, problem] {
            if (number != latestQuestion_) return;
            connecting_ = false;
            if (machine) emit machineKnown(*machine);
            if (!problem.isEmpty()) emit machineUnknown(problem);
            emit connectingChanged();
        });
    });
    emit connectingChanged();
}

void WorkerConnection::sendWaiting(const std::string& words) {
    if (std::exchange(waitingSent_, words) == words) return;
    postToUi([this, words] {
        waiting_ = words.empty() ? "" : qt("Waiting for " + target_.label() + " (" + words + "). Stop cancels it.");
        emit waitingChanged(waiting_);
    });
}

void WorkerConnection::sendMachine(const Recording& begun) {
    if (std::exchange(machineSent_, true)) return;
    postToUi([this, machine = begun.isProgram() ? begun.programHeader().machine : begun.header().machine] {
        emit machineKnown(machine);
    });
}

void WorkerConnection::start(const Request& request, const std::filesystem::path& path, const RecordingPtr& earlier) {
    profiling_ = false;
    compilingOnly_ = request.compileOnly;
    const auto run = [this, request](Recorder& recorder, const auto& watch) {
        client_->run(withoutTimedPoints(request, recorder.recording()), recorder, watch);
    };
    begin(run, path, earlier);
}

void WorkerConnection::profile(const ProfileRequest& request, const std::filesystem::path& path) {
    profiling_ = true;
    compilingOnly_ = false;
    pauseWanted_ = request.capture.paused;
    const auto run = [this, request](Recorder& recorder, const auto& watch) {
        bool paused = request.capture.paused;
        const auto passOnPause = [&](const Progress& progress) {
            if (recorder.recording().started() && paused != pauseWanted_) client_->setPaused(paused = !paused);
            return watch(progress);
        };
        client_->profile(request, recorder, passOnPause,
                         [this](const ProgramOutput& output) { output_ += output.text; });
    };
    begin(run, path, nullptr);
}

void WorkerConnection::grade(grading::Grader grader, const Paths& submissions) {
    profiling_ = false;
    compilingOnly_ = false;
    running_ = true;
    stopWanted_ = false;
    postToWorker([this, grader = std::move(grader), submissions]() mutable {
        const auto watch = [this](const Progress& progress) {
            sendWaiting(progress.waiting);
            return !stopWanted_;
        };
        QString problem;
        try {
            grader.grade(submissions, *client_, watch, [&](const grading::Grade&) {
                postToUi([this, soFar = grader.grading()] { emit graded(soFar); });
            });
        } catch (const UserError& error) {
            problem = qt(error.what());
        }
        sendWaiting("");
        postToUi([this, result = grader.grading(), problem] {
            running_ = false;
            emit gradingEnded(result, problem);
        });
    });
    emit gradingBegan();
}

void WorkerConnection::begin(const Record& record, const std::filesystem::path& path, const RecordingPtr& earlier) {
    running_ = true;
    stopWanted_ = false;
    postToWorker([this, record, path, earlier] { runOnThread(record, path, earlier); });
}

void WorkerConnection::sendOutput() {
    // More than this in one frame would stall the window that lays it out.
    constexpr std::size_t maxBytes = 16'000;
    if (output_.size() > maxBytes)
        output_.replace(0, output_.size() - maxBytes, "\n[Output came too fast, and some is left out here]\n");
    if (!output_.empty()) postToUi([this, text = qt(std::exchange(output_, {}))] { emit printed(text); });
}

/// Null if Stop came first.
std::unique_ptr<Recorder> WorkerConnection::awaitRecorder(const std::filesystem::path& path,
                                                          const RecordingPtr& earlier) {
    if (!earlier) return std::make_unique<Recorder>(path);
    const auto tell = [this](const QString& text) { postToUi([this, text] { emit waitingChanged(text); }); };
    auto recorder = std::make_unique<Recorder>(path, *earlier);
    if (!recorder->lockedOut()) return recorder;
    tell("Another Warpglass is still recording this run. Your points are added when it ends. Stop cancels that.");
    while (recorder->lockedOut() && !stopWanted_) {
        QThread::msleep(100);
        recorder = std::make_unique<Recorder>(path, *earlier);
    }
    tell("");
    return recorder->lockedOut() ? nullptr : std::move(recorder);
}

void WorkerConnection::sendFinished(const RecordingPtr& recording) {
    postToUi([this, recording] {
        running_ = false;
        emit finished(recording);
    });
}

void WorkerConnection::runOnThread(const Record& record, const std::filesystem::path& path,
                                   const RecordingPtr& earlier) {
    constexpr qint64 frameMs = 33;
    std::unique_ptr<Recorder> recorder = awaitRecorder(path, earlier);
    if (!recorder) {
        const auto neverBegun = std::make_shared<Recording>();
        neverBegun->add(RunEnd{Outcome::Stopped});
        return sendFinished(neverBegun);
    }
    const auto before = std::make_shared<const Recording>(recorder->recording());
    RecordingPtr snapshot = before;
    bool saveFailureTold = false;
    const auto tellOfSaving = [&](const std::string& saveError) {
        if (saveError.empty()) return;
        saveFailureTold = true;
        postToUi([this, reason = qt(saveError), path, snapshot] { emit saveFailed(reason, path, snapshot); });
    };

    QElapsedTimer sinceUpdate;
    sinceUpdate.start();
    record(*recorder, [&](const Progress& progress) {
        sendWaiting(progress.waiting);
        const Recording& now = recorder->recording();
        if (now.started() && !now.sharesAllWith(*before)) sendMachine(now);
        if (sinceUpdate.hasExpired(frameMs)) {
            sinceUpdate.restart();
            // The same snapshot tells the window that there is nothing new to work out.
            if (!snapshot->sharesAllWith(recorder->recording()))
                snapshot = std::make_shared<const Recording>(recorder->recording());
            postToUi([this, snapshot, progress] { emit advanced(snapshot, progress); });
            sendOutput();
            if (!saveFailureTold && now.started()) tellOfSaving(recorder->saveError());
        }
        return !stopWanted_;
    });
    sendOutput();
    sendWaiting("");
    snapshot = std::make_shared<const Recording>(recorder->recording());
    const std::string saveError = recorder->saveError();
    recorder.reset();  // the file is unlocked before the window can act on the run's end
    sendFinished(snapshot);
    tellOfSaving(saveError);
}

}  // namespace warpglass::models

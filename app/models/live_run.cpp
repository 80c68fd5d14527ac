#include "app/models/live_run.h"

#include <utility>

#include <QElapsedTimer>

#include "app/models/qt_text.h"
#include "app/worker/client.h"
#include "support/user_error.h"

namespace warpglass {

LiveRun::LiveRun() : client_(std::make_unique<WorkerClient>()) {
    away_.moveToThread(&thread_);
    thread_.start();
}

LiveRun::~LiveRun() {
    stop();
    sendAway([this] {
        client_.reset();
        thread_.quit();
    });
    thread_.wait();
}

void LiveRun::choose(const Target& target) {
    target_ = target;
    ++latestQuestion_;
    sendAway([this, target] {
        if (!client_->target().reachesSameAs(target)) client_ = std::make_unique<WorkerClient>(target);
        machineSent_ = false;
    });
    if (std::exchange(connecting_, false)) emit connectingChanged();
}

void LiveRun::describe(const Describe& question) {
    stopWanted_ = false;
    connecting_ = true;
    sendAway([this, question, number = ++latestQuestion_] {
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
        sendHome([this, number, machine, problem] {
            if (number != latestQuestion_) return;
            connecting_ = false;
            if (machine) emit machineKnown(*machine);
            if (!problem.isEmpty()) emit machineUnknown(problem);
            emit connectingChanged();
        });
    });
    emit connectingChanged();
}

void LiveRun::sendWaiting(const std::string& words) {
    if (std::exchange(waitingSent_, words) == words) return;
    sendHome([this, words] {
        waiting_ = words.empty() ? "" : qt("Waiting for " + target_.label() + " (" + words + "). Stop cancels it.");
        emit waitingChanged(waiting_);
    });
}

void LiveRun::sendMachine(const Recording& begun) {
    if (std::exchange(machineSent_, true)) return;
    sendHome([this, machine = begun.isProgram() ? begun.programHeader().machine : begun.header().machine] {
        emit machineKnown(machine);
    });
}

void LiveRun::start(const Request& request, const std::filesystem::path& path, const RecordingPtr& earlier) {
    profiling_ = false;
    begin([this, request](Recorder& recorder, const auto& watch) { client_->run(request, recorder, watch); }, path,
          earlier);
}

void LiveRun::profile(const ProfileRequest& request, const std::filesystem::path& path) {
    profiling_ = true;
    const auto keep = [this](const ProgramOutput& output) { output_ += output.text; };
    begin([this, request, keep](Recorder& recorder,
                                const auto& watch) { client_->profile(request, recorder, watch, keep); },
          path, nullptr);
}

void LiveRun::begin(const Record& record, const std::filesystem::path& path, const RecordingPtr& earlier) {
    running_ = true;
    stopWanted_ = false;
    sendAway([this, record, path, earlier] { runOnThread(record, path, earlier); });
}

void LiveRun::sendOutput() {
    // More than this in one frame would stall the window that lays it out.
    constexpr std::size_t mostBytes = 16'000;
    if (output_.size() > mostBytes)
        output_.replace(0, output_.size() - mostBytes, "\n[Output came too fast, and some is left out here]\n");
    if (!output_.empty()) sendHome([this, text = qt(std::exchange(output_, {}))] { emit printed(text); });
}

void LiveRun::runOnThread(const Record& record, const std::filesystem::path& path, const RecordingPtr& earlier) {
    constexpr qint64 frameMs = 33;
    Recorder recorder(path, earlier ? *earlier : Recording());
    auto snapshot = std::make_shared<const Recording>(recorder.recording());
    bool saveFailureTold = false;
    const auto tellOfSaving = [&] {
        if (recorder.saveError().empty()) return;
        saveFailureTold = true;
        sendHome(
            [this, reason = qt(recorder.saveError()), path, snapshot] { emit saveFailed(reason, path, snapshot); });
    };

    QElapsedTimer sinceUpdate;
    sinceUpdate.start();
    record(recorder, [&](const Progress& progress) {
        sendWaiting(progress.waiting);
        const Recording& now = recorder.recording();
        if (now.started() && !(earlier && now.sharesAllWith(*earlier))) sendMachine(now);
        if (sinceUpdate.hasExpired(frameMs)) {
            sinceUpdate.restart();
            // The same snapshot tells the window that there is nothing new to work out.
            if (!snapshot->sharesAllWith(recorder.recording()))
                snapshot = std::make_shared<const Recording>(recorder.recording());
            sendHome([this, snapshot, progress] { emit advanced(snapshot, progress); });
            sendOutput();
            if (!saveFailureTold && now.started()) tellOfSaving();
        }
        return !stopWanted_;
    });
    sendOutput();
    sendWaiting("");
    snapshot = std::make_shared<const Recording>(recorder.recording());
    sendHome([this, snapshot] {
        running_ = false;
        emit finished(snapshot);
    });
    tellOfSaving();
}

}  // namespace warpglass

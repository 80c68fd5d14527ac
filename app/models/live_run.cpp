#include "app/models/live_run.h"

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

void LiveRun::connectTo(const std::string& launcher) {
    stopWanted_ = false;
    sendAway([this, launcher] {
        client_ = std::make_unique<WorkerClient>(launcher);
        try {
            const Machine machine = client_->describe({}, [this](const Progress&) { return !stopWanted_; });
            sendHome([this, machine] { emit machineKnown(machine); });
        } catch (const UserError& error) {
            sendHome([this, reason = qt(error.what())] { emit machineUnknown(reason); });
        }
    });
}

void LiveRun::start(const Request& request, const std::filesystem::path& path, const RecordingPtr& earlier) {
    running_ = true;
    stopWanted_ = false;
    sendAway([this, request, path, earlier] { runOnThread(request, path, earlier); });
}

void LiveRun::runOnThread(const Request& request, const std::filesystem::path& path, const RecordingPtr& earlier) {
    constexpr qint64 frameMs = 33;
    Recorder recorder(path, earlier ? *earlier : Recording());
    auto snapshot = std::make_shared<const Recording>(recorder.recording());
    bool saveFailureTold = false;
    const auto tellOfSaving = [&] {
        if (recorder.saveError().empty() || std::exchange(saveFailureTold, true)) return;
        sendHome([this, reason = qt(recorder.saveError())] { emit saveFailed(reason); });
    };

    QElapsedTimer sinceUpdate;
    sinceUpdate.start();
    client_->run(request, recorder, [&](const Progress& progress) {
        if (sinceUpdate.hasExpired(frameMs)) {
            sinceUpdate.restart();
            // The same snapshot tells the window that there is nothing new to work out.
            if (!snapshot->sharesAllWith(recorder.recording()))
                snapshot = std::make_shared<const Recording>(recorder.recording());
            sendHome([this, snapshot, progress] { emit advanced(snapshot, progress); });
            tellOfSaving();
        }
        return !stopWanted_;
    });
    sendHome([this, whole = std::make_shared<const Recording>(recorder.recording())] {
        running_ = false;
        emit finished(whole);
    });
    tellOfSaving();
}

}  // namespace warpglass

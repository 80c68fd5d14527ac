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
        if (recorder.saveError().empty() || std::exchange(saveFailureTold, true)) return;
        sendHome([this, reason = qt(recorder.saveError())] { emit saveFailed(reason); });
    };

    QElapsedTimer sinceUpdate;
    sinceUpdate.start();
    record(recorder, [&](const Progress& progress) {
        if (sinceUpdate.hasExpired(frameMs)) {
            sinceUpdate.restart();
            // The same snapshot tells the window that there is nothing new to work out.
            if (!snapshot->sharesAllWith(recorder.recording()))
                snapshot = std::make_shared<const Recording>(recorder.recording());
            sendHome([this, snapshot, progress] { emit advanced(snapshot, progress); });
            sendOutput();
            tellOfSaving();
        }
        return !stopWanted_;
    });
    sendOutput();
    sendHome([this, whole = std::make_shared<const Recording>(recorder.recording())] {
        running_ = false;
        emit finished(whole);
    });
    tellOfSaving();
}

}  // namespace warpglass

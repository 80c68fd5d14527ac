#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include <QObject>
#include <QThread>

#include "app/recording/recording.h"

namespace warpglass {

class Recorder;
class WorkerClient;

using RecordingPtr = std::shared_ptr<const Recording>;

/// Talks to the worker on a thread of its own. Its signals arrive on the thread that made it.
class LiveRun final : public QObject {
    Q_OBJECT

public:
    LiveRun();
    ~LiveRun() override;

    /// Asks the machine behind a launcher what it has. Later runs go there.
    void connectTo(const std::string& launcher);

    /// Records into `path`, going on from `earlier` if that is not null.
    void start(const Request& request, const std::filesystem::path& path, const RecordingPtr& earlier);
    void profile(const ProfileRequest& request, const std::filesystem::path& path);
    void stop() { stopWanted_ = true; }
    bool running() const { return running_; }

    /// Whether the latest run is a program's.
    bool profiling() const { return profiling_; }

signals:
    void machineKnown(const warpglass::Machine& machine);
    void machineUnknown(const QString& reason);

    /// About 30 times a second at most. The recording may not have started.
    void advanced(const warpglass::RecordingPtr& recording, const warpglass::Progress& progress);

    /// Of a flood, only the end.
    void printed(const QString& text);
    void saveFailed(const QString& reason);
    void finished(const warpglass::RecordingPtr& recording);

private:
    using Record = std::function<void(Recorder&, const std::function<bool(const Progress&)>& watch)>;

    void begin(const Record& record, const std::filesystem::path& path, const RecordingPtr& earlier);
    void runOnThread(const Record& record, const std::filesystem::path& path, const RecordingPtr& earlier);
    void sendOutput();

    template <class Call>
    void sendHome(Call call) {
        QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
    }

    template <class Call>
    void sendAway(Call call) {
        QMetaObject::invokeMethod(&away_, std::move(call), Qt::QueuedConnection);
    }

    QThread thread_;
    QObject away_;                          ///< lives on thread_
    std::unique_ptr<WorkerClient> client_;  ///< used on thread_ alone
    std::string output_;                    ///< not sent yet; used on thread_ alone
    std::atomic<bool> stopWanted_ = false;
    bool running_ = false;
    bool profiling_ = false;
};

}  // namespace warpglass

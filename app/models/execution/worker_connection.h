#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include <QObject>
#include <QThread>

#include "app/client/target.h"
#include "app/client/worker_client.h"
#include "app/grading/grader.h"
#include "app/models/runs/loaded_run.h"

namespace warpglass::models {

/// The window's connection to a worker, which outlives single runs. It uses a thread of its own, and emits its signals
/// on the UI thread.
class WorkerConnection final : public QObject {
    Q_OBJECT

public:
    WorkerConnection();
    ~WorkerConnection() override;

    /// Sets the target for later runs. It starts nothing, and releases the previous target's worker or its place in a
    /// queue.
    void choose(const client::Target& target);
    const client::Target& target() const { return target_; }

    /// Asks the target for its hardware, which may mean waiting in a queue. A run also emits machineKnown() if nobody
    /// has asked yet.
    void describe(const Describe& question);
    bool connecting() const { return connecting_; }

    /// Returns what the connection is waiting for, such as a Slurm queue, or an empty string.
    const QString& waiting() const { return waiting_; }

    /// Records into `path`, appending to `earlier` if that is not null. If another process is still recording that run,
    /// this waits for it, and then skips the points that it has measured.
    void start(const Request& request, const std::filesystem::path& path, const RecordingPtr& earlier);
    void profile(const ProfileRequest& request, const std::filesystem::path& path);

    /// Counts as a run until gradingEnded(), but records nothing and emits neither advanced() nor finished().
    void grade(grading::Grader grader, const Paths& submissions);

    /// Stops the run, or cancels a connection attempt.
    void stop() { stopWanted_ = true; }

    /// Pauses or resumes the recording of the program that is running.
    void setPaused(bool paused) { pauseWanted_ = paused; }
    bool paused() const { return pauseWanted_; }

    bool running() const { return running_; }

    /// Whether the latest run is a program's.
    bool profiling() const { return profiling_; }

    /// Whether the latest run only compiles.
    bool compilingOnly() const { return compilingOnly_; }

signals:
    void machineKnown(const warpglass::Machine& machine);
    void machineUnknown(const QString& reason);
    void connectingChanged();
    void waitingChanged(const QString& text);

    /// Emitted as a run progresses, at most about 30 times a second. The recording may not have started.
    void advanced(const warpglass::models::RecordingPtr& recording, const warpglass::Progress& progress);

    /// Emitted with the profiled program's output. If it comes too fast, only the latest lines are passed on.
    void printed(const QString& text);

    /// Emitted when writing the run's file first fails, and once more after finished().
    void saveFailed(const QString& reason, const std::filesystem::path& path,
                    const warpglass::models::RecordingPtr& soFar);
    void finished(const warpglass::models::RecordingPtr& recording);

    void gradingBegan();
    void graded(const warpglass::grading::Grading& soFar);

    /// `problem` is empty if the grading finished or was stopped.
    void gradingEnded(const warpglass::grading::Grading& graded, const QString& problem);

private:
    using Record = std::function<void(Recorder&, const std::function<bool(const Progress&)>& watch)>;

    void begin(const Record& record, const std::filesystem::path& path, const RecordingPtr& earlier);
    void runOnThread(const Record& record, const std::filesystem::path& path, const RecordingPtr& earlier);
    std::unique_ptr<Recorder> awaitRecorder(const std::filesystem::path& path, const RecordingPtr& earlier);
    void sendFinished(const RecordingPtr& recording);
    void sendOutput();
    void sendWaiting(const std::string& words);
    void sendMachine(const Recording& begun);

    template <class Call>
    void postToUi(Call call) {
        QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
    }

    template <class Call>
    void postToWorker(Call call) {
        QMetaObject::invokeMethod(&workerContext_, std::move(call), Qt::QueuedConnection);
    }

    QThread thread_;
    QObject workerContext_;                         ///< lives on thread_
    std::unique_ptr<client::WorkerClient> client_;  ///< used on thread_ alone
    std::string output_;                            ///< not sent yet; used on thread_ alone
    std::string waitingSent_;                       ///< used on thread_ alone
    bool machineSent_ = false;                      ///< used on thread_ alone
    std::atomic<bool> stopWanted_ = false;
    std::atomic<bool> pauseWanted_ = false;
    std::atomic<int> latestQuestion_ = 0;  ///< numbers describe() calls; a new one cancels the last
    client::Target target_;
    QString waiting_;
    bool connecting_ = false;
    bool running_ = false;
    bool profiling_ = false;
    bool compilingOnly_ = false;
};

}  // namespace warpglass::models

#pragma once

#include <filesystem>

#include <QObject>

#include "app/models/common/notifier.h"
#include "app/models/execution/worker_connection.h"
#include "app/models/runs/run_history_model.h"

namespace warpglass::models {

/// Tracks a running experiment: its entry in the history, its progress, and how it ended.
class ExperimentRun final : public QObject {
    Q_OBJECT

public:
    ExperimentRun(WorkerConnection& connection, RunHistoryModel& history, Notifier& notifier);

    /// Starts a run. If `earlier` is not null, appends to it: in place if its file is in the history and writable, and
    /// otherwise in a copy in the history.
    void start(const Request& request, const RecordingPtr& earlier, const std::filesystem::path& earlierPath);

    /// Returns the latest run's file, or an empty path if there was no run.
    const std::filesystem::path& path() const { return path_; }

signals:
    /// Emitted when the run's header has arrived and the history lists the run.
    void began(const warpglass::models::RecordingPtr& soFar);
    void grew(const warpglass::models::RecordingPtr& soFar);
    void neverBegan();

    /// `total` is 0 while that is not known.
    void progressed(int done, int total, const QString& doing);

private:
    void take(const RecordingPtr& recording);
    void advance(const RecordingPtr& recording, const Progress& progress);
    void finish(const RecordingPtr& recording);

    WorkerConnection& connection_;
    RunHistoryModel& history_;
    Notifier& notifier_;
    std::filesystem::path path_;
    RecordingPtr latest_;  ///< null until it has begun, and once it has ended
};

}  // namespace warpglass::models

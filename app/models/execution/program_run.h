#pragma once

#include <filesystem>
#include <map>

#include <QObject>

#include "app/models/common/notifier.h"
#include "app/models/execution/worker_connection.h"
#include "app/models/runs/run_history_model.h"

namespace warpglass::models {

/// A program to profile, as it is typed.
struct ProgramForm {
    QString command;
    QString folder;
    QString environment;  ///< NAME=VALUE words
    CaptureOptions capture;
    bool lacksSecrets = false;  ///< the command came from a recording, and still has the mask for a credential

    /// Throws UserError.
    ProfileRequest request() const;

    /// Returns why the program cannot run, or an empty string.
    std::string problem() const;
};

/// Returns a regular expression that matches only this name.
std::string patternOf(const std::string& kernel);

/// "Your own program": its form, and the latest run that this window made of it.
class ProgramRun final : public QObject {
    Q_OBJECT

public:
    ProgramRun(WorkerConnection& connection, RunHistoryModel& history, Notifier& notifier);

    const ProgramForm& form() const { return form_; }
    void setForm(ProgramForm form);

    /// Puts the command of one of the user's own runs back into the form.
    void restoreCommand(const std::filesystem::path& path, const Recording& recording);

    /// Profiles the form's command, unless something is running.
    void start();

    /// Whether the form's command may stand for that of this recording: it is one of the user's own.
    static bool isOwn(const std::filesystem::path& path, const Recording& recording);

    /// Runs the form's command for the counters of the kernel with this whole name.
    void explain(const std::string& kernel);

    void setPaused(bool paused);
    bool paused() const { return connection_.paused(); }

    /// The latest run's path and recording: empty and null if there was none. The recording may not have started.
    const std::filesystem::path& latestPath() const { return latestPath_; }
    const RecordingPtr& latest() const { return latest_; }

    bool running() const { return connection_.running() && connection_.profiling(); }

    /// Drops the latest run if this is its path, after its file was deleted.
    void forget(const std::filesystem::path& path);

signals:
    void formChanged();
    void started();
    void pausedChanged();

    /// Emitted when latest() has grown.
    void advanced();

    void printed(const QString& text);

private:
    void startWith(const CaptureOptions& capture);
    void take(const RecordingPtr& recording);
    void finish(const RecordingPtr& recording);

    WorkerConnection& connection_;
    RunHistoryModel& history_;
    Notifier& notifier_;
    ProgramForm form_;
    std::filesystem::path latestPath_;
    RecordingPtr latest_;
    std::map<std::filesystem::path, QString> typedCommands_;  ///< of this window's runs, with their credentials
};

}  // namespace warpglass::models

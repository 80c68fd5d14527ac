#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include <QObject>

#include "app/analysis/results/result_set.h"
#include "app/models/runs/file_loader.h"
#include "app/models/runs/run_history_model.h"
#include "support/severity.h"

namespace warpglass::models {

/// The recordings that a window holds in memory, by file path.
class RecordingCache final : public QObject {
    Q_OBJECT

public:
    explicit RecordingCache(RunHistoryModel& history) : history_(history) {}

    RunHistoryModel& history() { return history_; }
    FileLoader& loader() { return loader_; }
    bool busy() const { return loader_.busy(); }

    /// Reads the files that are not cached yet, lists them in the history, and calls `then` with those that were
    /// left out. It cancels any earlier load.
    void load(const Paths& paths, const std::function<void(const Paths& unread)>& then);

    /// Returns null if the recording is not cached.
    RecordingPtr find(const std::filesystem::path& path) const;
    void put(const std::filesystem::path& path, const RecordingPtr& recording) { recordings_[path] = recording; }

    /// Removes a recording from the cache, and returns it. An unsaved one stays.
    RecordingPtr take(const std::filesystem::path& path);
    void keepOnly(const Paths& paths);

    /// Keeps a run whose file could not be written, until release() is called.
    void holdUnsaved(const std::filesystem::path& path, const RecordingPtr& recording);
    void release(const std::filesystem::path& path) { unsaved_.erase(path); }
    std::size_t unsavedCount() const { return unsaved_.size(); }

    /// Returns the cached ones among these, each labelled as in the history.
    std::vector<analysis::Run> runs(const Paths& paths) const;

signals:
    void message(const QString& text, warpglass::Severity severity);

    /// Emitted for files that belong in the list of recent files: not for demos, the history or pasted text.
    void opened(const warpglass::models::Paths& files);

private:
    RunHistoryModel& history_;
    std::map<std::filesystem::path, RecordingPtr> recordings_;
    std::set<std::filesystem::path> unsaved_;
    FileLoader loader_;
};

}  // namespace warpglass::models

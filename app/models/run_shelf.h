#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include <QObject>

#include "app/analysis/study.h"
#include "app/analysis/trust.h"
#include "app/models/file_loader.h"
#include "app/models/history.h"

namespace warpglass {

/// The recordings that a window holds in memory, by the paths of their files.
class RunShelf final : public QObject {
    Q_OBJECT

public:
    explicit RunShelf(History& history) : history_(history) {}

    FileLoader& loader() { return loader_; }
    bool busy() const { return loader_.busy(); }

    /// Reads those that are not here yet, lists them in the history, and calls `then`. Gives up any earlier load.
    void load(const Paths& paths, const std::function<void()>& then);

    /// Null if it is not here.
    RecordingPtr find(const std::filesystem::path& path) const;
    void put(const std::filesystem::path& path, const RecordingPtr& recording) { recordings_[path] = recording; }

    /// Gives what find() would, and lets go of it.
    RecordingPtr take(const std::filesystem::path& path);
    void keepOnly(const Paths& paths);

    /// For a run whose file could not be written. Nothing but release() lets go of it.
    void holdUnsaved(const std::filesystem::path& path, const RecordingPtr& recording);
    void release(const std::filesystem::path& path) { unsaved_.erase(path); }
    std::size_t unsavedCount() const { return unsaved_.size(); }

    /// Those of them that are here, each under its name in the history.
    std::vector<Run> runs(const Paths& paths) const;

signals:
    void message(const QString& text, warpglass::Tone tone);

    /// Only of the user's own files, which are worth offering again.
    void opened(const warpglass::Paths& files);

private:
    History& history_;
    std::map<std::filesystem::path, RecordingPtr> recordings_;
    std::set<std::filesystem::path> unsaved_;
    FileLoader loader_;
};

}  // namespace warpglass

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <QAbstractListModel>
#include <QDateTime>
#include <QSettings>

#include "app/models/common/latest_job.h"
#include "app/models/runs/loaded_run.h"

namespace warpglass::models {

/// Whether the file is among the shipped recordings.
bool isDemo(const std::filesystem::path& path);

/// Whether it is a recording in the history's own folder.
bool isInHistory(const std::filesystem::path& path);

/// One line of the list of runs.
struct RunEntry {
    enum class Origin : std::uint8_t { History, Opened, Demo };

    RunEntry(std::filesystem::path file, const RunHeader& header);
    RunEntry(std::filesystem::path file, const ProgramHeader& header);
    explicit RunEntry(const LoadedRun& run);

    std::filesystem::path path;
    Paths files{path};  ///< `path`, and any files that were merged with it
    Origin origin = Origin::Opened;
    std::optional<std::string> experiment;  ///< none for a program
    QDateTime startedAt;
    QString summary;       ///< its preset or its command
    QString title;         ///< shown until the user names the run
    QString preciseTitle;  ///< shown in its place if another listed run has that title
    QString details;
    bool onGpu = false;
    bool hasReplayedTimes = false;
    bool overlaid = false;

private:
    RunEntry(std::filesystem::path file, const std::string& started, const std::string& command,
             const Machine& machine);

    /// Sets the title: the time and the summary for a run of the history, and otherwise the file's name.
    void setTitle(const QString& what);
};

/// The runs of one experiment: starred ones, then the newest, then the shipped recordings. Editing a row names its
/// run, and checking it draws that run over the one shown. Names, stars and notes are kept beside the recordings.
class RunHistoryModel final : public QAbstractListModel {
    Q_OBJECT

public:
    enum Role : std::uint16_t { StarRole = Qt::UserRole, DemoRole };

    RunHistoryModel();

    /// Where names, stars and notes are kept, and under which key.
    static std::filesystem::path labelsPath();
    static QString labelKey(const QString& file, const char* field);

    /// Reads the headers of the history and of the shipped recordings, in the background.
    void scan();
    bool busy() const { return job_.busy(); }

    /// Chooses which runs are listed.
    void showExperiment(const std::string& experiment) { showRunsOf(experiment); }
    void showPrograms() { showRunsOf(std::nullopt); }

    /// Replaces an entry with the same path.
    void add(RunEntry entry);

    /// Deletes the files that are in the history folder, and only unlists the others. Throws UserError at the first
    /// that cannot be deleted.
    void remove(const Paths& paths);

    /// Searches the runs of all experiments. Returns null if there is none.
    const RunEntry* find(const std::filesystem::path& path) const;

    const RunEntry& at(int row) const { return entries_[rows_[row]]; }
    QModelIndex indexOf(const std::filesystem::path& path) const;
    Paths overlaid() const;
    void overlay(const std::filesystem::path& path) { setData(indexOf(path), Qt::Checked, Qt::CheckStateRole); }

    /// The user's own text about a run.
    QString notes(const std::filesystem::path& path) const;
    void setNotes(const std::filesystem::path& path, const QString& text);

    /// Returns the user's newest run, or null.
    const RunEntry* latest(bool onlyOnGpu) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

signals:
    void scanned();

    /// Emitted when a run is renamed, checked or unchecked.
    void overlaysChanged();
    void failed(const QString& message);

private:
    void showRunsOf(const std::optional<std::string>& experiment);
    void insert(RunEntry entry);
    const QString& titleOf(const RunEntry& entry) const;
    void arrange();
    void saveLabels();

    std::vector<RunEntry> entries_;
    std::vector<std::size_t> rows_;
    QHash<QString, int> titleUses_;                         ///< among the rows
    std::optional<std::string> experiment_{std::in_place};  ///< as in RunEntry; empty lists nothing
    QSettings labels_;
    LatestJob job_;
};

}  // namespace warpglass::models

#include "app/models/runs/run_history_model.h"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include <QLocale>
#include <QScopeGuard>

#include "app/analysis/reports/program_report.h"
#include "app/analysis/results/result_set.h"
#include "app/models/runs/history_cleanup.h"
#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "support/find_by_name.h"
#include "support/secrets.h"
#include "support/user_error.h"

namespace warpglass::models {
namespace {

using Origin = RunEntry::Origin;

/// The preset, or else what was changed from it.
QString summaryOf(const RunHeader& header) {
    const Preset* const preset = findNamed(header.descriptor.presets, header.request.preset);
    if (preset == nullptr) return qt(header.descriptor.title);
    const Request usual = presetRequest(header.descriptor, preset->name);
    QStringList changes;
    for (const auto& [name, text] : header.request.values) {
        if (!usual.values.contains(name) || usual.values.at(name) != text) changes << qt(name) + ' ' + qt(text);
    }
    return changes.isEmpty() ? qt(preset->label) : changes.join(", ");
}

const std::string& deviceOf(const Machine& machine) {
    return machine.gpus.empty() ? machine.cpu : machine.gpus.front().name;
}

QString keyOf(const std::filesystem::path& path, const char* field) {
    return RunHistoryModel::labelKey(qtPath(isInHistory(path) || isDemo(path) ? path.filename() : path), field);
}

/// A run's name often starts as its command.
QString masked(const QString& name) {
    return qt(withSecretsMasked(name.toStdString()));
}

}  // namespace

bool isDemo(const std::filesystem::path& path) {
    return path.parent_path() == demoFolder();
}

bool isInHistory(const std::filesystem::path& path) {
    return path.parent_path() == historyFolder() && path.extension() == recordingExtension;
}

RunEntry::RunEntry(std::filesystem::path file, const std::string& started, const std::string& command,
                   const Machine& machine)
    : path(std::move(file)),
      startedAt(QDateTime::fromString(qt(started), Qt::ISODate).toLocalTime()),
      onGpu(!machine.gpus.empty()) {
    QStringList lines{QLocale::c().toString(startedAt, "d MMMM yyyy, HH:mm"), qt(deviceOf(machine)), qt(command),
                      qtPath(path)};
    lines.removeAll("");
    details = lines.join('\n');
    if (isDemo(path)) origin = Origin::Demo;
    if (isInHistory(path)) origin = Origin::History;
}

RunEntry::RunEntry(std::filesystem::path file, const RunHeader& header)
    : RunEntry(std::move(file), header.startedAt, header.command, header.machine) {
    experiment = header.descriptor.name;
    // An attempt's file begins with the points of an earlier run, and only its name has its own time.
    const QDateTime named =
        QDateTime::fromString(qtPath(path.filename()).left(15) + 'Z', "yyyyMMdd-HHmmsst").toLocalTime();
    if (origin == Origin::History && named > startedAt) startedAt = named;
    setTitle(summaryOf(header));
    if (origin != Origin::Demo) return;
    const QString model = qt(analysis::shortDeviceName(deviceOf(header.machine))).section(' ', 0, 0);
    title = path.stem() == *experiment ? "Recorded on an " + model : summaryOf(header) + " · " + model;
}

RunEntry::RunEntry(std::filesystem::path file, const ProgramHeader& header)
    : RunEntry(std::move(file), header.startedAt, header.command, header.machine) {
    hasReplayedTimes = header.counters;
    setTitle((header.counters ? "Counters · " : "") + qt(analysis::shortCommand(header.command)).simplified());
}

RunEntry::RunEntry(const LoadedRun& run)
    : RunEntry(run.recording->isProgram() ? RunEntry(run.files.front(), run.recording->programHeader())
                                          : RunEntry(run.files.front(), run.recording->header())) {
    files = run.files;
    hasReplayedTimes |= run.recording->countedLaunches() != nullptr;
    // The files of one run often differ only in their extensions.
    if (run.recording->isImported()) title = qtPath(path.filename());
    if (files.size() > 1) title += QString(" (and %1 more)").arg(files.size() - 1);
    if (run.recording->isImported() || files.size() > 1) preciseTitle.clear();
}

void RunEntry::setTitle(const QString& what) {
    summary = what;
    title = qtPath(path.stem());
    if (origin != Origin::History) return;
    const bool today = startedAt.date() == QDate::currentDate();
    title = QLocale::c().toString(startedAt, today ? "HH:mm" : "d MMM") + " · " + summary;
    preciseTitle = QLocale::c().toString(startedAt, today ? "HH:mm:ss" : "d MMM HH:mm") + " · " + summary;
}

RunHistoryModel::RunHistoryModel() : labels_(qtPath(labelsPath()), QSettings::IniFormat) {}

std::filesystem::path RunHistoryModel::labelsPath() {
    return historyFolder() / "labels.ini";
}

QString RunHistoryModel::labelKey(const QString& file, const char* field) {
    return QString::fromLatin1(file.toUtf8().toPercentEncoding()) + '/' + field;
}

void RunHistoryModel::scan() {
    const auto readHeaders = [] {
        std::vector<RunEntry> found;
        for (const auto& folder : {historyFolder(), demoFolder()}) {
            for (const std::filesystem::path& path : recordingsIn(folder)) {
                try {
                    std::visit([&](const auto& header) { found.emplace_back(path, header); }, readHeader(path));
                } catch (const UserError&) {
                    continue;  // a run that never began, or a later release's; opening it by hand says which
                }
            }
        }
        return found;
    };
    job_.start(
        readHeaders,
        [this](const std::vector<RunEntry>& found) {
            for (const RunEntry& entry : found) insert(entry);
            arrange();
            emit scanned();
        },
        [this](const QString&) { emit scanned(); });
}

void RunHistoryModel::showRunsOf(const std::optional<std::string>& experiment) {
    if (std::exchange(experiment_, experiment) != experiment) arrange();
}

void RunHistoryModel::insert(RunEntry entry) {
    const auto old = std::ranges::find(entries_, entry.path, &RunEntry::path);
    if (old == entries_.end()) return entries_.push_back(std::move(entry));
    entry.overlaid = old->overlaid;
    *old = std::move(entry);
}

void RunHistoryModel::add(RunEntry entry) {
    insert(std::move(entry));
    arrange();
}

void RunHistoryModel::remove(const Paths& paths) {
    std::set<std::filesystem::path> removed;
    const QScopeGuard forget([&] {
        beginResetModel();
        std::erase_if(entries_, [&](const RunEntry& entry) { return removed.contains(entry.path); });
        rows_.clear();
        endResetModel();
        arrange();
    });
    for (const std::filesystem::path& path : paths) {
        if (isDemo(path)) continue;
        if (isInHistory(path)) deleteRun(path);
        for (const char* field : {"name", "starred"}) labels_.remove(keyOf(path, field));
        if (isInHistory(path)) labels_.remove(keyOf(path, "notes"));
        removed.insert(path);
    }
}

const RunEntry* RunHistoryModel::find(const std::filesystem::path& path) const {
    const auto entry = std::ranges::find(entries_, path, &RunEntry::path);
    return entry == entries_.end() ? nullptr : &*entry;
}

const QString& RunHistoryModel::titleOf(const RunEntry& entry) const {
    return titleUses_.value(entry.title) > 1 && !entry.preciseTitle.isEmpty() ? entry.preciseTitle : entry.title;
}

void RunHistoryModel::arrange() {
    beginResetModel();
    rows_.clear();
    titleUses_.clear();
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (entries_[i].experiment != experiment_) continue;
        rows_.push_back(i);
        ++titleUses_[entries_[i].title];
    }
    std::ranges::sort(rows_, {}, [&](std::size_t i) {
        const RunEntry& entry = entries_[i];
        const bool demo = entry.origin == Origin::Demo;
        // An experiment's main recording has the shortest name of the shipped ones. Another tool's file may not say
        // when it was made, and then counts as new.
        const qint64 age = demo                        ? std::ssize(entry.path.native())
                           : entry.startedAt.isValid() ? -entry.startedAt.toSecsSinceEpoch()
                                                       : std::numeric_limits<qint64>::min();
        return std::tuple(!labels_.value(keyOf(entry.path, "starred")).toBool(), demo, age, entries_.size() - i);
    });
    endResetModel();
}

void RunHistoryModel::saveLabels() {
    // Objects on one file share their changes, but each keeps its first error for good.
    QSettings attempt(labels_.fileName(), QSettings::IniFormat);
    attempt.sync();
    if (attempt.status() == QSettings::AccessError)
        emit failed("Cannot write " + labels_.fileName() +
                    ". Names, stars and notes last only while this window is open.");
}

QModelIndex RunHistoryModel::indexOf(const std::filesystem::path& path) const {
    for (int row = 0; row < rowCount(); ++row) {
        if (at(row).path == path) return index(row);
    }
    return {};
}

Paths RunHistoryModel::overlaid() const {
    Paths paths;
    for (int row = 0; row < rowCount(); ++row) {
        if (at(row).overlaid) paths.push_back(at(row).path);
    }
    return paths;
}

QString RunHistoryModel::notes(const std::filesystem::path& path) const {
    return labels_.value(keyOf(path, "notes")).toString();
}

void RunHistoryModel::setNotes(const std::filesystem::path& path, const QString& text) {
    text.isEmpty() ? labels_.remove(keyOf(path, "notes")) : labels_.setValue(keyOf(path, "notes"), text);
    saveLabels();
}

const RunEntry* RunHistoryModel::latest(bool onlyOnGpu) const {
    const RunEntry* latest = nullptr;
    for (const std::size_t i : rows_) {
        const RunEntry& entry = entries_[i];
        if (entry.origin == Origin::History && (entry.onGpu || !onlyOnGpu) &&
            (latest == nullptr || entry.startedAt > latest->startedAt))
            latest = &entry;
    }
    return latest;
}

int RunHistoryModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant RunHistoryModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const RunEntry& entry = at(index.row());
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole: return masked(labels_.value(keyOf(entry.path, "name"), titleOf(entry)).toString());
    case Qt::ToolTipRole: return plainTooltip(entry.details);
    case Qt::CheckStateRole: return !experiment_ ? QVariant() : entry.overlaid ? Qt::Checked : Qt::Unchecked;
    case StarRole: return labels_.value(keyOf(entry.path, "starred")).toBool();
    case DemoRole: return entry.origin == Origin::Demo;
    default: return {};
    }
}

bool RunHistoryModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid()) return false;
    RunEntry& entry = entries_[rows_[index.row()]];
    if (role == StarRole) {
        labels_.setValue(keyOf(entry.path, "starred"), value.toBool());
        saveLabels();
        arrange();
        return true;
    }
    if (role == Qt::CheckStateRole && experiment_) {
        entry.overlaid = value.toInt() == Qt::Checked;
    } else if (const QString name = masked(value.toString().simplified()); role == Qt::EditRole) {
        name.isEmpty() || name == titleOf(entry) ? labels_.remove(keyOf(entry.path, "name"))
                                                 : labels_.setValue(keyOf(entry.path, "name"), name);
        saveLabels();
    } else {
        return false;
    }
    emit dataChanged(index, index);
    emit overlaysChanged();
    return true;
}

Qt::ItemFlags RunHistoryModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) return {};
    const Qt::ItemFlags common = QAbstractListModel::flags(index) | Qt::ItemIsUserCheckable;
    return at(index.row()).origin == Origin::Demo ? common : common | Qt::ItemIsEditable;
}

}  // namespace warpglass::models

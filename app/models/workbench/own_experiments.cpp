#include "app/models/workbench/own_experiments.h"

#include <algorithm>
#include <utility>

#include "app/models/common/settings.h"
#include "app/qt_strings.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass::models {

namespace fs = std::filesystem;

OwnExperiments::OwnExperiments(const Catalogue& builtIn) : builtIn_(builtIn), catalogue_(builtIn) {
    noticeSoon_.setSingleShot(true);
    noticeSoon_.setInterval(200);  // an editor may write in several steps
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &noticeSoon_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &noticeSoon_, qOverload<>(&QTimer::start));
    connect(&noticeSoon_, &QTimer::timeout, this, &OwnExperiments::noticeChanges);

    const QVariantMap saved = settings::ownExperiments.get();
    for (const auto& [name, value] : saved.asKeyValueRange()) {
        const QStringList paths = value.toStringList();
        workbench::Location location{name.toStdString(), stdPath(paths.value(0))};
        for (const QString& path : paths.mid(1)) location.variantFiles.push_back(stdPath(path));
        if (location.folder.empty() == (builtIn.find(location.name) == nullptr)) continue;
        entries_[location.name] = {location};
        reload(location.name);
    }
}

std::string OwnExperiments::addFolder(const fs::path& folder) {
    workbench::Location location = workbench::locate(builtIn_, fs::absolute(folder));
    const auto same =
        std::ranges::find(entries_, location.folder, [](const auto& entry) { return entry.second.location.folder; });
    if (same != entries_.end()) {
        reload(same->first);
        return same->first;
    }
    // Two folders of one name are two experiments, unless the first has gone.
    const std::string plain = location.name;
    for (int count = 2;
         entries_.contains(location.name) && workbench::isExperimentFolder(entries_.at(location.name).location.folder);
         ++count)
        location.name = plain + '-' + std::to_string(count);
    entries_[location.name] = {location};
    remember(location.name);
    reload(location.name);
    return location.name;
}

void OwnExperiments::addVariant(const std::string& experiment, const fs::path& file) {
    workbench::Location location =
        entries_.contains(experiment) ? entries_.at(experiment).location : workbench::Location{experiment};
    if (!contains(location.variantFiles, file)) location.variantFiles.push_back(file);
    workbench::readSource(file);
    workbench::loadUserCode(builtIn_, presentPart(location));
    entries_[experiment].location = location;
    remember(experiment);
    reload(experiment);
}

void OwnExperiments::forgetVariant(const std::string& experiment, const fs::path& file) {
    std::erase(entries_.at(experiment).location.variantFiles, file);
    remember(experiment);
    reload(experiment);
}

void OwnExperiments::forgetFolder(const std::string& experiment) {
    entries_.erase(experiment);
    catalogue_.remove(experiment);
    remember(experiment);
    watchFiles();
    emit changed(experiment);
}

const workbench::Location* OwnExperiments::locationOf(const std::string& experiment) const {
    return entries_.contains(experiment) ? &entries_.at(experiment).location : nullptr;
}

workbench::Location OwnExperiments::problemLocation(const std::string& experiment) const {
    return {experiment, entries_.contains(experiment) ? entries_.at(experiment).location.folder : fs::path()};
}

bool OwnExperiments::hasKernel(const std::string& experiment) const {
    const Experiment* const shipped = builtIn_.find(experiment);
    return !problemLocation(experiment).folder.empty() || (shipped != nullptr && !shipped->folder.empty());
}

std::string OwnExperiments::titleOf(const Experiment& experiment) const {
    const Descriptor& descriptor = experiment.descriptor;
    const auto namesakes = std::ranges::count(catalogue_.all(), descriptor.title,
                                              [](const Experiment& one) { return one.descriptor.title; });
    return namesakes > 1 && builtIn_.find(descriptor.name) == nullptr ? descriptor.name + " · " + descriptor.title
                                                                      : descriptor.title;
}

std::map<std::string, fs::path> OwnExperiments::filesOf(const std::string& experiment) const {
    return entries_.contains(experiment) ? entries_.at(experiment).files : std::map<std::string, fs::path>();
}

std::string OwnExperiments::ownerOf(const fs::path& file) const {
    for (const auto& [experiment, entry] : entries_) {
        if (const auto found = entry.files.find(file.filename()); found != entry.files.end() && found->second == file)
            return experiment;
    }
    return "";
}

/// An added file that is missing, as on a disk that is not mounted, is left out until it is back.
workbench::Location OwnExperiments::presentPart(const workbench::Location& location) {
    workbench::Location present = location;
    std::erase_if(present.variantFiles, [](const fs::path& file) {
        std::error_code ignored;
        return !fs::exists(file, ignored);
    });
    return present;
}

void OwnExperiments::reload(const std::string& experiment) {
    if (!entries_.contains(experiment)) return;
    Entry& entry = entries_.at(experiment);
    const Entry before = entry;
    try {
        const workbench::Location present = presentPart(entry.location);
        entry.files = workbench::filesAt(present);
        entry.sources = workbench::readSources(present);
        if (entry.sources != before.sources || !before.problem.empty())
            catalogue_.put(workbench::userCodeOf(builtIn_, experiment, entry.sources).experiment);
        entry.problem.clear();
    } catch (const UserError& error) {
        entry.problem = error.what();
    }
    watchFiles();
    if (entry.sources != before.sources || entry.problem != before.problem) emit changed(std::string(experiment));
}

std::string OwnExperiments::problem(const std::string& experiment) const {
    return entries_.contains(experiment) ? entries_.at(experiment).problem : "";
}

bool OwnExperiments::owns(const std::string& experiment, const Sources& sources) const {
    return sources.empty() ||
           (entries_.contains(experiment) && std::ranges::includes(entries_.at(experiment).sources, sources));
}

const Experiment& OwnExperiments::borrow(const std::string& experiment, const Sources& sources) {
    const auto known = std::ranges::find_if(borrowed_, [&](const Experiment& one) {
        return one.descriptor.name == experiment && usersFiles(one.descriptor) == sources;
    });
    return known != borrowed_.end()
               ? *known
               : borrowed_.emplace_back(workbench::userCodeOf(builtIn_, experiment, sources).experiment);
}

bool OwnExperiments::isBorrowed(const Experiment& experiment) const {
    return std::ranges::any_of(borrowed_, [&](const Experiment& one) { return &one == &experiment; });
}

void OwnExperiments::noticeChanges() {
    std::map<std::string, Sources> before;
    for (const auto& [experiment, entry] : entries_) before[experiment] = entry.sources;
    for (const auto& [experiment, old] : before) {
        reload(experiment);
        if (!entries_.contains(experiment)) continue;
        std::vector<std::string> saved;
        for (const auto& [file, text] : entries_.at(experiment).sources) {
            if (!old.contains(file) || old.at(file) != text) saved.push_back(file);
        }
        if (!saved.empty()) emit savedElsewhere(experiment, saved);
    }
}

/// Many editors save by putting a new file in the old one's place, which only a watch on the folder sees.
void OwnExperiments::watchFiles() {
    QSet<QString> wanted;
    for (const auto& [experiment, entry] : entries_) {
        if (!entry.location.folder.empty()) wanted << qtPath(entry.location.folder);
        for (const auto& [name, path] : entry.files) wanted << qtPath(path) << qtPath(path.parent_path());
    }
    for (const QString& path : watcher_.files() + watcher_.directories()) {
        if (!wanted.remove(path)) watcher_.removePath(path);
    }
    if (!wanted.isEmpty()) watcher_.addPaths(wanted.values());
}

/// Another window's entries are kept.
void OwnExperiments::remember(const std::string& experiment) const {
    QVariantMap saved = settings::ownExperiments.get();
    saved.remove(qt(experiment));
    if (const workbench::Location* const location = locationOf(experiment)) {
        QStringList paths{qtPath(location->folder)};
        for (const fs::path& file : location->variantFiles) paths << qtPath(file);
        saved[qt(experiment)] = paths;
    }
    settings::ownExperiments.set(saved);
}

}  // namespace warpglass::models

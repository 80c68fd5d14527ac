#pragma once

#include <list>
#include <map>

#include <QFileSystemWatcher>
#include <QObject>
#include <QTimer>

#include "gpu/workbench/folder_files.h"

namespace warpglass::models {

/// The window's catalogue: the built-in experiments, the variants that the user added to them, and the user's folders.
/// It remembers them, and follows their files on disk. It never compiles or runs anything.
class OwnExperiments final : public QObject {
    Q_OBJECT

public:
    /// `builtIn` must outlive it.
    explicit OwnExperiments(const Catalogue& builtIn);

    const Catalogue& builtIn() const { return builtIn_; }
    const Catalogue& catalogue() const { return catalogue_; }

    /// Returns the experiment's name. A faulty folder is kept too, and problem() says what is wrong with it.
    std::string addFolder(const std::filesystem::path& folder);

    /// Throws UserError, and adds nothing, if the file cannot be a variant of that experiment.
    void addVariant(const std::string& experiment, const std::filesystem::path& file);

    /// Both leave the files alone.
    void forgetVariant(const std::string& experiment, const std::filesystem::path& file);
    void forgetFolder(const std::string& experiment);

    /// Returns null for an experiment with no files of the user's.
    const workbench::Location* locationOf(const std::string& experiment) const;

    /// Returns where an experiment's problem and its own variants are, without the variants that were added to it.
    workbench::Location problemLocation(const std::string& experiment) const;

    /// Whether a file can be a variant of it. Experiments that time CUDA's own calls have no kernel to replace.
    bool hasKernel(const std::string& experiment) const;

    /// Returns its title, and for a folder whose title another experiment has too, its name before that.
    std::string titleOf(const Experiment& experiment) const;

    /// Returns the user's files of an experiment, by their names.
    std::map<std::string, std::filesystem::path> filesOf(const std::string& experiment) const;

    /// Returns the experiment that has this file, or an empty string.
    std::string ownerOf(const std::filesystem::path& file) const;

    /// Reads an experiment's files now. If they are faulty, the catalogue keeps what it had.
    void reload(const std::string& experiment);
    std::string problem(const std::string& experiment) const;

    /// Whether these are the experiment's files as they are on disk, or some of them.
    bool owns(const std::string& experiment, const Sources& sources) const;

    /// Returns an experiment made of code from a recording or a lesson. It is in no catalogue. Throws UserError.
    const Experiment& borrow(const std::string& experiment, const Sources& sources);
    bool isBorrowed(const Experiment& experiment) const;

signals:
    /// Emitted when the experiment's entry in the catalogue, or its problem, has changed.
    void changed(const std::string& experiment);

    /// Emitted after changed(), when files have changed on disk without a call of reload().
    void savedElsewhere(const std::string& experiment, const std::vector<std::string>& files);

private:
    struct Entry {
        workbench::Location location;
        std::map<std::string, std::filesystem::path> files;
        Sources sources;
        std::string problem;
    };

    static workbench::Location presentPart(const workbench::Location& location);
    void noticeChanges();
    void watchFiles();
    void remember(const std::string& experiment) const;

    const Catalogue& builtIn_;
    Catalogue catalogue_;
    std::map<std::string, Entry> entries_;
    std::list<Experiment> borrowed_;
    QFileSystemWatcher watcher_;
    QTimer noticeSoon_;
};

}  // namespace warpglass::models

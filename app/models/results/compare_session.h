#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include <QObject>

#include "app/analysis/compare/comparison.h"
#include "app/models/runs/file_loader.h"
#include "support/severity.h"

namespace warpglass::models {

/// The two runs to compare, and their comparison, which is computed in the background.
class CompareSession final : public QObject {
    Q_OBJECT

public:
    enum Side : std::uint8_t { Before, After };

    CompareSession();

    /// Opens one side's files, which are repeats or parts of one run. An empty `name` means the first file's.
    void open(Side side, const Paths& files, const std::string& name = {});
    void take(Side side, const LoadedRun& run, const std::string& name);
    void swap();

    FileLoader& loader(Side side) { return loaders_[side]; }

    /// Empty until the side is chosen.
    std::string name(Side side) const;

    /// Null until both sides are chosen, while it is being computed, or if the two have nothing in common.
    const std::shared_ptr<const analysis::Comparison>& comparison() const { return comparison_; }
    bool busy() const { return job_.busy() || loaders_[Before].busy() || loaders_[After].busy(); }

signals:
    void changed();

    /// An empty text clears the previous message.
    void message(const QString& text, warpglass::Severity severity);

private:
    struct Chosen {
        std::vector<LoadedRun> files;
        std::string name;
    };

    /// Reads the files one at a time, since the loader would join repeated traces into one.
    void openRest(Side side, const Paths& rest, Chosen chosen);
    Paths pathsOf(Side side) const;
    void refresh();

    std::array<Chosen, 2> sides_;
    std::shared_ptr<const analysis::Comparison> comparison_;
    std::array<FileLoader, 2> loaders_;
    LatestJob job_;
};

}  // namespace warpglass::models

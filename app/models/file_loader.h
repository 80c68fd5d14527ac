#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <QObject>
#include <QTimer>

#include "app/models/latest_job.h"
#include "app/models/loaded_run.h"
#include "support/files.h"

class QMimeData;

namespace warpglass {

/// Reads files of any format off this thread, tells how far it is, and can be cancelled.
class FileLoader final : public QObject {
    Q_OBJECT

public:
    using Done = std::function<void(const std::vector<LoadedRun>&)>;

    FileLoader();
    ~FileLoader() override { drop(); }

    /// Takes the place of any earlier load. Programs' files become one run where they can.
    void load(const Paths& files, const Done& done);

    /// Stops, and says nothing.
    void drop();

    /// Stops, as the user asked.
    void cancel();
    bool busy() const { return job_.busy(); }

    /// Whether what is dragged or pasted is local files, or text.
    static bool takes(const QMimeData& data);

    /// Those files, or a private one that holds that text for as long as this loader lives. Else it fails, with none.
    Paths filesIn(const QMimeData& data);
    bool isPasted(const std::filesystem::path& file) const { return pasted_ && file.parent_path() == pasted_->path(); }

signals:
    /// Only once a load has taken long enough to be noticed. `share` runs from 0 to 1.
    void progressed(const QString& what, double share);
    void ended();
    void failed(const QString& message);
    void cancelled();

private:
    /// Shared with the thread that reads.
    struct Reading {
        std::atomic<double> share = 0;
        std::atomic<bool> wanted = true;
    };

    void end();

    std::shared_ptr<Reading> reading_;
    QString what_;
    QTimer ticks_;
    std::optional<PrivateFolder> pasted_;
    int pasteCount_ = 0;
    LatestJob job_;
};

}  // namespace warpglass

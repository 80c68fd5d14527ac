#pragma once

#include <filesystem>
#include <functional>

#include <QWidget>

#include "app/analysis/export_plan.h"
#include "app/models/session.h"
#include "app/views/charts/picture.h"

namespace warpglass {

/// Writes each item into the folder: tables as CSV, and charts with this extension. `goOn` is told how many are done,
/// and may end it early. Throws UserError.
void exportAll(const std::vector<ExportItem>& items, const std::filesystem::path& folder,
               const std::string& pictureExtension, const PictureStyle& style, const std::function<bool(int)>& goOn);

/// Asks where, saves, and tells the user how it went.
class Exporter {
public:
    Exporter(Session& session, QWidget& window) : session_(session), window_(window) {}

    void saveChart(const Chart& chart, std::string_view name);
    void copyChart(const Chart& chart);
    void saveTable(const Table& table);
    void saveEverything(const std::string& pictureExtension);
    void saveRecording();

    /// Remembered between sessions.
    static PictureStyle style();
    static void setStyle(const PictureStyle& style);
    void askForSize();

private:
    void saveFile(const QString& title, const std::string& name, const QStringList& types,
                  const std::function<void(const std::filesystem::path&)>& write);
    QString subject() const;
    void attempt(const std::function<QString()>& work);

    Session& session_;
    QWidget& window_;
};

}  // namespace warpglass

#pragma once

#include <filesystem>
#include <functional>

#include <QWidget>

#include "app/analysis/document.h"
#include "app/views/charts/picture.h"

namespace warpglass {

/// Asks where, saves, and tells the user how it went.
class Saver {
public:
    using Tell = std::function<void(const QString&, Tone)>;

    /// `subject` gives the start of the name that a file is offered.
    Saver(QWidget& parent, std::function<QString()> subjectName, Tell tell)
        : window(parent), subject(std::move(subjectName)), tell_(std::move(tell)) {}

    void saveChart(const Chart& chart, std::string_view name);
    void copyChart(const Chart& chart);
    void saveTable(const Table& table);
    void saveReport(const std::function<Document()>& make);

    /// Remembered between sessions.
    static PictureStyle style();
    static void setStyle(const PictureStyle& style);
    void askForSize();

protected:
    static QString lastFolder();
    static void rememberFolder(const QString& folder);
    void saveFile(const QString& title, const std::string& name, const QStringList& types,
                  const std::function<void(const std::filesystem::path&)>& write);
    void attempt(const std::function<QString()>& work);

    QWidget& window;
    std::function<QString()> subject;

private:
    Tell tell_;
};

}  // namespace warpglass

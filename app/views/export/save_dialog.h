#pragma once

#include <filesystem>
#include <functional>

#include <QWidget>

#include "app/analysis/reports/report_document.h"
#include "app/grading/grades.h"
#include "app/views/charts/picture.h"

namespace warpglass::views {

/// Asks for a file name, saves, and reports the outcome.
class SaveDialog {
public:
    using Tell = std::function<void(const QString&, Severity)>;

    /// `subjectName` returns the start of the suggested file name.
    SaveDialog(QWidget& parent, std::function<QString()> subjectName, Tell tell)
        : window(parent), subject(std::move(subjectName)), tell_(std::move(tell)) {}

    void saveChart(const analysis::Chart& chart, std::string_view name);
    void copyChart(const analysis::Chart& chart);
    void saveTable(const Table& table);
    void saveReport(const std::function<analysis::ReportDocument()>& make);
    void saveGrades(const grading::Grading& graded);

    /// The picture style, which is saved in the user's settings.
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

}  // namespace warpglass::views

#include "app/views/export/save_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QScopeGuard>

#include "app/models/common/settings.h"
#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "app/views/export/html_report.h"
#include "profiling/table/writers.h"
#include "support/posix/files.h"
#include "support/user_error.h"

namespace warpglass::views {
namespace {

/// "png" for "PNG picture (*.png)"
QString extensionOf(const QString& type) {
    return type.section('.', -1).chopped(1);
}

bool mayReplace(const QString& path, QWidget& window) {
    if (!QFileInfo::exists(path)) return true;
    QMessageBox question(QMessageBox::Warning, "Replace the File?", path + " exists. Replace it?",
                         QMessageBox::Yes | QMessageBox::No, &window);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::No);
    return question.exec() == QMessageBox::Yes;
}

}  // namespace

QString SaveDialog::lastFolder() {
    return models::settings::exportFolder.get(QDir::currentPath());
}

void SaveDialog::rememberFolder(const QString& folder) {
    models::settings::exportFolder.set(folder);
}

PictureStyle SaveDialog::style() {
    return {models::settings::pictureSize.get(PictureStyle().size), models::settings::darkPictures.get()};
}

void SaveDialog::setStyle(const PictureStyle& style) {
    models::settings::pictureSize.set(style.size);
    models::settings::darkPictures.set(style.dark);
}

void SaveDialog::askForSize() {
    QStringList sizes{QString("%1x%2").arg(style().size.width()).arg(style().size.height()),
                      "1280x720",
                      "1600x900",
                      "1920x1080",
                      "3840x2160",
                      "1200x900"};
    sizes.removeDuplicates();
    bool accepted = false;
    const QString size =
        QInputDialog::getItem(&window, "Picture Size", "Width and height, in pixels:", sizes, 0, true, &accepted);
    if (!accepted) return;
    attempt([&] {
        setStyle({parsePictureSize(size), style().dark});
        return QString();
    });
}

void SaveDialog::attempt(const std::function<QString()>& work) {
    try {
        tell_(work(), Severity::Good);
    } catch (const UserError& error) {
        tell_(qt(error.what()) + '.', Severity::Bad);
    }
}

void SaveDialog::saveFile(const QString& title, const std::string& name, const QStringList& types,
                          const std::function<void(const std::filesystem::path&)>& write) {
    QFileDialog dialog(&window, title, lastFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(types);
    dialog.setDefaultSuffix(extensionOf(types.front()));
    dialog.selectFile(subject() + qt(name.empty() ? "" : "_" + name) + '.' + dialog.defaultSuffix());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& type) { dialog.setDefaultSuffix(extensionOf(type)); });
    // A desktop's own dialog would ask about the name as it was typed, before Qt adds the extension.
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    do {
        if (dialog.exec() != QDialog::Accepted) return;
    } while (!mayReplace(dialog.selectedFiles().front(), window));
    const QString path = dialog.selectedFiles().front();
    rememberFolder(QFileInfo(path).path());
    attempt([&] {
        write(stdPath(path));
        return "Saved " + path;
    });
}

// Each takes a copy of what it saves, since a run may go on behind the dialog.

void SaveDialog::saveChart(const analysis::Chart& chart, std::string_view name) {
    saveFile("Export Chart", std::string(name), {"PNG picture (*.png)", "PDF document (*.pdf)"},
             [chart](const std::filesystem::path& path) { savePicture(chart, path, style()); });
}

void SaveDialog::copyChart(const analysis::Chart& chart) {
    QApplication::clipboard()->setImage(chartImage(chart, style()));
}

void SaveDialog::saveTable(const Table& table) {
    QStringList types;
    for (const TableWriter& writer : tableWriters()) types << qt(writer.label) + " (*" + qt(writer.extension) + ')';
    saveFile("Export Table", table.name, types, [table](const std::filesystem::path& path) {
        const TableWriter* const writer = findTableWriter(qtPath(path.extension()).toLower().toStdString());
        writeWholeFile(path, (writer != nullptr ? *writer : tableWriters().front()).write(table));
    });
}

void SaveDialog::saveReport(const std::function<analysis::ReportDocument()>& make) {
    saveFile("Export Report", "report", {"Web page (*.html)"}, [make](const std::filesystem::path& path) {
        QApplication::setOverrideCursor(Qt::WaitCursor);
        const QScopeGuard restore(QApplication::restoreOverrideCursor);
        writeWholeFile(path, htmlReport(make(), style().dark));
    });
}

void SaveDialog::saveGrades(const grading::Grading& graded) {
    saveFile("Export Grades", "grades",
             {"CSV table (*.csv)", "Ranked web page with feedback (*.html)", "Gradescope's results (*.json)"},
             [graded](const std::filesystem::path& path) {
                 writeWholeFile(path, grading::gradesFile(graded, warpglass::extensionOf(path)));
             });
}

}  // namespace warpglass::views

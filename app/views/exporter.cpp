#include "app/views/exporter.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QInputDialog>
#include <QProgressDialog>
#include <QSettings>

#include "app/analysis/program_report.h"
#include "app/models/qt_text.h"
#include "profiling/table/csv.h"
#include "profiling/table/units.h"
#include "support/files.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

QString lastFolder() {
    return QSettings().value("export/folder", QDir::currentPath()).toString();
}

/// "png" for "PNG picture (*.png)"
QString extensionOf(const QString& type) {
    return type.section('.', -1).chopped(1);
}

}  // namespace

void exportAll(const std::vector<ExportItem>& items, const std::filesystem::path& folder,
               const std::string& pictureExtension, const PictureStyle& style, const std::function<bool(int)>& goOn) {
    for (int done = 0; done < std::ssize(items) && goOn(done); ++done) {
        std::filesystem::path path = folder / items[done].path;
        makeFolders(path.parent_path());
        const std::variant<Table, Chart> content = items[done].make();
        if (const auto* table = std::get_if<Table>(&content)) writeWholeFile(path += ".csv", toCsv(*table));
        if (const auto* chart = std::get_if<Chart>(&content)) savePicture(*chart, path += pictureExtension, style);
    }
}

PictureStyle Exporter::style() {
    const QSettings settings;
    return {settings.value("export/size", PictureStyle().size).toSize(), settings.value("export/dark").toBool()};
}

void Exporter::setStyle(const PictureStyle& style) {
    QSettings settings;
    settings.setValue("export/size", style.size);
    settings.setValue("export/dark", style.dark);
}

void Exporter::askForSize() {
    const QStringList sizes{QString("%1x%2").arg(style().size.width()).arg(style().size.height()),
                            "1280x720",
                            "1600x900",
                            "1920x1080",
                            "3840x2160",
                            "1200x900"};
    bool accepted = false;
    const QString size =
        QInputDialog::getItem(&window_, "Picture Size", "Width and height, in pixels:", sizes, 0, true, &accepted);
    if (!accepted) return;
    attempt([&] {
        setStyle({parsePictureSize(size), style().dark});
        return QString();
    });
}

QString Exporter::subject() const {
    return session_.program().active() ? History::programs : qt(session_.draft().request().experiment);
}

void Exporter::attempt(const std::function<QString()>& work) {
    try {
        emit session_.message(work(), Tone::Good);
    } catch (const UserError& error) {
        emit session_.message(qt(error.what()) + '.', Tone::Bad);
    }
}

void Exporter::saveFile(const QString& title, const std::string& name, const QStringList& types,
                        const std::function<void(const std::filesystem::path&)>& write) {
    QFileDialog dialog(&window_, title, lastFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(types);
    dialog.setDefaultSuffix(extensionOf(types.front()));
    dialog.selectFile(subject() + qt(name.empty() ? "" : "_" + name) + '.' + dialog.defaultSuffix());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& type) { dialog.setDefaultSuffix(extensionOf(type)); });
    if (dialog.exec() != QDialog::Accepted) return;
    const QString path = dialog.selectedFiles().front();
    QSettings().setValue("export/folder", QFileInfo(path).path());
    attempt([&] {
        write(stdPath(path));
        return "Saved " + path;
    });
}

// Each takes a copy of what it saves, since a run may go on behind the dialog.

void Exporter::saveChart(const Chart& chart, std::string_view name) {
    saveFile("Export Chart", std::string(name), {"PNG picture (*.png)", "PDF document (*.pdf)"},
             [chart](const std::filesystem::path& path) { savePicture(chart, path, style()); });
}

void Exporter::copyChart(const Chart& chart) {
    QApplication::clipboard()->setImage(chartImage(chart, style()));
}

void Exporter::saveTable(const Table& table) {
    saveFile("Export Table", table.name, {"CSV table (*.csv)"},
             [table](const std::filesystem::path& path) { writeWholeFile(path, toCsv(table)); });
}

void Exporter::saveRecording() {
    saveFile("Save Recording As", "", {"Warpglass recording (*.wglass)"},
             [recording = session_.program().active() ? session_.program().recording() : session_.shown()](
                 const std::filesystem::path& path) { writeWholeFile(path, recording->encoded()); });
}

void Exporter::saveEverything(const std::string& pictureExtension) {
    const std::shared_ptr<const Scene> scene = session_.workspace().scene();
    const RecordingPtr program = session_.program().recording();
    const QString parent = QFileDialog::getExistingDirectory(&window_, "Export Everything Into", lastFolder());
    if (parent.isEmpty()) return;
    QSettings().setValue("export/folder", parent);

    // A new folder, since nobody is asked before each of its files is written.
    const QString stem = parent + '/' + subject();
    QString folder = stem;
    for (int count = 2; QFileInfo::exists(folder); ++count) folder = stem + QString("-%1").arg(count);

    const std::vector<ExportItem> items = program ? programExportPlan(program) : exportPlan(*scene->study, scene->lens);
    QProgressDialog progress("Exporting every table and chart…", "Cancel", 0, static_cast<int>(items.size()), &window_);
    progress.setWindowModality(Qt::WindowModal);
    progress.setMinimumDuration(300);
    attempt([&] {
        exportAll(items, stdPath(folder), pictureExtension, style(), [&](int done) {
            progress.setValue(done);
            return !progress.wasCanceled();
        });
        return (progress.wasCanceled() ? "Stopped early. Some files are in "
                                       : "Saved " + qt(counted(items.size(), "file")) + " in ") +
               folder;
    });
}

}  // namespace warpglass

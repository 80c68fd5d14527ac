#include <algorithm>

#include <QFile>
#include <QLoggingCategory>
#include <QTextStream>

#include "app/analysis/charts/time_charts.h"
#include "app/analysis/charts/trace_source.h"
#include "app/analysis/counted/counted_charts.h"
#include "app/analysis/reports/program_report.h"
#include "app/analysis/reports/report_registry.h"
#include "app/analysis/reports/table_files.h"
#include "app/cli/commands.h"
#include "app/cli/commands/export_data.h"
#include "app/cli/point_selection.h"
#include "app/cli/program_files.h"
#include "app/cli/window/application.h"
#include "app/cli/window/window_commands.h"
#include "app/lessons/lesson_file.h"
#include "app/lessons/slide.h"
#include "app/qt_strings.h"
#include "app/recording/outputs.h"
#include "app/recording/storage_paths.h"
#include "app/views/export/exporter.h"
#include "app/views/export/html_report.h"
#include "app/views/export/lesson_export.h"
#include "app/views/tables/table_image.h"
#include "app/views/window/main_window.h"
#include "profiling/table/writers.h"
#include "support/find_by_name.h"
#include "support/posix/files.h"
#include "support/user_error.h"

namespace warpglass::cli {
namespace {

namespace fs = std::filesystem;

void withQt(const views::PictureStyle& style, const std::function<void()>& work) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("default.warning=false");  // of a desktop, which no picture needs
    const Application application;
    views::applyTheme(style.dark ? views::Theme::dark() : views::Theme::light());
    work();
}

void writeChart(const analysis::Chart& chart, const fs::path& path, const views::PictureStyle& style) {
    if (const auto* empty = std::get_if<analysis::Chart::Empty>(&chart.body))
        throw UserError("There is nothing to draw. {}", empty->reason);
    views::savePicture(chart, path, style);
}

void writeWindow(const ExportArguments& arguments, const Catalogue& catalogue, const views::PictureStyle& style,
                 const analysis::ViewOptions& wanted) {
    models::Session session(catalogue);
    views::MainWindow window(session);
    const auto settle = [&] {
        do {
            QApplication::processEvents(session.busy() ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        } while (session.busy());
    };
    std::vector<fs::path> files;
    std::ranges::transform(arguments.selection.files, std::back_inserter(files), resolveRecording);
    window.resize(style.size);
    window.show();
    session.navigator.begin({.files = files});
    settle();
    session.results.changeOptions([&](analysis::ViewOptions& options) {
        const bool narrowed = !arguments.selection.variants.empty() || !arguments.selection.settings.empty();
        options = {.filter = narrowed ? wanted.filter : options.filter,
                   .baseline = wanted.baseline,
                   .slice = {.axis = wanted.slice.axis, .timing = wanted.slice.timing},
                   .opening = options.opening};
    });
    settle();
    // A headline that has grown by a line needs room, and each level of layouts takes a turn.
    constexpr int layoutLevels = 8;
    for (int turn = 0; turn < layoutLevels; ++turn) QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    views::savePicture(window, arguments.output);
}

views::PictureStyle styleOf(const ExportArguments& arguments) {
    return {views::parsePictureSize(qt(arguments.size)), arguments.theme == "dark"};
}

std::string readNotes(const std::string& path) {
    constexpr qint64 maxBytes = 1'000'000;
    QFile file(qtPath(path));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        throw UserError("Cannot read {}: {}", path, file.errorString().toStdString());
    const QString notes = QTextStream(&file).read(maxBytes + 1);
    if (notes.size() > maxBytes)
        throw UserError("{} is too long for notes, which may have {} characters at most", path, qint64{maxBytes});
    return notes.toStdString();
}

ExitStatus exportLesson(const ExportArguments& arguments, const Catalogue& catalogue) {
    const std::string& named = arguments.selection.files.front();
    const bool asPage = extensionOf(arguments.output) == ".html";
    if (arguments.selection.files.size() > 1 || (!asPage && extensionOf(arguments.output) != ".pdf"))
        throw UserError("Export one lesson, to an .html file for its slides or a .pdf file for its handout");
    const lessons::OpenedLesson opened = lessons::openLesson(
        lessons::resolveLesson(named.substr(named.starts_with(lessonPrefix) ? lessonPrefix.size() : 0)), catalogue);
    if (!opened.warning.empty()) warn(opened.warning);
    requireReplaceable(arguments.output, asPage ? FileKind::WebPage : FileKind::Pdf);
    withQt({.dark = asPage && arguments.theme == "dark"}, [&] {
        writeWholeFile(arguments.output,
                       asPage ? views::lessonPage(opened) : views::lessonHandout(opened).toStdString());
    });
    const std::vector<lessons::LessonError> failed = lessons::failedChecks(opened.lesson, opened.usable);
    for (const lessons::LessonError& check : failed) warn(lessons::describe(check, opened.path.string()));
    return failed.empty() ? ExitStatus::Success : ExitStatus::BadResult;
}

void writeReport(const ExportArguments& arguments, const std::function<analysis::ReportDocument()>& make) {
    if (!arguments.view.empty())
        throw UserError("A web page gets every view. To export one, name a .png, .pdf or .csv file");
    const views::PictureStyle style = styleOf(arguments);
    requireReplaceable(arguments.output, FileKind::WebPage);
    withQt(style, [&] {
        analysis::ReportDocument document = make();
        if (!arguments.notesFile.empty()) document.notes = readNotes(arguments.notesFile);
        writeWholeFile(arguments.output, views::htmlReport(document, style.dark));
    });
}

ExitStatus exportProgramText(const ExportArguments& arguments) {
    const OpenedPrograms opened = openPrograms(arguments.selection);
    if (extensionOf(arguments.output) == ".html") {
        writeReport(arguments, [&] { return analysis::documentOf(opened.recording); });
    } else {
        analysis::exportTable(analysis::programReport(programReportName(arguments, opened.recording), opened.recording),
                              *findTableWriter(".md"), arguments.output);
    }
    return opened.status;
}

/// Whether the output is a folder, and not a picture. Throws UserError if it is neither.
bool namesFolder(const ExportArguments& arguments) {
    const fs::path path = arguments.output;
    const std::string extension = extensionOf(arguments.output);
    if (extension == ".png" || extension == ".pdf") return false;
    if (!extension.empty() && !fs::is_directory(path))
        throw UserError(
            "Cannot export to {}. Name a .png, .pdf, .html, .csv, .md, .json, .sqlite or .wglass file, or a folder",
            path.extension().string());
    if (!arguments.view.empty())
        throw UserError("A folder gets every view. To export one, name a .png, .pdf or .csv file");
    return true;
}

void writeFolder(const ExportArguments& arguments, const std::vector<analysis::ExportItem>& items,
                 const views::PictureStyle& style) {
    for (const analysis::ExportItem& item : items)
        refuseToOverwrite(arguments.selection, views::fileOf(item, arguments.output, ".png"));
    views::exportAll(items, arguments.output, ".png", style, [](int) { return true; });
}

ExitStatus exportProgram(const ExportArguments& arguments, const Catalogue& catalogue) {
    if (extensionOf(arguments.output) == ".html" || extensionOf(arguments.output) == ".md")
        return exportProgramText(arguments);
    const views::PictureStyle style = styleOf(arguments);
    const bool toFolder = namesFolder(arguments);
    if (!toFolder) requireReplaceable(arguments.output, pictureKind(arguments.output));
    const OpenedPrograms opened = openPrograms(arguments.selection);
    const analysis::TraceSource source = analysis::sourceOf(opened.recording, false);
    const std::string& view = arguments.view;
    const fs::path path = arguments.output;
    withQt(style, [&] {
        if (toFolder)
            return writeFolder(arguments, analysis::programExportPlan(std::make_shared<Recording>(opened.recording)),
                               style);
        if (view == "window") return writeWindow(arguments, catalogue, style, {});
        if (view.empty() || view == "chart") return writeChart(analysis::activityChart(source), path, style);
        if (source.counted && view == analysis::nameOf(analysis::View::Roofline))
            return writeChart(analysis::countedRooflineChart(source), path, style);
        if (source.counted && view == analysis::nameOf(analysis::View::Time))
            return writeChart(analysis::replayedTimeChart(source), path, style);
        if (source.counted && view == analysis::nameOf(analysis::View::Lines))
            return writeChart(analysis::countedLinesChart(source), path, style);
        if (view == analysis::nameOf(analysis::View::Timeline))
            return writeChart(analysis::timelineChart(source), path, style);
        if (findNamed(analysis::timeCharts(source, {}), view) != nullptr) {
            const std::vector<analysis::NamedChart> charts = analysis::timeCharts(source, analysis::findingsIn(source));
            return writeChart(findNamed(charts, view)->chart, path, style);
        }
        if (!source.counted && !contains(analysis::traceReportNames(), view) &&
            findNamed(source.tables, view) == nullptr)
            throw UserError("A program has no view '{}'. It has window, chart, timeline, and its reports", view);
        views::saveTablePicture(analysis::programReport(view, opened.recording), source.hardware, path, style.size);
    });
    return opened.status;
}

class Export {
public:
    Export(const ExportArguments& arguments, const Catalogue& catalogue)
        : arguments_(arguments),
          catalogue_(catalogue),
          path_(arguments.output),
          selection_(openSelection(arguments.selection)),
          style_(styleOf(arguments)) {
        const std::vector<const Parameter*> swept = resultSet().swept();
        if (!arguments.axis.empty() && !contains(swept, &resultSet().descriptor().parameter(arguments.axis))) {
            throw UserError("{} has only one value here, so it cannot be the axis", arguments.axis);
        }
        const analysis::Timing timing =
            analysis::findTiming(&analysis::TimingName::word, arguments.timing).value_or(analysis::Timing::Region);
        slice_ = analysis::fitSlice(resultSet(), {.axis = arguments.axis, .timing = timing});
        if (slice_.timing != timing) throw UserError("This run has no cold starts. Make it with --cold-start");
        if (!arguments.view.empty() && arguments.view != "window" && !chartView() &&
            !contains(analysis::reportNames(), arguments.view)) {
            throw UserError("There is no view '{}'. See 'warpglass export --help'", arguments.view);
        }
    }

    ExitStatus write() {
        const std::string extension = extensionOf(path_);
        if (extension == ".csv" || extension == ".md") {
            analysis::exportTable(table(), *findTableWriter(extension), path_);
        } else if (extension == ".html") {
            writeReport(arguments_, [&] {
                return analysis::documentOf(analysis::makeViewState(resultSet().runs(), viewOptions()));
            });
        } else if (extension == recordingExtension) {
            writeRecording();
        } else if (namesFolder(arguments_)) {
            withQt(style_, [&] { writeFolder(arguments_, analysis::exportPlan(resultSet(), slice_), style_); });
        } else {
            requireReplaceable(path_, pictureKind(path_));
            withQt(style_, [&] { writePicture(); });
        }
        return selection_.status;
    }

private:
    const analysis::ResultSet& resultSet() const { return selection_.resultSet; }
    analysis::ViewOptions viewOptions() const { return {selection_.filter, arguments_.selection.baseline, slice_}; }

    std::optional<analysis::View> chartView() const {
        return arguments_.view.empty() ? analysis::View::Time : analysis::findView(arguments_.view);
    }

    /// A chart's numbers are in the report that it was drawn from.
    Table table() const {
        if (contains(analysis::reportNames(), arguments_.view))
            return analysis::report(resultSet(), arguments_.view, resultSet().points());
        return analysis::report(resultSet(), chartView() == analysis::View::Samples ? "samples" : "results",
                                resultSet().points());
    }

    void writeRecording() const {
        if (resultSet().runs().size() > 1) throw UserError("A recording holds one run. Export each file by itself");
        const Recording kept = resultSet().runs().front().recording->filtered(
            [&](const RecordedPoint& point) { return selection_.filter.keeps(point.point); });
        exportRecording(kept, path_);
    }

    void writePicture() {
        if (arguments_.view == "window") return writeWindow(arguments_, catalogue_, style_, viewOptions());
        const std::optional<analysis::View> view = chartView();
        if (!view) return views::saveTablePicture(table(), resultSet().hardware(), path_, style_.size);
        writeChart(analysis::makeChart(resultSet(), slice_, *view), path_, style_);
    }

    const ExportArguments& arguments_;
    const Catalogue& catalogue_;
    fs::path path_;
    Selection selection_;
    views::PictureStyle style_;
    analysis::SweepSlice slice_;
};

}  // namespace

ExitStatus exportFiles(const ExportArguments& arguments, const Catalogue& catalogue) {
    if (!arguments.notesFile.empty() && extensionOf(arguments.output) != ".html")
        throw UserError("Only a web page takes --notes. Name an .html file");
    if (const std::string& first = arguments.selection.files.front();
        first.starts_with(lessonPrefix) || lessons::isLesson(first))
        return exportLesson(arguments, catalogue);
    if (const std::optional<ExitStatus> status = exportData(arguments)) return *status;
    return namesPrograms(arguments.selection) ? exportProgram(arguments, catalogue)
                                              : Export(arguments, catalogue).write();
}

}  // namespace warpglass::cli

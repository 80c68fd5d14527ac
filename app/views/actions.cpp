#include "app/views/actions.h"

#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

#include "app/analysis/checkup.h"
#include "app/models/qt_text.h"
#include "app/views/compare_window.h"
#include "app/views/opening.h"
#include "app/views/present/lesson_menu.h"
#include "app/views/style.h"
#include "app/worker/command.h"
#include "support/build.h"
#include "support/shell.h"

namespace warpglass {
namespace {

QAction* add(QMenu* menu, const char* name, const QString& text, const QKeySequence& shortcut,
             const std::function<void()>& perform) {
    QAction* const action = menu->addAction(text, shortcut, menu, perform);
    action->setObjectName(name);
    return action;
}

/// What a button shows, and says when the pointer rests on it.
void describe(QAction* action, const QString& button, const QString& help) {
    action->setIconText(button);
    action->setToolTip(QString("%1 (%2)").arg(help, action->shortcut().toString(QKeySequence::NativeText)));
}

}  // namespace

Actions::Actions(QMainWindow& window, Session& session, ChartCard& chart, ChartCard& breakdown, DetailsCard& details)
    : QObject(&window),
      window_(window),
      session_(session),
      chart_(chart),
      breakdown_(breakdown),
      details_(details),
      exporter_(session, window) {
    addFileMenu();
    addRunMenu();
    addViewMenu();
    auto* const lessons = new LessonMenu(window, session);
    window.menuBar()->addMenu(lessons);
    lessonMenu = lessons;
    present = lessons->presentAction();
    addHelpMenu();
    connect(&session, &Session::stateChanged, this, &Actions::refresh);
    connect(&session.draft(), &Draft::changed, this, &Actions::refresh);
    connect(&session.workspace(), &Workspace::sceneChanged, this, &Actions::refreshExports);
    connect(&session.workspace().trace(), &TraceModel::tablesChanged, this, &Actions::refreshExports);
    refreshExports();
    refresh();
}

void Actions::addFileMenu() {
    QMenu* const file = window_.menuBar()->addMenu("&File");
    open = add(file, "open", "&Open…", QKeySequence::Open, [this] { session_.open(askForFiles(window_, "Open")); });
    describe(open, "Open…", "Open recordings, nsys's files or PyTorch's traces");
    QMenu* const recent = file->addMenu("Open &Recent");
    connect(file, &QMenu::aboutToShow, this,
            [this, recent] { fillWithRecent(*recent, [this](const Paths& files) { session_.open(files); }); });
    add(file, "paste", "&Paste a Table", QKeySequence::Paste,
        [this] { session_.open(pastedFiles(session_.loader())); });
    compare = add(file, "compare", "&Compare…", QKeySequence("Ctrl+Shift+D"),
                  [this] { (new CompareWindow(session_, window_))->show(); });
    describe(compare, "Compare…", "Compare any two runs");
    needingScene_ << add(file, "saveRecording", "&Save Recording As…", QKeySequence::Save,
                         [this] { exporter_.saveRecording(); });
    exportMenu = file->addMenu("&Export");
    addExports();
    file->addSeparator();
    add(file, "quit", "&Quit", QKeySequence("Ctrl+Q"), [this] { window_.close(); });
}

void Actions::addExports() {
    const auto addExport = [&](const char* name, const QString& text, const char* shortcut,
                               const std::function<void()>& perform) {
        return needingScene_.emplace_back(add(exportMenu, name, text, QKeySequence(shortcut), perform));
    };
    const auto onTable = [this](const std::function<void(TableView&)>& perform) {
        return [this, perform] {
            if (TableView* const view = details_.tableToExport()) return perform(*view);
            emit session_.message("The Source tab is no table. Choose another tab, or select the text and copy it.",
                                  Tone::Doubtful);
        };
    };
    QAction* const saveChart = addExport("exportChart", "&Chart as PNG or PDF…", "Ctrl+E", [this] {
        const auto& scene = session_.workspace().scene();
        exporter_.saveChart(chart_.view().chart(), scene ? nameOf(scene->view) : "activity");
    });
    QAction* const saveBreakdown = addExport("exportBreakdown", "&Where the Time Goes as PNG or PDF…", "", [this] {
        exporter_.saveChart(breakdown_.view().chart(), nameOf(View::Breakdown));
    });
    TimelineView& timeline = details_.trace().timeline();
    QAction* const saveTimeline = addExport("exportTimeline", "Time&line as PNG or PDF…", "", [this, &timeline] {
        exporter_.saveChart(timeline.chart(), nameOf(View::Timeline));
    });
    QAction* const saveEvents =
        addExport("exportEvents", "E&vents for Perfetto or nsys…", "", [this] { exporter_.saveEvents(); });
    QAction* const saveTable =
        addExport("exportTable", "&Table as CSV, JSON or Markdown…", "Ctrl+Shift+E",
                  onTable([this](TableView& view) { exporter_.saveTable(view.proxy().shownTable()); }));
    exportMenu->addSeparator();
    addExport("exportReport", "&Report as One Web Page…", "", [this] { exporter_.saveShownReport(); });
    addExport("exportAll", "&Everything into a Folder, with PNG Charts…", "",
              [this] { exporter_.saveEverything(".png"); });
    addExport("exportAllPdf", "Everything into a Folder, with &PDF Charts…", "",
              [this] { exporter_.saveEverything(".pdf"); });
    exportMenu->addSeparator();
    QAction* const copyChart =
        addExport("copyChart", "Cop&y Chart", "Ctrl+Shift+C", [this] { exporter_.copyChart(chart_.view().chart()); });
    QAction* const copyBreakdown = addExport("copyBreakdown", "Copy W&here the Time Goes", "",
                                             [this] { exporter_.copyChart(breakdown_.view().chart()); });
    QAction* const copyTimeline =
        addExport("copyTimeline", "Copy T&imeline", "", [this, &timeline] { exporter_.copyChart(timeline.chart()); });
    ofBreakdown_ = {saveBreakdown, copyBreakdown};
    ofTimeline_ = {saveTimeline, saveEvents, copyTimeline};
    QAction* const copyTable =
        addExport("copyTable", "Copy Ta&ble or Selected Rows", "", onTable([](TableView& view) { view.copy(); }));
    QAction* const copyMarkdown = addExport("copyMarkdown", "Copy Table as &Markdown", "",
                                            onTable([](TableView& view) { view.copyAsMarkdown(); }));
    exportMenu->addSeparator();
    add(exportMenu, "pictureSize", "Picture &Size…", {}, [this] { exporter_.askForSize(); });
    QAction* const dark = add(exportMenu, "darkPictures", "&Dark Pictures", {},
                              [] { Exporter::setStyle({Exporter::style().size, !Exporter::style().dark}); });
    dark->setCheckable(true);
    dark->setChecked(Exporter::style().dark);

    for (const auto& [card, actions] : std::initializer_list<std::pair<QWidget*, QList<QAction*>>>{
             {&chart_, {saveChart, copyChart}},
             {&breakdown_, ofBreakdown_},
             {&timeline, ofTimeline_},
             {&details_, {saveTable, copyTable, copyMarkdown}}}) {
        card->addActions(actions);
        card->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
}

void Actions::addRunMenu() {
    QMenu* const menu = window_.menuBar()->addMenu("&Run");
    Replay& player = session_.replay();
    run = add(menu, "run", "&Run", QKeySequence("Ctrl+R"), [this] { session_.run(); });
    addToRun = add(menu, "addToRun", "&Add to This Run", QKeySequence("Ctrl+Shift+R"), [this] { session_.addToRun(); });
    stop = add(menu, "stop", "&Stop", QKeySequence("Esc"), [this] { session_.stop(); });
    menu->addSeparator();
    replay = add(menu, "replay", "Rep&lay", QKeySequence("Ctrl+L"), [this] { session_.startReplay(); });
    pause = add(menu, "pause", "&Pause or Resume Replay", QKeySequence("Ctrl+P"),
                [&player] { player.setPaused(!player.paused()); });
    nextPoint = add(menu, "nextPoint", "&Next Point", QKeySequence("Ctrl+N"), [&player] { player.nextPoint(); });
    skip = add(menu, "skip", "S&kip to the End", QKeySequence("Ctrl+K"), [&player] { player.skipToEnd(); });
    menu->addSeparator();
    add(menu, "copyCommand", "&Copy the Form as a Command", {}, [this] {
        const Draft& draft = session_.draft();
        if (!draft.problem().empty()) return emit session_.message(qt(draft.problem()), Tone::Bad);
        const std::string& target = session_.target().name;
        QApplication::clipboard()->setText(qt(commandFor(draft.experiment().descriptor, draft.request()) +
                                              (target.empty() ? "" : " " + quotedForShell({"--target", target}))));
    });
    describe(run, "▶ Run", "Measure what the form asks for");
    describe(addToRun, "Add to this run", "Measure only the points that this run lacks");
    describe(stop, "■ Stop", "Stop, and keep the finished points");
    describe(replay, "Replay", "Watch this run's points arrive again");
    describe(nextPoint, "Next", "Pause, and show the next point");
    describe(skip, "Skip", "Show all the rest");
}

void Actions::addViewMenu() {
    QMenu* const menu = window_.menuBar()->addMenu("&View");
    QAction* const dark = add(menu, "darkTheme", "&Dark Theme", QKeySequence("Ctrl+D"), [this] {
        QSettings().setValue("window/dark", !Theme::current().isDark);
        applyTheme(Theme::current().isDark ? Theme::light() : Theme::dark());
        emit session_.workspace().sceneChanged();
    });
    dark->setCheckable(true);
    dark->setChecked(Theme::current().isDark);
    add(menu, "fullScreen", "&Full Screen", QKeySequence("F11"),
        [this] { window_.setWindowState(window_.windowState() ^ Qt::WindowFullScreen); });
    menu->addSeparator();
    add(menu, "focusChart", "Go to the &Chart", QKeySequence("Ctrl+1"), [this] { chart_.view().setFocus(); });
    add(menu, "focusTable", "Go to the &Table", QKeySequence("Ctrl+2"), [this] {
        if (TableView* const view = details_.currentTable()) view->setFocus();
    });
    add(menu, "focusTimeline", "Go to the Time&line", QKeySequence("Ctrl+3"),
        [this] { details_.trace().timeline().setFocus(); });
    add(menu, "searchTimeline", "&Search the Timeline", QKeySequence("Ctrl+Shift+F"),
        [this] { details_.trace().tools().search().setFocus(Qt::ShortcutFocusReason); });
    add(menu, "filterTable", "F&ilter the Table", QKeySequence::Find, [this] { details_.focusFilter(); });
}

void Actions::addHelpMenu() {
    const auto tell = [this](const QString& title, const QString& text) {
        QMessageBox box(QMessageBox::NoIcon, title, text, QMessageBox::Ok, &window_);
        box.setTextFormat(Qt::PlainText);
        box.setTextInteractionFlags(Qt::TextSelectableByMouse);
        box.exec();
    };
    QMenu* const menu = window_.menuBar()->addMenu("&Help");
    add(menu, "doctor", "What This &Machine Can Do", {}, [this, tell] {
        QStringList lines;
        for (const Row& row : session_.machine() ? checkup(*session_.machine()).rows : std::vector<Row>()) {
            lines << qt(std::get<std::string>(row.front()) + ": " + std::get<std::string>(row.back()));
        }
        tell("This Machine", lines.isEmpty() ? "The worker has not answered." : lines.join("\n\n"));
    });
    add(menu, "about", "&About Warpglass", {}, [tell] {
        tell("About Warpglass", "Warpglass " + qt(build::version) +
                                    " shows which code is faster on a GPU, and why.\n\n"
                                    "Its source is under the MIT licence. This program links QCustomPlot, and so is "
                                    "distributed under the GPL, version 3.");
    });
}

void Actions::refreshExports() {
    const bool ofExperiment = session_.workspace().scene() != nullptr;
    const RecordingPtr& program = session_.program().recording();
    for (QAction* action : needingScene_) action->setEnabled(ofExperiment || (program && program->started()));
    for (QAction* action : ofBreakdown_) action->setEnabled(ofExperiment);
    for (QAction* action : ofTimeline_) action->setEnabled(session_.workspace().trace().timeline()->eventCount() > 0);
}

void Actions::refresh() {
    const bool idle = !session_.running();
    const bool ready =
        idle && !session_.program().showsImport() &&
        (session_.program().active() ? session_.program().form().problem() : session_.draft().problem()).empty();
    const Replay& player = session_.replay();
    const RecordingPtr shown = session_.shown();
    const std::size_t missing = session_.runnablePoints(true).size();
    run->setEnabled(ready);
    addToRun->setVisible(ready && !player.active() && shown && session_.showsOwnRun() && missing > 0 &&
                         missing < session_.runnablePoints(false).size());
    stop->setEnabled(!idle || player.active() || (session_.live().connecting() && !session_.target().isThisMachine()));
    replay->setVisible(idle && !player.active() && !session_.program().active());
    replay->setEnabled(shown != nullptr);
    describe(pause, player.paused() ? "Resume" : "Pause", "Pause or resume the replay");
    for (QAction* action : {pause, nextPoint, skip}) action->setVisible(player.active());
}

}  // namespace warpglass

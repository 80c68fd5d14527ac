#include "app/views/window/main_menus.h"

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>

#include "app/models/common/settings.h"
#include "app/qt_strings.h"
#include "app/recording/repeat_command.h"
#include "app/views/common/open_files.h"
#include "app/views/compare/compare_window.h"
#include "app/views/export/export_menu.h"
#include "app/views/help/manual_window.h"
#include "app/views/lessons/course_browser.h"
#include "app/views/lessons/lesson_menu.h"
#include "app/views/targets/target_check.h"
#include "app/views/window/appearance_menu.h"
#include "app/views/window/cleanup_dialog.h"
#include "app/views/workbench/workbench_menu.h"
#include "support/build.h"
#include "support/shell.h"

namespace warpglass::views {
namespace {

/// What a button shows, and says when the pointer rests on it.
void describe(QAction* action, const QString& button, const QString& help) {
    action->setIconText(button);
    action->setToolTip(QString("%1 (%2)").arg(help, action->shortcut().toString(QKeySequence::NativeText)));
}

}  // namespace

MainMenus::MainMenus(QMainWindow& window, models::Session& session, Workspace& workspace)
    : QObject(&window), window_(window), session_(session), workspace_(workspace) {
    addFileMenu();
    addRunMenu();
    bar->addMenu(makeWorkbenchMenu(window, session, *workspace.editor));
    addViewMenu();
    auto* const lessons = new LessonMenu(window, session.lessons, session.runs);
    auto* const browse = new QAction("&Find a Lesson or an Experiment…", lessons);
    browse->setObjectName("browse");
    browse->setShortcut(QKeySequence("Ctrl+Shift+O"));
    connect(browse, &QAction::triggered, this, [&] { showCourseBrowser(window, session); });
    lessons->insertAction(lessons->actions().front(), browse);
    bar->addMenu(lessons);
    lessonMenu = lessons;
    present = lessons->presentAction();
    lesson = lessons->suggestedAction();
    addHelpMenu();
    connect(&session.runs, &models::RunController::stateChanged, this, &MainMenus::refresh);
    refresh();
}

void MainMenus::addFileMenu() {
    QMenu* const file = bar->addMenu("&File");
    open = addCommand(*file, "open", "&Open…", QKeySequence::Open,
                      [this] { session_.navigator.open(askForFiles(window_, "Open")); });
    describe(open, "Open…", "Open recordings, nsys's or ncu's files, or PyTorch's traces");
    QMenu* const recent = file->addMenu("Open &Recent");
    connect(file, &QMenu::aboutToShow, this, [this, recent] {
        fillWithRecent(*recent, [this](const models::Paths& files) { session_.navigator.open(files); });
    });
    addCommand(*file, "paste", "&Paste a Table", QKeySequence::Paste,
               [this] { session_.navigator.open(pastedFiles(session_.cache.loader())); });
    compare = addCommand(*file, "compare", "&Compare…", QKeySequence("Ctrl+Shift+D"), [this] {
        (new CompareWindow(session_.history, session_.navigator.shown(), window_))->show();
    });
    describe(compare, "Compare…", "Compare any two runs");
    auto* const exports =
        new ExportMenu(window_, session_.results, session_.navigator, session_.notifier, *workspace_.chart,
                       *workspace_.breakdown, *workspace_.details, workspace_.timeline->view());
    file->addAction(exports->saveRecordingAction());
    file->addMenu(exports);
    exportMenu = exports;
    file->addSeparator();
    addCommand(*file, "cleanUp", "Clean Up &History…", {},
               [this] { CleanupDialog(session_.history, session_.runs, session_.notifier, window_).exec(); });
    file->addSeparator();
    addCommand(*file, "quit", "&Quit", QKeySequence("Ctrl+Q"), [this] { window_.close(); });
}

void MainMenus::addRunMenu() {
    QMenu* const menu = bar->addMenu("&Run");
    models::Replay& player = session_.navigator.replay();
    run = addCommand(*menu, "run", "&Run", QKeySequence("Ctrl+R"), [this] { session_.runs.run(); });
    addToRun = addCommand(*menu, "addToRun", "&Add to This Run", QKeySequence("Ctrl+Shift+R"),
                          [this] { session_.runs.addToRun(); });
    stop = addCommand(*menu, "stop", "&Stop", QKeySequence("Esc"), [this] { session_.runs.stop(); });
    menu->addSeparator();
    replay = addCommand(*menu, "replay", "Rep&lay", QKeySequence("Ctrl+L"), [this] { session_.runs.startReplay(); });
    pause =
        addCommand(*menu, "pause", "&Pause or Resume", QKeySequence("Ctrl+P"), [&player, &program = session_.program] {
            program.running() ? program.setPaused(!program.paused()) : player.setPaused(!player.paused());
        });
    connect(&session_.program, &models::ProgramRun::pausedChanged, this, &MainMenus::refresh);
    nextPoint =
        addCommand(*menu, "nextPoint", "&Next Point", QKeySequence("Ctrl+N"), [&player] { player.nextPoint(); });
    skip = addCommand(*menu, "skip", "S&kip to the End", QKeySequence("Ctrl+K"), [&player] { player.skipToEnd(); });
    menu->addSeparator();
    addCommand(*menu, "copyCommand", "&Copy the Form as a Command", {}, [this] {
        const models::RequestModel& requestModel = session_.form;
        if (!requestModel.problem().empty()) return session_.notifier.postError(qt(requestModel.problem()));
        const std::string& target = session_.targets.target().name;
        QApplication::clipboard()->setText(qt(commandFor(requestModel.experiment().descriptor, requestModel.request()) +
                                              (target.empty() ? "" : " " + quotedForShell({"--target", target}))));
    });
    describe(run, "▶ Run", "Measure what the form asks for");
    describe(addToRun, "Add to this run", "Measure only the points that this run lacks");
    describe(stop, "■ Stop", "Stop, and keep the finished points");
    describe(replay, "Replay", "Watch this run's points arrive again");
    describe(nextPoint, "Next", "Pause, and show the next point");
    describe(skip, "Skip", "Show all the rest");
}

void MainMenus::addViewMenu() {
    QMenu* const menu = bar->addMenu("&View");
    workspace_.panes->addCommands(*menu);
    addCommand(*menu, "resetLayout", "&Reset the Layout", {}, [this] { workspace_.resetLayout(); });
    menu->addSeparator();
    addAppearanceCommands(*menu);
    addCommand(*menu, "fullScreen", "&Full Screen", QKeySequence("F11"),
               [this] { window_.setWindowState(window_.windowState() ^ Qt::WindowFullScreen); });
    menu->addSeparator();
    addCommand(*menu, "focusChart", "Go to the &Chart", QKeySequence("Ctrl+1"),
               [this] { workspace_.goTo("chart", &workspace_.chart->view()); });
    addCommand(*menu, "focusTable", "Go to the &Table", QKeySequence("Ctrl+2"),
               [this] { workspace_.goTo("tables", workspace_.details->currentTable()); });
    addCommand(*menu, "focusTimeline", "Go to the Time&line", QKeySequence("Ctrl+3"),
               [this] { workspace_.goTo("timeline", &workspace_.timeline->view()); });
    addCommand(*menu, "searchTimeline", "&Search the Timeline", QKeySequence("Ctrl+Shift+F"),
               [this] { workspace_.goTo("timeline", &workspace_.timeline->search()); });
    addCommand(*menu, "filterTable", "F&ilter the Table", QKeySequence::Find,
               [this] { workspace_.goTo("tables", &workspace_.details->filter()); });
}

void MainMenus::addHelpMenu() {
    QMenu* const menu = bar->addMenu("&Help");
    addCommand(*menu, "manual", "Ma&nual", QKeySequence("Shift+F1"),
               [this] { new ManualWindow("window.md", window_); });
    addCommand(*menu, "keys", "&Keys", {}, [this] { new ManualWindow("window.md#keys", window_); });
    addCommand(*menu, "glossary", "&Glossary", {}, [this] { new ManualWindow("glossary.md", window_); });
    menu->addSeparator();
    addCommand(*menu, "doctor", "What This &Machine Can Do", {},
               [this] { showTargetCheck(session_.targets, window_); });
    addCommand(*menu, "about", "&About Warpglass", {}, [this] {
        QMessageBox box(
            QMessageBox::NoIcon, "About Warpglass",
            "Warpglass " + qt(build::version) +
                " shows which code is faster on a GPU, and why.\n\n"
                "Its source is under the MIT licence. This program links QCustomPlot and QScintilla, and so is "
                "distributed under the GPL, version 3.",
            QMessageBox::Ok, &window_);
        box.setTextFormat(Qt::PlainText);
        box.setTextInteractionFlags(Qt::TextSelectableByMouse);
        box.exec();
    });
}

void MainMenus::refresh() {
    const models::RunController& runs = session_.runs;
    const models::Replay& player = session_.navigator.replay();
    run->setEnabled(runs.canRun());
    addToRun->setVisible(runs.canAddToRun());
    stop->setEnabled(runs.canStop());
    replay->setVisible(!player.active() && session_.navigator.shown().isExperiment());
    replay->setEnabled(!runs.running() && session_.navigator.experimentRun() != nullptr);
    const bool profiling = session_.program.running();
    describe(pause, (profiling ? session_.program.paused() : player.paused()) ? "Resume" : "Pause",
             profiling ? "Pause or resume the recording. The program runs on" : "Pause or resume the replay");
    pause->setVisible(profiling || player.active());
    for (QAction* action : {nextPoint, skip}) action->setVisible(player.active());
}

}  // namespace warpglass::views

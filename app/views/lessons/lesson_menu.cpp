#include "app/views/lessons/lesson_menu.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <QEvent>
#include <QFileDialog>
#include <QScreen>

#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "app/views/common/open_files.h"
#include "app/views/common/style_sheet.h"
#include "app/views/common/theme.h"
#include "app/views/common/widgets.h"
#include "app/views/export/lesson_export.h"
#include "support/posix/files.h"

namespace warpglass::views {

LessonMenu::LessonMenu(QMainWindow& window, models::LessonController& lessons, models::RunController& runs)
    : QMenu("&Lessons", &window), window_(window), lessons_(lessons), runs_(runs) {
    setObjectName("lessons");
    auto* const recordMenu = new QMenu("&Record Lesson", this);
    auto* const exportMenu = new QMenu("E&xport Slides or a Handout", this);
    int number = 0;
    QMenu* group = nullptr;
    for (const lessons::ShippedLesson& lesson : lessons_.shipped()) {
        if (group == nullptr || group->title() != withoutMnemonic(qt(lesson.topic)))
            group = addMenu(withoutMnemonic(qt(lesson.topic)));
        const QString text = QString("%1  %2").arg(++number).arg(withoutMnemonic(qt(lesson.title)));
        addCommand(*group, qt("lesson-" + lesson.name), text, {}, [this, path = lesson.path] { lessons_.open(path); });
        recordMenu->addAction(text + "…", this, [this, path = lesson.path] { record(path); });
        exportMenu->addAction(text + "…", this, [this, path = lesson.path] { exportLesson(path); });
    }
    exportMenu->addSeparator();
    exportMenu->addAction("&Your Own…", this, [this] { exportLesson(askForLesson()); });
    recordMenu->addSeparator();
    recordMenu->addAction("&Your Own…", this, [this] { record(askForLesson()); });

    addSeparator();
    suggested_ = addCommand(*this, "suggestedLesson", "This &Experiment's Lesson", QKeySequence("F1"),
                            [this] { lessons_.open(stdPath(suggested_->data().toString())); });
    suggested_->setToolTip("Predict, run and explain, with or without a GPU (F1). The others are under Lessons");
    addAction("&Open Your Own…", this, [this] {
        if (const std::filesystem::path path = askForLesson(); !path.empty()) lessons_.open(path);
    });
    addMenu(recordMenu);
    addMenu(exportMenu);
    addSeparator();
    present_ = addCommand(*this, "presentRun", "&Present This Run", QKeySequence("F5"),
                          [this] { lessons_.presentShownRun(); });
    present_->setIconText("Present");
    present_->setToolTip("Show this run on the whole screen, one view at a time (F5)");

    connect(&lessons_, &models::LessonController::deckReady, this, &LessonMenu::present);
    connect(&lessons_, &models::LessonController::suggestionChanged, this, &LessonMenu::suggest);
    connect(&lessons_, &models::LessonController::deckEdited, this, [this](const models::SlideDeck& deck) {
        if (presenting_ && presenting_->presentation().deck().path == deck.path) presenting_->replaceDeck(deck);
    });
    connect(&lessons_, &models::LessonController::editFailed, this, [this](const QString& mistakes) {
        if (!presenting_ || presenting_->presentation().deck().path.empty()) return;
        const QString folder = qtPath(presenting_->presentation().deck().path.parent_path() / "");
        const qsizetype more = mistakes.count('\n');
        presenting_->showProblem(mistakes.section('\n', 0, 0).remove(folder) +
                                 (more > 0 ? QString(" (and %1 more)").arg(more) : ""));
    });
    suggest();
}

/// Remembers where a lesson is left. One that was seen to its end starts again from its title.
bool LessonMenu::eventFilter(QObject* watched, QEvent* event) {
    // Events also arrive while the window is being destroyed, when it is no PresentWindow any more.
    if (auto* const screen = dynamic_cast<PresentWindow*>(watched);
        screen != nullptr && event->type() == QEvent::Close) {
        const models::Presentation& shown = screen->presentation();
        bookmarks_[shown.deck().path] = shown.position() + 1 < shown.length() ? shown.bookmark() : models::Bookmark();
    }
    return QMenu::eventFilter(watched, event);
}

void LessonMenu::suggest() {
    const lessons::ShippedLesson* const lesson = lessons_.suggested();
    suggested_->setVisible(lesson != nullptr);
    if (lesson == nullptr) return;
    suggested_->setIconText("▶ Lesson");
    suggested_->setToolTip(plainTooltip(qt(lesson->title) + " (F1)"));
    suggested_->setData(qtPath(lesson->path));
}

void LessonMenu::present(const models::SlideDeck& deck) {
    delete presenting_;
    if (!deck.path.empty() &&
        std::ranges::count(lessons::shippedLessons(), deck.path, &lessons::ShippedLesson::path) == 0)
        rememberRecent({deck.path});
    presenting_ =
        new PresentWindow(runs_, deck, deck.path.empty() ? models::Bookmark() : bookmarks_[deck.path], window_);
    presenting_->edit = [this](const lessons::Step& step) {
        const Descriptor descriptor = *step.descriptor;  // which may not outlive the presentation
        emit lessons_.editWanted(descriptor, descriptor.variant(step.editedVariant));
    };
    presenting_->installEventFilter(this);
    presenting_->setGeometry(window_.screen()->geometry());
    presenting_->showFullScreen();
    presenting_->activateWindow();
    connect(presenting_, &QObject::destroyed, this, [this] { window_.activateWindow(); });
}

void LessonMenu::record(const std::filesystem::path& lesson) {
    if (lesson.empty()) return;
    // Beside a lesson of the user's own, the recording is found again when the Markdown is opened.
    std::filesystem::path offered = std::filesystem::path(lesson).replace_extension(lessons::recordedLessonExtension);
    if (std::ranges::count(lessons_.shipped(), lesson, &lessons::ShippedLesson::path) > 0) offered = offered.filename();
    const QString output =
        QFileDialog::getSaveFileName(&window_, "Record Lesson", qtPath(offered), "Recorded lessons (*.wglesson)");
    if (!output.isEmpty()) lessons_.record(lesson, stdPath(output));
}

void LessonMenu::exportLesson(const std::filesystem::path& lesson) {
    if (lesson.empty()) return;
    QFileDialog dialog(&window_, "Export a Lesson", qtPath(lesson.stem()),
                       "Slides as a web page (*.html);;A handout (*.pdf)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("html");
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(filter.contains(".pdf") ? "pdf" : "html"); });
    if (dialog.exec() != QDialog::Accepted) return;
    const std::filesystem::path output = stdPath(dialog.selectedFiles().front());
    lessons_.save(lesson, output, [output](const lessons::OpenedLesson& opened) {
        if (extensionOf(output) != ".pdf") return lessonPage(opened);
        // Paper is white.
        const Theme& shown = Theme::current();
        const int textPixels = scaled(usualTextPixels);
        applyTheme(Theme::light());
        const QByteArray pdf = lessonHandout(opened);
        applyTheme(shown, textPixels);
        return pdf.toStdString();
    });
}

std::filesystem::path LessonMenu::askForLesson() {
    return stdPath(
        QFileDialog::getOpenFileName(&window_, "Open a Lesson", {}, "Lessons (*.md *.wglesson);;All files (*)"));
}

}  // namespace warpglass::views

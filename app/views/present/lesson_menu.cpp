#include "app/views/present/lesson_menu.h"

#include <QFileDialog>
#include <QScreen>

#include "app/models/qt_text.h"
#include "app/models/session.h"
#include "app/views/present/present_window.h"

namespace warpglass {

LessonMenu::LessonMenu(QMainWindow& window, Session& session)
    : QMenu("&Lessons", &window), window_(window), session_(session), desk_(session) {
    setObjectName("lessons");
    auto* const recordMenu = new QMenu("&Record Lesson", this);
    int number = 0;
    for (const ShippedLesson& lesson : shippedLessons()) {
        const QString text = QString("&%1  %2").arg(++number).arg(withoutMnemonic(qt(lesson.title)));
        addAction(text, this, [this, path = lesson.path] {
            desk_.open(path);
        })->setObjectName(qt("lesson-" + lesson.name));
        recordMenu->addAction(text + "…", this, [this, path = lesson.path] { record(path); });
    }
    recordMenu->addSeparator();
    recordMenu->addAction("&Your Own…", this, [this] { record(askForLesson()); });

    addSeparator();
    addAction("&Open Your Own…", this, [this] {
        if (const std::filesystem::path path = askForLesson(); !path.empty()) desk_.open(path);
    });
    addMenu(recordMenu);
    addSeparator();
    present_ = addAction("&Present This Run", QKeySequence("F5"), this, [this] {
        if (std::optional<Talk> talk = talkOf(session_)) return present(std::move(*talk));
        emit session_.message("There is no finished run to present. Make or open one, or choose a lesson.",
                              Tone::Doubtful);
    });
    present_->setObjectName("presentRun");
    present_->setIconText("Present");
    present_->setToolTip("Show this run on the whole screen, one view at a time (F5)");

    connect(&desk_, &LessonDesk::opened, this, [this](const OpenedLesson& lesson) { present(talkOf(lesson)); });
    connect(&session, &Session::lessonAsked, &desk_, &LessonDesk::open);
}

void LessonMenu::present(Talk talk) {
    delete presenting_;
    presenting_ = new PresentWindow(session_, std::move(talk), window_);
    presenting_->setGeometry(window_.screen()->geometry());
    presenting_->showFullScreen();
    presenting_->activateWindow();
    connect(presenting_, &QObject::destroyed, this, [this] { window_.activateWindow(); });
}

void LessonMenu::record(const std::filesystem::path& lesson) {
    if (lesson.empty()) return;
    // Beside a lesson of the user's own, the recording is found again when the Markdown is opened.
    std::filesystem::path offered = std::filesystem::path(lesson).replace_extension(recordedLessonExtension);
    if (std::ranges::count(shippedLessons(), lesson, &ShippedLesson::path) > 0) offered = offered.filename();
    const QString output =
        QFileDialog::getSaveFileName(&window_, "Record Lesson", qtPath(offered), "Recorded lessons (*.wglesson)");
    if (!output.isEmpty()) desk_.record(lesson, stdPath(output));
}

std::filesystem::path LessonMenu::askForLesson() {
    return stdPath(
        QFileDialog::getOpenFileName(&window_, "Open a Lesson", {}, "Lessons (*.md *.wglesson);;All files (*)"));
}

}  // namespace warpglass

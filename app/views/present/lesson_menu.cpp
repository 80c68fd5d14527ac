#include "app/views/present/lesson_menu.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <QFileDialog>
#include <QScreen>

#include "app/models/qt_text.h"
#include "app/models/session.h"
#include "app/views/present/present_window.h"
#include "app/views/widgets.h"

namespace warpglass {

LessonMenu::LessonMenu(QMainWindow& window, Session& session)
    : QMenu("&Lessons", &window), window_(window), session_(session), desk_(session) {
    setObjectName("lessons");
    auto* const recordMenu = new QMenu("&Record Lesson", this);
    int number = 0;
    for (const ShippedLesson& lesson : desk_.shipped()) {
        const QString text = QString("&%1  %2").arg(++number).arg(withoutMnemonic(qt(lesson.title)));
        addCommand(*this, qt("lesson-" + lesson.name), text, {}, [this, path = lesson.path] { desk_.open(path); });
        recordMenu->addAction(text + "…", this, [this, path = lesson.path] { record(path); });
    }
    recordMenu->addSeparator();
    recordMenu->addAction("&Your Own…", this, [this] { record(askForLesson()); });

    addSeparator();
    suggested_ = addCommand(*this, "suggestedLesson", "This &Experiment's Lesson", QKeySequence("F1"),
                            [this] { desk_.open(stdPath(suggested_->data().toString())); });
    suggested_->setToolTip("Predict, run and explain, with or without a GPU (F1). The others are under Lessons");
    addAction("&Open Your Own…", this, [this] {
        if (const std::filesystem::path path = askForLesson(); !path.empty()) desk_.open(path);
    });
    addMenu(recordMenu);
    addSeparator();
    present_ = addCommand(*this, "presentRun", "&Present This Run", QKeySequence("F5"), [this] {
        if (std::optional<Talk> talk = talkOf(session_)) return present(std::move(*talk));
        emit session_.message("There is no finished run to present. Make or open one, or choose a lesson.",
                              Tone::Doubtful);
    });
    present_->setIconText("Present");
    present_->setToolTip("Show this run on the whole screen, one view at a time (F5)");

    connect(&desk_, &LessonDesk::opened, this, [this](const OpenedLesson& lesson) { present(talkOf(lesson)); });
    connect(&session, &Session::lessonAsked, &desk_, &LessonDesk::open);
    connect(&session.draft(), &Draft::replaced, this, &LessonMenu::suggest);
    connect(&session.program(), &ProgramSession::changed, this, &LessonMenu::suggest);
    suggest();
}

void LessonMenu::suggest() {
    const ShippedLesson* const lesson =
        session_.program().active() ? nullptr : desk_.lessonFor(session_.draft().request().experiment);
    suggested_->setVisible(lesson != nullptr);
    if (lesson == nullptr) return;
    suggested_->setIconText("▶ Lesson: " + withoutMnemonic(qt(lesson->title)));
    suggested_->setData(qtPath(lesson->path));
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
    if (std::ranges::count(desk_.shipped(), lesson, &ShippedLesson::path) > 0) offered = offered.filename();
    const QString output =
        QFileDialog::getSaveFileName(&window_, "Record Lesson", qtPath(offered), "Recorded lessons (*.wglesson)");
    if (!output.isEmpty()) desk_.record(lesson, stdPath(output));
}

std::filesystem::path LessonMenu::askForLesson() {
    return stdPath(
        QFileDialog::getOpenFileName(&window_, "Open a Lesson", {}, "Lessons (*.md *.wglesson);;All files (*)"));
}

}  // namespace warpglass

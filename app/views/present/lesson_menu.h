#pragma once

#include <filesystem>

#include <QMainWindow>
#include <QMenu>
#include <QPointer>

#include "app/models/lesson_desk.h"
#include "app/models/presentation.h"

namespace warpglass {

/// Starts a lesson, records one, or presents the run on show.
class LessonMenu final : public QMenu {
public:
    LessonMenu(QMainWindow& window, Session& session);

    QAction* presentAction() const { return present_; }

    /// Starts the lesson that goes with the chosen experiment, and is hidden if there is none.
    QAction* suggestedAction() const { return suggested_; }
    LessonDesk& desk() { return desk_; }

private:
    void suggest();
    void present(Talk talk);
    void record(const std::filesystem::path& lesson);
    std::filesystem::path askForLesson();

    QMainWindow& window_;
    Session& session_;
    LessonDesk desk_;
    QAction* present_;
    QAction* suggested_;
    QPointer<QWidget> presenting_;
};

}  // namespace warpglass

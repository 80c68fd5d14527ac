#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include <QObject>

#include "app/lessons/lesson_recorder.h"
#include "app/models/latest_job.h"
#include "app/models/live_run.h"

namespace warpglass {

class Session;

/// Opens and records lessons for a window. What goes wrong is told through the session's message().
class LessonDesk final : public QObject {
    Q_OBJECT

public:
    explicit LessonDesk(Session& session);

    /// Reads it off this thread, and then emits opened().
    void open(const std::filesystem::path& lesson);

    /// Runs every step on the session's target, one after another. Stop gives it up.
    void record(const std::filesystem::path& lesson, const std::filesystem::path& output);

    bool busy() const { return reader_.busy() || recorder_; }

signals:
    void opened(const warpglass::OpenedLesson& lesson);

private:
    void read(const std::filesystem::path& lesson, const std::function<void(const OpenedLesson&)>& then);
    void advance(const RecordingPtr& finished);

    Session& session_;
    std::optional<LessonRecorder> recorder_;
    std::filesystem::path output_;
    LatestJob reader_;
};

}  // namespace warpglass

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <QObject>

#include "app/lessons/lesson_file.h"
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

    const std::vector<ShippedLesson>& shipped() const { return shipped_; }

    /// The shipped lesson that comes to this experiment in its earliest step, or null if none runs it.
    const ShippedLesson* lessonFor(const std::string& experiment) const;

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
    std::vector<ShippedLesson> shipped_ = shippedLessons();
    std::vector<std::vector<Step>> shippedSteps_;  ///< of each
    std::optional<LessonRecorder> recorder_;
    std::filesystem::path output_;
    LatestJob reader_;
};

}  // namespace warpglass

#pragma once

#include <filesystem>
#include <memory>

#include "app/lessons/lesson_file.h"
#include "app/lessons/slide.h"

namespace warpglass::lessons {

/// Says which run a lesson needs next, and gathers the runs into its portable file. The caller does the running.
class LessonRecorder {
public:
    /// With `keepRecorded`, a step that a recording covers is not run again.
    LessonRecorder(OpenedLesson lesson, bool keepRecorded);

    /// Null when every step has its run.
    const Step* nextStep() const { return done_ < steps().size() ? &steps()[done_] : nullptr; }
    std::size_t done() const { return done_; }

    /// The lesson's steps, and then a copy of a step for each of its `what-if` lines.
    const std::vector<Step>& steps() const { return steps_; }

    /// Stores the run of nextStep(). Throws UserError if it did not finish, or did not measure what the step asks for.
    void take(const std::shared_ptr<const Recording>& run);

    /// Saves the lesson with the runs so far. Throws UserError.
    void save(const std::filesystem::path& path) const;

    /// Returns each statement of the lesson that the new runs contradict.
    std::vector<LessonError> failedChecks() const { return warpglass::lessons::failedChecks(lesson_.lesson, runs_); }

private:
    void skipCovered();

    OpenedLesson lesson_;
    bool keepRecorded_;
    std::vector<Step> steps_ = lesson_.lesson.steps;
    RecordedRuns runs_;
    std::size_t done_ = 0;
};

}  // namespace warpglass::lessons

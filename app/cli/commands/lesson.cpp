#include <cstdio>

#include "app/analysis/lines/margin.h"
#include "app/cli/commands.h"
#include "app/cli/progress_output.h"
#include "app/client/saved_targets.h"
#include "app/client/worker_client.h"
#include "app/lessons/handout.h"
#include "app/lessons/lesson_recorder.h"
#include "app/recording/outputs.h"
#include "app/recording/storage_paths.h"
#include "profiling/table/fitted_text.h"
#include "profiling/table/text.h"
#include "support/posix/process.h"

namespace warpglass::cli {
namespace {

void printLines(const std::string& text) {
    for (const std::string& line : analysis::linesOf(text)) print(printable(line) + '\n');
}

void listLessons() {
    Table table{
        "lessons", "Lessons", {{"name", "Name"}, {"title", "Title"}, {"topic", "Topic"}, {"needs", "Take first"}}};
    for (const lessons::ShippedLesson& lesson : lessons::shippedLessons())
        table.rows.push_back({lesson.name, lesson.title, lesson.topic, lesson.needs});
    print(toFittedText(table, terminalWidth()));
}

ExitStatus tell(const std::vector<lessons::LessonError>& failedChecks, const lessons::OpenedLesson& opened) {
    for (const lessons::LessonError& failedCheck : failedChecks)
        warn(lessons::describe(failedCheck, opened.path.string()));
    return failedChecks.empty() ? ExitStatus::Success : ExitStatus::BadResult;
}

/// A lesson may come from anyone, so its code is shown, and runs only with --trust.
void requireTrust(const lessons::Lesson& lesson) {
    const Sources code = lessons::codeOf(lesson);
    if (code.empty()) return;
    for (const auto& [file, text] : code) {
        print("==> " + printable(file) + " <==\n");
        printLines(file.ends_with(".npy") ? "(an array of numbers)" : text);
    }
    throw UserError(
        "Recording this lesson compiles and runs the code above, with your rights. If you agree, add --trust");
}

ExitStatus record(const lessons::OpenedLesson& opened, const LessonArguments& arguments) {
    if (!arguments.recording.ends_with(lessons::recordedLessonExtension))
        throw UserError("The name of a recorded lesson must end in {}", lessons::recordedLessonExtension);
    if (!arguments.trusted) requireTrust(opened.lesson);
    requireReplaceable(arguments.recording, FileKind::Lesson);
    lessons::LessonRecorder recorder(opened, arguments.keepRecorded);
    client::WorkerClient client(client::resolveTarget(arguments.target));
    while (const lessons::Step* const step = recorder.nextStep()) {
        std::fprintf(stderr, "Step %zu of %zu: %s\n", recorder.done() + 1, recorder.steps().size(),
                     printable(step->question).c_str());
        // Each run goes into the history as well, so a lesson that fails halfway loses none.
        Recorder run(newHistoryPath(step->request.experiment));
        runWithProgress(client, step->request, run);
        if (run.recording().ending()->outcome == Outcome::Stopped) return ExitStatus::Interrupted;
        recorder.take(std::make_shared<const Recording>(run.recording()));
    }
    recorder.save(arguments.recording);
    std::fprintf(stderr, "Recorded in %s\n", arguments.recording.c_str());
    return tell(recorder.failedChecks(), opened);
}

}  // namespace

ExitStatus execute(const LessonArguments& arguments, const Catalogue& catalogue) {
    if (arguments.lesson.empty()) {
        listLessons();
        return ExitStatus::Success;
    }
    const lessons::OpenedLesson opened = lessons::openLesson(lessons::resolveLesson(arguments.lesson), catalogue);
    if (!opened.warning.empty()) warn(opened.warning);
    if (!arguments.recording.empty()) return record(opened, arguments);
    printLines(lessons::handout(opened.lesson, opened.usable));
    return tell(failedChecks(opened.lesson, opened.usable), opened);
}

}  // namespace warpglass::cli

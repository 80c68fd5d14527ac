#include <cstdio>
#include <exception>

#include "app/cli/commands.h"
#include "app/cli/point_selection.h"
#include "app/cli/progress_output.h"
#include "app/client/saved_targets.h"
#include "app/grading/grader.h"
#include "app/recording/outputs.h"
#include "app/recording/storage_paths.h"
#include "gpu/workbench/folder_files.h"
#include "profiling/table/fitted_text.h"
#include "profiling/table/text.h"
#include "support/posix/files.h"
#include "support/posix/process.h"
#include "support/user_error.h"

namespace warpglass::cli {
namespace {

/// Throws UserError if grades cannot go into this file, or may not replace it.
void requireGradesFile(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    const std::string blank = grading::gradesFile({}, extension);
    if (extension == ".html") return requireReplaceable(path, FileKind::WebPage);
    if (extension == ".json") {
        return requireReplaceable(path, "a file of grades", [](std::string_view head) {
            return head.find(R"("grader": "Warpglass")") != std::string_view::npos;
        });
    }
    // A lecturer's own columns of marks must not be lost, so the headings must be just ours.
    requireReplaceable(path, "a table of grades",
                       [&](std::string_view head) { return head.starts_with(blank.substr(0, blank.find('\n') + 1)); });
}

void printGrades(const grading::Grading& graded) {
    if (!graded.grades.empty()) print(toFittedText(grading::gradesTable(graded), terminalWidth()));
}

void writeGrades(const grading::Grading& graded, const std::vector<std::string>& outputs) {
    std::exception_ptr failure;  // one full disk must not cost the other files
    for (const std::string& output : outputs) {
        try {
            writeWholeFile(output, grading::gradesFile(graded, extensionOf(output)));
        } catch (const UserError&) {
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace

ExitStatus execute(const GradeArguments& arguments, const Catalogue& catalogue) {
    for (const std::string& output : arguments.outputs) requireGradesFile(output);
    const Experiment experiment =
        workbench::loadUserCode(catalogue, workbench::locate(catalogue, arguments.experiment)).experiment;
    grading::Grader grader(catalogue, experiment,
                           {.values = splitSettings(experiment.descriptor, arguments.settings),
                            .timeoutSeconds = arguments.timeoutSeconds,
                            .seed = arguments.seed,
                            .device = arguments.device,
                            .sanitize = arguments.sanitize});
    const grading::Grading& graded = grader.grading();
    client::WorkerClient client(client::resolveTarget(arguments.target));
    WaitPrinter waits;
    const auto watch = [&](const Progress& progress) {
        waits.update(progress);
        return !wasInterrupted();
    };
    const auto tell = [&](const grading::Grade& grade) {
        std::fprintf(stderr, "%s: %s\n", printable(grade.submission).c_str(), statusName(grade.status).c_str());
        if (graded.ungraded == 0) std::fputs("Timing the experiment's own variants\n", stderr);
    };

    catchInterrupts();
    try {
        grader.grade({arguments.submissions.begin(), arguments.submissions.end()}, client, watch, tell);
    } catch (const UserError&) {
        printGrades(graded);
        throw;
    }
    printGrades(graded);
    // A file with some of the class could be taken for all of it, or replace one that has all.
    if (!graded.finished) {
        std::fputs("Grading was stopped, so no file was written\n", stderr);
        return ExitStatus::Interrupted;
    }
    writeGrades(graded, arguments.outputs);
    return ExitStatus::Success;
}

}  // namespace warpglass::cli

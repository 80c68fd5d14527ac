#include <algorithm>
#include <cstdio>
#include <exception>
#include <random>
#include <span>

#include <fmt/format.h>

#include "app/analysis/grading/grades.h"
#include "app/analysis/grading/submissions.h"
#include "app/analysis/reports/table_files.h"
#include "app/cli/commands.h"
#include "app/cli/point_selection.h"
#include "app/cli/progress_output.h"
#include "app/client/saved_targets.h"
#include "app/recording/outputs.h"
#include "app/recording/storage_paths.h"
#include "gpu/harness/value_syntax.h"
#include "gpu/workbench/folder_files.h"
#include "gpu/workbench/source_text.h"
#include "profiling/table/fitted_text.h"
#include "profiling/table/text.h"
#include "support/posix/files.h"
#include "support/posix/process.h"
#include "support/user_error.h"

namespace warpglass::cli {
namespace {

/// One run compiles this many at once, and then gives each a process of its own.
constexpr std::size_t submissionsPerRun = 50;

struct GradingStopped {};

class Grader {
public:
    Grader(const GradeArguments& arguments, const Catalogue& catalogue)
        : catalogue_(catalogue),
          experiment_(
              workbench::loadUserCode(catalogue, workbench::locate(catalogue, arguments.experiment)).experiment),
          request_(presetRequest(experiment_.descriptor)),
          sanitizes_(arguments.sanitize),
          client_(client::resolveTarget(arguments.target)) {
        const Descriptor& descriptor = experiment_.descriptor;
        if (experiment_.folder.empty() && request_.sources.empty())
            throw UserError("{} times CUDA's own calls, and has no kernel to replace", descriptor.name);
        for (const Parameter& parameter : descriptor.parameters) {
            const std::vector<Value> values = parseValues(parameter, request_.values.at(parameter.name));
            request_.values[parameter.name] =
                toString(parameter.name == experiment_.sizeParameter ? std::ranges::max(values) : values.front());
        }
        for (const auto& [name, values] : splitSettings(descriptor, arguments.settings)) request_.values[name] = values;
        request_.options = {.samples = 9,
                            .budgetSeconds = 0.5,
                            .trace = false,
                            .device = arguments.device,
                            .timeoutSeconds = arguments.timeoutSeconds,
                            .seed = arguments.seed.value_or(freshNumber())};
        planPoints(descriptor, request_);
    }

    const Sources& handedOut() const { return experiment_.folder.empty() ? request_.sources : experiment_.folder; }

    analysis::Grading grade(const std::vector<analysis::Submission>& submissions) {
        const std::size_t total = submissions.size();
        grading_ = {.experiment = experiment_.descriptor.name, .seed = request_.options.seed};
        for (const analysis::Submission& submission : submissions) {
            if (needsGpu_.empty() && submission.problem.empty() && workbench::isCuda(submission.file))
                needsGpu_ = submission.name;
        }
        for (std::size_t first = 0; first < total; first += submissionsPerRun)
            gradeInOneRun(std::span(submissions).subspan(first, std::min(submissionsPerRun, total - first)));

        std::fputs("Timing the experiment's own variants\n", stderr);
        Request own = request_;
        own.options.timeoutSeconds = 0;
        const Recording run = perform(own, [](const Recording&) {});
        grading_.best = analysis::bestOf(run);
        for (const Parameter& parameter : experiment_.descriptor.parameters)
            grading_.where += fmt::format("{} = {}, ", parameter.name, request_.values.at(parameter.name));
        const Machine& machine = run.header().machine;
        grading_.where += "on " + (machine.gpus.empty() ? machine.cpu : machine.gpus.at(own.options.device).name);
        return grading_;
    }

private:
    static int freshNumber() { return static_cast<int>(std::random_device()() % 999'999'999 + 1); }

    void gradeInOneRun(std::span<const analysis::Submission> submissions) {
        Request request = request_;
        request.options.isolated = true;
        request.options.sanitize = sanitizes_;
        request.variants.clear();
        // The prefixes cannot be guessed, so no submission can include another.
        std::vector<std::string> prefixes;
        for (const analysis::Submission& submission : submissions) {
            prefixes.push_back(fmt::format("s{}x{}-", prefixes.size(), freshNumber()));
            if (submission.problem.empty()) request.sources.merge(analysis::withPrefix(submission, prefixes.back()));
        }
        const Descriptor descriptor =
            workbench::userCodeOf(catalogue_, request.experiment, request.sources).experiment.descriptor;
        std::map<std::string, std::string> students;
        std::vector<std::string> variants;
        for (std::size_t i = 0; i < submissions.size(); ++i) {
            const Variant* const variant = workbench::variantOfFile(descriptor, prefixes[i] + submissions[i].file);
            variants.push_back(variant != nullptr ? variant->name : "");
            if (variant != nullptr) request.variants.push_back(variant->name);
            students[variants.back()] = submissions[i].name;
        }

        std::size_t told = 0;
        const auto tell = [&](const Recording& soFar) {
            if (!needsGpu_.empty() && soFar.started() && soFar.header().machine.gpus.empty()) {
                throw UserError(
                    "Grading {} takes a GPU, and the worker's machine has none. Choose another with --target "
                    "or --launcher, or leave out the .cu files",
                    needsGpu_);
            }
            for (; told < soFar.points().size(); ++told) {
                const RecordedPoint& point = *soFar.points()[told];
                std::fprintf(stderr, "%s: %s\n", printable(students.at(point.point.variant)).c_str(),
                             statusName(point.status).c_str());
            }
        };
        const Recording run = request.variants.empty() ? Recording() : perform(request, tell);
        requireSoundProblem(run);
        for (std::size_t i = 0; i < submissions.size(); ++i) {
            grading_.grades.push_back(variants[i].empty() ? analysis::Grade{.reason = submissions[i].problem}
                                                          : analysis::gradeOf(run, variants[i], prefixes[i]));
            grading_.grades.back().submission = submissions[i].name;
        }
    }

    /// A missing compiler or a faulty reference is no student's fault.
    static void requireSoundProblem(const Recording& run) {
        for (const auto& build : run.builds()) {
            if (!build->diagnostics.empty() && build->diagnostics.front().file.empty())
                throw UserError("{}", build->firstError());
            if (!workbench::isVariantFile(build->file) && !build->firstError().empty())
                throw UserError("The experiment itself does not compile. {}", build->firstError());
        }
    }

    Recording perform(const Request& request, const std::function<void(const Recording&)>& watch) {
        Recorder recorder("/dev/null");
        WaitPrinter waits;
        client_.run(request, recorder, [&](const Progress& progress) {
            waits.update(progress);
            watch(recorder.recording());
            return !wasInterrupted();
        });
        const Recording& run = recorder.recording();
        if (run.ending()->outcome == Outcome::Stopped) throw GradingStopped();
        if (run.ending()->outcome == Outcome::Failed) throw UserError("{}", run.ending()->explanation());
        watch(run);
        return run;
    }

    const Catalogue& catalogue_;
    Experiment experiment_;
    Request request_;
    bool sanitizes_;
    std::string needsGpu_;  ///< the first submission that does
    client::WorkerClient client_;
    analysis::Grading grading_;
};

/// Throws UserError if the file may not be replaced.
std::function<std::string(const analysis::Grading&)> writerFor(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".html") {
        requireReplaceable(path, FileKind::WebPage);
        return analysis::gradesPage;
    }
    if (extension == ".json") {
        requireReplaceable(path, "a file of grades", [](std::string_view head) {
            return head.find(R"("grader": "Warpglass")") != std::string_view::npos;
        });
        return analysis::gradescopeResults;
    }
    if (extension != ".csv") throw UserError("Grades go into a .csv, an .html or a .json file");
    const TableWriter& writer = *findTableWriter(extension);
    // A lecturer's own columns of marks must not be lost, so the headings must be just ours.
    const std::string blank = writer.write(analysis::gradesTable({}));
    requireReplaceable(path, "a table of grades",
                       [&](std::string_view head) { return head.starts_with(blank.substr(0, blank.find('\n') + 1)); });
    return [&writer](const analysis::Grading& grading) { return writer.write(analysis::gradesTable(grading)); };
}

}  // namespace

ExitStatus execute(const GradeArguments& arguments, const Catalogue& catalogue) {
    std::map<std::string, std::function<std::string(const analysis::Grading&)>> writers;
    for (const std::string& output : arguments.outputs) writers[output] = writerFor(output);
    Grader grader(arguments, catalogue);
    const std::vector<analysis::Submission> submissions =
        analysis::findSubmissions({arguments.submissions.begin(), arguments.submissions.end()}, grader.handedOut());
    catchInterrupts();
    try {
        const analysis::Grading grading = grader.grade(submissions);
        print(toFittedText(analysis::gradesTable(grading), terminalWidth()));
        std::exception_ptr failure;  // one full disk must not cost the other files
        for (const auto& [output, write] : writers) {
            try {
                writeWholeFile(output, write(grading));
            } catch (const UserError&) {
                failure = std::current_exception();
            }
        }
        if (failure) std::rethrow_exception(failure);
    } catch (const GradingStopped&) {
        std::fputs("Grading was stopped, so no file was written\n", stderr);
        return ExitStatus::Interrupted;
    }
    return ExitStatus::Success;
}

}  // namespace warpglass::cli

#include "app/grading/grader.h"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "gpu/harness/value_syntax.h"
#include "gpu/workbench/assignment.h"
#include "gpu/workbench/source_text.h"
#include "gpu/workbench/user_code.h"
#include "support/user_error.h"

namespace warpglass::grading {
namespace {

/// One run compiles this many at once, and then gives each a process of its own.
constexpr std::size_t submissionsPerRun = 50;

int freshNumber() {
    return static_cast<int>(std::random_device()() % 999'999'999 + 1);
}

/// A missing compiler, a faulty reference or too little memory is no student's fault.
void requireSoundProblem(const Recording& run, int device) {
    for (const auto& point : run.points()) {
        const Machine& machine = run.header().machine;
        const bool fits = point->work.hostBytes <= machine.availableMemoryBytes &&
                          (machine.gpus.empty() || point->work.deviceBytes <= machine.gpus.at(device).memoryBytes);
        if (point->status == Status::Skipped && !fits) throw UserError("{}. Grade at a smaller size", point->reason);
    }
    for (const auto& build : run.builds()) {
        if (!build->diagnostics.empty() && build->diagnostics.front().file.empty())
            throw UserError("{}", build->firstError());
        if (!workbench::isVariantFile(build->file) && !build->firstError().empty())
            throw UserError("The experiment itself does not compile. {}", build->firstError());
    }
}

/// Returns the texts of the experiment's files, and of the assignment that is made from it.
std::set<std::string> handedOutTexts(const Sources& folder) {
    std::set<std::string> texts;
    for (const Sources& files : {folder, workbench::assignmentFrom(folder)}) {
        for (const auto& [name, text] : files) texts.insert(text);
    }
    return texts;
}

}  // namespace

Grader::Grader(const Catalogue& builtIn, Experiment experiment, const GradingOptions& options)
    : builtIn_(builtIn),
      experiment_(std::move(experiment)),
      request_(presetRequest(experiment_.descriptor)),
      sanitizes_(options.sanitize) {
    const Descriptor& descriptor = experiment_.descriptor;
    if (experiment_.folder.empty() && request_.sources.empty())
        throw UserError("{} times CUDA's own calls, and has no kernel to replace", descriptor.name);
    for (const Parameter& parameter : descriptor.parameters) {
        const std::vector<Value> values = parseValues(parameter, request_.values.at(parameter.name));
        request_.values[parameter.name] =
            toString(parameter.name == experiment_.sizeParameter ? std::ranges::max(values) : values.front());
    }
    for (const auto& [name, values] : options.values) request_.values[name] = values;
    request_.options = {.samples = 9,
                        .budgetSeconds = 0.5,
                        .trace = false,
                        .device = options.device,
                        .timeoutSeconds = options.timeoutSeconds,
                        .seed = options.seed.value_or(freshNumber())};
    planPoints(descriptor, request_);
    grading_ = {.experiment = descriptor.name, .seed = request_.options.seed};
}

void Grader::grade(const std::vector<std::filesystem::path>& paths, client::WorkerClient& client,
                   const client::WorkerClient::Watcher& watch, const GradeTaker& onGrade) {
    const std::vector<Submission> submissions =
        findSubmissions(paths, handedOutTexts(experiment_.folder.empty() ? request_.sources : experiment_.folder));
    const std::size_t total = submissions.size();
    grading_.ungraded = total;
    for (const Submission& submission : submissions) {
        if (needsGpu_.empty() && submission.problem.empty() && workbench::isCuda(submission.file))
            needsGpu_ = submission.name;
    }

    const Perform perform = [&](const Request& request, const auto& follow) -> std::optional<Recording> {
        Recorder recorder("/dev/null");
        const Recording& run = recorder.recording();
        const auto look = [&] {
            if (run.started()) noteMachine(run.header().machine);
            follow(run);
        };
        client.run(request, recorder, [&](const Progress& progress) {
            look();
            return watch(progress);
        });
        look();
        if (run.ending()->outcome == Outcome::Failed) throw UserError("{}", run.ending()->explanation());
        return run.ending()->outcome == Outcome::Finished ? std::optional(run) : std::nullopt;
    };
    for (std::size_t first = 0; first < total; first += submissionsPerRun) {
        const auto some = std::span(submissions).subspan(first, std::min(submissionsPerRun, total - first));
        if (!gradeInOneRun(some, perform, onGrade)) return;
    }

    Request own = request_;
    own.options.timeoutSeconds = 0;
    if (const std::optional<Recording> run = perform(own, [](const Recording&) {})) {
        grading_.best = bestOf(*run);
        grading_.finished = true;
    }
}

void Grader::noteMachine(const Machine& machine) {
    if (!needsGpu_.empty() && machine.gpus.empty()) {
        throw UserError(
            "Grading {} takes a GPU, and the worker's machine has none. Choose another target, or leave out the .cu "
            "files",
            needsGpu_);
    }
    if (!grading_.where.empty()) return;
    for (const Parameter& parameter : experiment_.descriptor.parameters)
        grading_.where += fmt::format("{} = {}, ", parameter.name, request_.values.at(parameter.name));
    grading_.where += "on " + (machine.gpus.empty() ? machine.cpu : machine.gpus.at(request_.options.device).name);
}

bool Grader::gradeInOneRun(std::span<const Submission> submissions, const Perform& perform, const GradeTaker& onGrade) {
    Request request = request_;
    request.options.isolated = true;
    request.options.sanitize = sanitizes_;
    request.variants.clear();
    // The prefixes cannot be guessed, so no submission can include another.
    std::vector<std::string> prefixes;
    for (const Submission& submission : submissions) {
        prefixes.push_back(fmt::format("s{}x{}-", prefixes.size(), freshNumber()));
        if (submission.problem.empty()) request.sources.merge(withPrefix(submission, prefixes.back()));
    }
    const Descriptor descriptor =
        workbench::userCodeOf(builtIn_, request.experiment, request.sources).experiment.descriptor;
    std::vector<std::string> variants;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
        const Variant* const variant = workbench::variantOfFile(descriptor, prefixes[i] + submissions[i].file);
        variants.push_back(variant != nullptr ? variant->name : "");
        if (variant != nullptr) request.variants.push_back(variant->name);
    }
    const std::vector<Point> planned =
        request.variants.empty() ? std::vector<Point>() : planPoints(descriptor, request);

    std::size_t next = 0;
    const auto gradeFinished = [&](const Recording& run) {
        requireSoundProblem(run, request.options.device);
        const bool ended = run.ending() && run.ending()->outcome == Outcome::Finished;
        // A point is timed in further rounds after it is recorded, until the next point begins.
        const std::ptrdiff_t settled = std::ssize(run.points()) - (ended ? 0 : 1);
        const auto isSettled = [&](const std::string& variant) {
            const auto last = std::ranges::find(planned.rbegin(), planned.rend(), variant, &Point::variant);
            return last == planned.rend() || planned.rend() - last <= settled;
        };
        for (; next < submissions.size() && isSettled(variants[next]); ++next) {
            Grade& grade =
                grading_.grades.emplace_back(variants[next].empty() ? Grade{.reason = submissions[next].problem}
                                                                    : gradeOf(run, variants[next], prefixes[next]));
            grade.submission = submissions[next].name;
            --grading_.ungraded;
            onGrade(grade);
        }
    };
    gradeFinished(Recording());
    return planned.empty() || perform(request, gradeFinished).has_value();
}

}  // namespace warpglass::grading

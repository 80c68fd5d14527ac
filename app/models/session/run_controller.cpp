#include "app/models/session/run_controller.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "app/qt_strings.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass::models {

RunController::RunController(OwnExperiments& own, const Consent& consent, RequestModel& form, TargetModel& targets,
                             Navigator& navigator, ExperimentRun& experiment, ProgramRun& program, Notifier& notifier)
    : own_(own),
      consent_(consent),
      form_(form),
      targets_(targets),
      navigator_(navigator),
      experiment_(experiment),
      program_(program),
      notifier_(notifier) {
    const WorkerConnection& connection = targets.connection();
    connect(&form, &RequestModel::changed, this, &RunController::stateChanged);
    connect(&program, &ProgramRun::formChanged, this, &RunController::stateChanged);
    connect(&targets, &TargetModel::changed, this, &RunController::stateChanged);
    connect(&navigator, &Navigator::shownChanged, this, &RunController::stateChanged);
    connect(&connection, &WorkerConnection::finished, this, &RunController::stateChanged);
    connect(&connection, &WorkerConnection::gradingBegan, this, [this] {
        emit progressed(0, 0, "Grading");
        emit stateChanged();
    });
    connect(&connection, &WorkerConnection::gradingEnded, this, &RunController::stateChanged);
    connect(&navigator.replay(), &Replay::stateChanged, this, [this, &replay = navigator.replay()] {
        if (replay.active())
            emit progressed(static_cast<int>(replay.position()), static_cast<int>(replay.length()),
                            "Replaying a recording");
        emit stateChanged();
    });
    connect(&connection, &WorkerConnection::advanced, this, [this] {
        if (targets_.connection().profiling()) emit progressed(0, 0, "Profiling");
        if (targets_.connection().compilingOnly()) emit progressed(0, 0, "Compiling");
    });
    connect(
        &connection, &WorkerConnection::saveFailed, this,
        [this](const QString& why, const std::filesystem::path& path, const RecordingPtr& soFar) {
            if (!soFar->started()) return;
            navigator_.holdUnsaved(path, soFar);
            notifier_.postError(why + ". The results are in memory alone: keep them with File > Save Recording As.");
        });
    followExperiment();
}

void RunController::followExperiment() {
    connect(&experiment_, &ExperimentRun::began, this,
            [this](const RecordingPtr& soFar) { navigator_.showLiveRun(experiment_.path(), soFar); });
    connect(&experiment_, &ExperimentRun::grew, &navigator_, &Navigator::updateLiveRun);
    connect(&experiment_, &ExperimentRun::progressed, this, &RunController::progressed);
    connect(&experiment_, &ExperimentRun::neverBegan, this, [this] {
        // A lesson may have set the form to another experiment than the shown one.
        const std::string& name = form_.experiment().descriptor.name;
        const ShownRun& shown = navigator_.shown();
        if (shown.isExperiment() && (!shown.recording || shown.recording->descriptor().name != name))
            navigator_.chooseExperiment(name);
    });
}

bool RunController::canRun() const {
    if (running() || navigator_.shown().kind == ShownRun::Kind::Import) return false;
    return (navigator_.shown().isExperiment() ? form_.problem() : program_.form().problem()).empty();
}

bool RunController::canAddToRun() const {
    if (!canRun() || replaying() || !showsOwnRun()) return false;
    const std::size_t missing = runnablePoints(true).size();
    return missing > 0 && missing < runnablePoints(false).size();
}

bool RunController::showsOwnRun() const {
    const RecordingPtr shown = navigator_.experimentRun();
    return shown && !isDemo(navigator_.shown().path) &&
           workbench::sameProblem(shown->descriptor(), form_.experiment().descriptor);
}

std::vector<Point> RunController::runnablePoints(bool missingOnly) const {
    return runnable(form_.points(), missingOnly ? navigator_.experimentRun() : nullptr);
}

/// Leaves out what `measured` has of the same code, and what needs a GPU if there is none.
std::vector<Point> RunController::runnable(std::vector<Point> points, const RecordingPtr& measured) const {
    const Descriptor& descriptor = form_.experiment().descriptor;
    std::set<Point> present;
    if (measured) {
        for (const auto& point : measured->points()) {
            const Variant* const now = findNamed(descriptor.variants, point->point.variant);
            if (point->timed() && now != nullptr && now->hash == point->variant().hash) present.insert(point->point);
        }
    }
    std::erase_if(points, [&](const Point& point) {
        return present.contains(point) ||
               (targets_.lacksGpu() && descriptor.variant(point.variant).processor == Processor::Gpu);
    });
    return points;
}

void RunController::run() {
    navigator_.shown().kind == ShownRun::Kind::Program ? program_.start() : startExperiment(false);
}

void RunController::run(Request request) {
    navigator_.returnToExperiments();
    request.options.device = form_.request().options.device;
    const Experiment* const own =
        own_.owns(request.experiment, request.sources) ? own_.catalogue().find(request.experiment) : nullptr;
    form_.replace(own != nullptr ? *own : own_.borrow(request.experiment, request.sources), request);
    startExperiment(false);
}

/// Returns the form's request for these variants, with the user's files as they are now. None if it cannot run.
std::optional<Request> RunController::prepare(const std::vector<std::string>& variants) {
    if (running() || !navigator_.shown().isExperiment()) return std::nullopt;
    const std::string name = form_.request().experiment;
    emit preparing();
    own_.reload(name);
    const Descriptor& descriptor = form_.experiment().descriptor;
    Request request = form_.request();
    if (!variants.empty()) request.variants = variants;
    request.sources = workbench::withoutVariants(
        descriptor, [&](const Variant& variant) { return !contains(request.variants, variant.name); });
    try {
        if (const std::string problem = own_.problem(name);
            !problem.empty() && !request.sources.empty() && &form_.experiment() == own_.catalogue().find(name))
            throw UserError("{}.", problem);
        planPoints(descriptor, request);
    } catch (const UserError& error) {
        notifier_.postError(qt(error.what()));
        return std::nullopt;
    }
    return consent_.obtain(name, request.sources) && !running() ? std::optional(request) : std::nullopt;
}

/// Returns false, and says why, if no point is left.
bool RunController::omitUnrunnable(Request& request, const RecordingPtr& measured) {
    const std::vector<Point> planned = planPoints(form_.experiment().descriptor, request);
    const std::vector<Point> wanted = runnable(planned, measured);
    if (wanted.empty()) {
        notifier_.post(
            measured ? "This run has all of these points already."
            : navigator_.experimentRun()
                ? "None of the ticked variants runs without a GPU. Replay shows them as they ran on one."
                : "None of the ticked variants runs without a GPU. Choose a machine that has one, beside Run.",
            Severity::Warning);
        return false;
    }
    const std::set<Point> kept(wanted.begin(), wanted.end());
    std::ranges::copy_if(planned, std::back_inserter(request.omitted),
                         [&](const Point& point) { return !kept.contains(point); });
    return true;
}

/// Returns a run's points that a request leaves as they are, and makes the request carry the code of their variants.
RecordingPtr RunController::keptPoints(const Recording& run, Request& request, bool replacing) const {
    const Descriptor& descriptor = form_.experiment().descriptor;
    std::set<std::string> kept(request.variants.begin(), request.variants.end());
    Recording earlier = run.filtered([&](const RecordedPoint& point) {
        const Variant* const now = findNamed(descriptor.variants, point.point.variant);
        const bool keeps = now != nullptr && now->hash == point.variant().hash &&
                           !(replacing && contains(request.variants, now->name));
        if (keeps) kept.insert(now->name);
        return keeps;
    });
    request.sources =
        workbench::withoutVariants(descriptor, [&](const Variant& variant) { return !kept.contains(variant.name); });
    return std::make_shared<const Recording>(std::move(earlier));
}

void RunController::startExperiment(bool adding) {
    std::optional<Request> request = prepare({});
    const ShownRun& shown = navigator_.shown();
    adding &= showsOwnRun();
    if (!request || !omitUnrunnable(*request, adding ? shown.recording : nullptr)) return;
    // With no GPU the run has only CPU points, so the shipped recording stays in view to compare them with.
    if (targets_.lacksGpu() && !adding && isDemo(shown.path)) navigator_.overlayShownRun();
    // Adding in place would drop the points of a variant that has been edited since.
    const RecordingPtr earlier = adding ? keptPoints(*shown.recording, *request, false) : nullptr;
    const bool inPlace = adding && earlier->points().size() == shown.recording->points().size();
    launch(*request, inPlace ? shown.recording : earlier, inPlace ? shown.path : "");
}

void RunController::runVariants(const std::vector<std::string>& variants) {
    std::optional<Request> request = prepare(variants);
    if (!request || !omitUnrunnable(*request, nullptr)) return;
    const ShownRun& shown = navigator_.shown();
    if (isDemo(shown.path)) navigator_.overlayShownRun();
    const RecordingPtr earlier = showsOwnRun() ? keptPoints(*shown.recording, *request, true) : nullptr;
    launch(*request, earlier && !earlier->points().empty() ? earlier : nullptr, "");
}

void RunController::launch(const Request& request, const RecordingPtr& earlier,
                           const std::filesystem::path& earlierPath) {
    navigator_.replay().skipToEnd();
    emit starting(request);
    experiment_.start(request, earlier, earlierPath);
    emit stateChanged();
}

void RunController::compile(const std::vector<std::string>& variants, bool withAssembly) {
    std::optional<Request> request = prepare(variants);
    if (!request) return;
    request->compileOnly = true;
    request->withAssembly = withAssembly;
    request->options.trace = false;
    emit starting(*request);
    targets_.connection().start(*request, "/dev/null", nullptr);
    emit stateChanged();
}

void RunController::stop() {
    targets_.connection().stop();
    navigator_.replay().skipToEnd();
}

void RunController::startReplay() {
    if (!running()) navigator_.startReplay();
}

bool RunController::deleteRuns(const Paths& paths) {
    if (running() && contains(paths, program_.running() ? program_.latestPath() : experiment_.path())) {
        notifier_.post("Stop this run before deleting it.", Severity::Warning);
        return false;
    }
    return navigator_.remove(paths);
}

}  // namespace warpglass::models

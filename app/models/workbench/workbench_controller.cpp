#include "app/models/workbench/workbench_controller.h"

#include <algorithm>
#include <utility>

#include "app/models/common/settings.h"
#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "gpu/experiments/built_in.h"
#include "gpu/workbench/assignment.h"
#include "gpu/workbench/source_text.h"
#include "support/find_by_name.h"
#include "support/posix/files.h"
#include "support/user_error.h"

namespace warpglass::models {

namespace fs = std::filesystem;

namespace {

fs::path copiesFolder() {
    return historyFolder().parent_path() / "kernels";
}

/// Adds "-2", "-3" and so on to the stem until the name is free.
fs::path unusedPath(const fs::path& wanted) {
    fs::path path = wanted;
    std::error_code ignored;
    for (int count = 2; fs::exists(path, ignored); ++count)
        path.replace_filename(wanted.stem().string() + '-' + std::to_string(count) + wanted.extension().string());
    return path;
}

/// Returns the name of the file in which a built-in variant stands by itself, or nothing.
std::string copyableFile(const Catalogue& builtIn, const std::string& experiment, const std::string& variant) {
    const Experiment* const found = builtIn.find(experiment);
    for (const char* const extension : {".cu", ".cpp"}) {
        if (found != nullptr && found->folder.contains(variant + extension)) return variant + extension;
    }
    return "";
}

}  // namespace

WorkbenchController::WorkbenchController(OwnExperiments& own, const Consent& consent, RequestModel& form,
                                         Navigator& navigator, ResultsModel& results, RunController& runs,
                                         Notifier& notifier)
    : own_(own),
      consent_(consent),
      form_(form),
      navigator_(navigator),
      results_(results),
      runs_(runs),
      notifier_(notifier) {
    connect(&navigator, &Navigator::codeWanted, this, &WorkbenchController::open);
    connect(&own, &OwnExperiments::changed, this, &WorkbenchController::followFiles);
    connect(&own, &OwnExperiments::savedElsewhere, this,
            [this](const std::string& experiment, const std::vector<std::string>& files) {
                if (experiment != form_.request().experiment || !settings::runWhenSaved.get()) return;
                savedElsewhere_.insert(savedElsewhere_.end(), files.begin(), files.end());
                runSaved();
            });
    connect(&file_, &EditedFile::saved, this, [this] { own_.reload(experiment_); });
    connect(&file_, &EditedFile::failed, this, [this](const QString& why) { notifier_.post(why, Severity::Warning); });
    connect(&file_, &EditedFile::opened, this, [this] { settings::editedFile.set(qtPath(file_.path())); });
    connect(&runs, &RunController::preparing, &file_, &EditedFile::save);
    connect(&runs, &RunController::starting, this, [this](const Request& request) {
        const Variant* const variant = editedVariant();
        const auto sent = request.sources.find(file_.path().filename());
        if (!isOpen() || request.withAssembly || request.experiment != experiment_ || sent == request.sources.end() ||
            sent->second != file_.text())
            return;
        if (variant != nullptr && !contains(request.variants, variant->name)) return;
        started_ = {file_.path(), file_.text(), variant != nullptr ? variant->name : ""};
        setFeedback({.summary = request.compileOnly ? "Compiling…" : "Compiling and running…"});
    });
    connect(&runs.targets().connection(), &WorkerConnection::finished, this, &WorkbenchController::finish);
    connect(&navigator, &Navigator::shownChanged, this, [this] {
        if (navigator_.shown().isExperiment() && form_.request().experiment == experiment_) {
            if (whenShown_) std::exchange(whenShown_, {})();
        } else if (own_.catalogue().find(experiment_) != nullptr) {
            file_.open({});
        }
    });
}

void WorkbenchController::guarded(const std::function<void()>& work) {
    try {
        work();
    } catch (const UserError& error) {
        notifier_.postError(qt(error.what()) + '.');
    }
}

std::map<std::string, fs::path> WorkbenchController::siblings() const {
    std::map<std::string, fs::path> files = own_.filesOf(experiment_);
    std::erase_if(files, [](const auto& file) { return file.first.ends_with(".npy"); });
    if (isOpen()) files.emplace(file_.path().filename(), file_.path());
    return files;
}

const Variant* WorkbenchController::editedVariant() const {
    const Experiment* const experiment = own_.catalogue().find(experiment_);
    return experiment != nullptr ? workbench::variantOfFile(experiment->descriptor, file_.path().filename()) : nullptr;
}

/// A faulty folder opens on its experiment.toml, and a sound one on a variant that this machine can run.
fs::path WorkbenchController::firstFileOf(const std::string& experiment) const {
    const std::map<std::string, fs::path> files = own_.filesOf(experiment);
    for (const bool mustRunHere : {true, false}) {
        for (const auto& [name, path] : files) {
            const bool runsHere = workbench::isCuda(name) != runs_.targets().lacksGpu();
            if (own_.problem(experiment).empty() && workbench::isVariantFile(name) && (runsHere || !mustRunHere))
                return path;
        }
    }
    const fs::path& folder = own_.locationOf(experiment)->folder;
    return folder.empty() && !files.empty() ? files.begin()->second : folder / workbench::specFile;
}

void WorkbenchController::open(const fs::path& path) {
    guarded([&] {
        std::error_code ignored;
        const fs::path file = fs::weakly_canonical(path.parent_path(), ignored) / path.filename();
        std::string experiment = own_.ownerOf(file);
        if (fs::is_directory(path, ignored)) {
            experiment = own_.addFolder(path);
            return show(experiment, firstFileOf(experiment));
        }
        if (experiment.empty() && workbench::isExperimentFolder(file.parent_path()))
            experiment = own_.addFolder(file.parent_path());
        if (experiment.empty()) {
            experiment = form_.request().experiment;
            if (!navigator_.shown().isExperiment() || !navigator_.hasBegun() ||
                own_.catalogue().find(experiment) == nullptr)
                throw UserError("Choose the experiment that {} is a variant of, and then open it again",
                                file.filename().string());
            own_.addVariant(experiment, file);
        }
        show(experiment, file);
    });
}

void WorkbenchController::show(const std::string& experiment, const fs::path& file) {
    file_.open(file);
    experiment_ = experiment;
    setFeedback({});
    whenShown_ = [this] {
        const Variant* const variant = editedVariant();
        if (variant == nullptr || contains(form_.request().variants, variant->name)) return;
        Request request = form_.request();
        request.variants.push_back(variant->name);
        form_.replace(form_.experiment(), request);
    };
    if (navigator_.hasBegun() && navigator_.shown().isExperiment() &&
        &form_.experiment() == own_.catalogue().find(experiment)) {
        std::exchange(whenShown_, {})();
    } else if (own_.catalogue().find(experiment) != nullptr) {
        navigator_.chooseExperiment(experiment);
    }
    followFiles(experiment);
}

void WorkbenchController::resume() {
    const fs::path path = stdPath(settings::editedFile.get());
    const std::string experiment = own_.ownerOf(path);
    if (!isOpen() && navigator_.shown().isExperiment() && experiment == form_.request().experiment)
        guarded([&] { show(experiment, path); });
}

void WorkbenchController::toggle() {
    const std::string experiment = form_.request().experiment;
    if (canToggle()) guarded([&] { isOpen() ? file_.open({}) : show(experiment, firstFileOf(experiment)); });
}

Sources WorkbenchController::filesToStartFrom(const std::string& experiment) const {
    const fs::path folder = own_.problemLocation(experiment).folder;
    return workbench::folderFrom(own_.builtIn(), folder.empty() ? experiment : folder.string());
}

void WorkbenchController::newExperiment(const fs::path& folder, const std::string& from) {
    guarded([&] {
        workbench::writeFolder(folder, from.empty() ? starterFolder() : filesToStartFrom(from));
        open(folder);
    });
}

void WorkbenchController::newAssignment(const fs::path& folder, const std::string& from) {
    guarded([&] {
        workbench::writeFolder(folder, workbench::assignmentFrom(filesToStartFrom(from)));
        open(folder);
        notifier_.post("Hand out " + qtPath(folder) + ". It has the problem and an empty solution.", Severity::Good);
    });
}

WorkbenchController::Editing WorkbenchController::editingOf(const Descriptor& descriptor,
                                                            const Variant& variant) const {
    if (!variant.isUsers())
        return copyableFile(own_.builtIn(), descriptor.name, variant.name).empty() ? Editing::None : Editing::Copy;
    if (variant.sources.empty() || !descriptor.files.contains(variant.sources.front())) return Editing::None;
    const std::string& file = variant.sources.front();
    const std::map<std::string, fs::path> files = own_.filesOf(descriptor.name);
    if (!files.contains(file)) return Editing::Copy;
    const std::string& text = descriptor.files.at(file);
    return own_.owns(descriptor.name, {{file, text}}) || Attempts(files.at(file)).hasText(text) ? Editing::Own
                                                                                                : Editing::Copy;
}

void WorkbenchController::edit(const Descriptor& descriptor, const Variant& variant) {
    const std::string experiment = descriptor.name;
    const Editing editing = editingOf(descriptor, variant);
    guarded([&] {
        if (editing == Editing::None) return;
        if (editing == Editing::Own) return show(experiment, own_.filesOf(experiment).at(variant.sources.front()));
        if (!variant.isUsers()) {
            const std::string file = copyableFile(own_.builtIn(), experiment, variant.name);
            return copyToVariant(experiment, "my-" + file, own_.builtIn().named(experiment).folder.at(file), {});
        }
        // The descriptor may not outlive the question.
        const std::string file = variant.sources.front();
        Sources code = workbench::withoutVariants(descriptor, [&](const Variant& other) { return &other != &variant; });
        workbench::userCodeOf(own_.builtIn(), experiment, code);  // refuses a name that would lead out of the folder
        if (!consent_.obtain(experiment, code)) return;
        if (!code.contains(workbench::specFile)) {
            const std::string text = code.extract(file).mapped();
            return copyToVariant(experiment, file, text, code);
        }
        const fs::path folder = unusedPath(copiesFolder() / workbench::plainName(experiment));
        workbench::writeFolder(folder, code);
        open(folder / file);
    });
}

void WorkbenchController::copyToVariant(const std::string& experiment, const std::string& name, const std::string& text,
                                        const Sources& headers) {
    const fs::path folder = copiesFolder() / experiment;
    makeFolders(folder);
    for (const auto& [header, content] : headers) {
        if (std::error_code ignored;
            fs::exists(folder / header, ignored) && workbench::readSource(folder / header) != content)
            throw UserError("This variant needs a {} that differs from yours in {}", header, folder.string());
        writeWholeFile(folder / header, content);
    }
    const fs::path path = unusedPath(fs::canonical(folder) / name);
    writeWholeFile(path, text);
    own_.addVariant(experiment, path);
    show(experiment, path);
}

void WorkbenchController::duplicate() {
    guarded([&] {
        if (editedVariant() == nullptr) throw UserError("{} is no variant", file_.path().filename().string());
        const fs::path path = unusedPath(file_.path());
        writeWholeFile(path, file_.text());
        path.parent_path() == own_.locationOf(experiment_)->folder ? own_.reload(experiment_)
                                                                   : own_.addVariant(experiment_, path);
        show(experiment_, path);
    });
}

void WorkbenchController::forget() {
    const std::string experiment = isOpen() ? experiment_ : form_.request().experiment;
    const workbench::Location* const location = own_.locationOf(experiment);
    if (location == nullptr) return;
    const bool isAdded = contains(location->variantFiles, file_.path());
    const fs::path left = isAdded ? file_.path() : location->folder;
    if (left.empty()) return;
    file_.open({});
    isAdded ? own_.forgetVariant(experiment, left) : own_.forgetFolder(experiment);
    if (!isAdded) navigator_.chooseExperiment({});
    notifier_.post(qtPath(left) + " is off the list, and still on disk.", Severity::Plain);
}

void WorkbenchController::followFiles(const std::string& experiment) {
    const Experiment* const current = own_.catalogue().find(experiment);
    if (current != nullptr && form_.request().experiment == experiment && !own_.isBorrowed(form_.experiment()))
        form_.reload(*current);
    if (experiment != experiment_ || !isOpen()) return;
    file_.noticeOutsideEdit();
    emit filesChanged();
    const std::string problem = own_.problem(experiment);
    if (problem.empty()) {
        if (showsProblem_) setFeedback({});
        return;
    }
    const std::optional<analysis::CompilerMessage> located = analysis::messageAtLine(problem, {workbench::specFile});
    setFeedback({.severity = Severity::Bad,
                 .summary = located ? "This experiment cannot be read." : problem + '.',
                 .messages = located ? std::vector{*located} : std::vector<analysis::CompilerMessage>()});
    showsProblem_ = true;
}

void WorkbenchController::start(bool compileOnly) {
    if (!canRun() || !file_.save()) return;
    own_.reload(experiment_);
    if (!own_.problem(experiment_).empty()) return followFiles(experiment_);
    if (&form_.experiment() != own_.catalogue().find(experiment_)) {
        whenShown_ = [this, compileOnly] {
            QMetaObject::invokeMethod(this, [this, compileOnly] { start(compileOnly); }, Qt::QueuedConnection);
        };
        return navigator_.chooseExperiment(experiment_);
    }
    const Variant* const variant = editedVariant();
    const bool needsGpu = variant != nullptr && variant->processor == Processor::Gpu && runs_.targets().lacksGpu();
    const std::vector<std::string> variants =
        variant != nullptr ? std::vector{variant->name} : form_.request().variants;
    compileOnly || needsGpu ? runs_.compile(variants) : runs_.runVariants(variants);
}

void WorkbenchController::runSaved() {
    if (savedElsewhere_.empty() || runs_.running()) return;
    const std::vector<std::string> files = std::exchange(savedElsewhere_, {});
    std::vector<std::string> variants;
    for (const Variant& variant : form_.experiment().descriptor.variants) {
        if (variant.isUsers() && std::ranges::find_first_of(variant.sources, files) != variant.sources.end())
            variants.push_back(variant.name);
    }
    runs_.runVariants(variants.empty() ? form_.request().variants : variants);
}

void WorkbenchController::finish(const RecordingPtr& recording) {
    QMetaObject::invokeMethod(this, &WorkbenchController::runSaved, Qt::QueuedConnection);
    const std::optional<Started> started = std::exchange(started_, std::nullopt);
    if (!started) return;
    analysis::CodeFeedback feedback = analysis::codeFeedback(*recording, started->variant);
    const bool compiledOnly = runs_.targets().connection().compilingOnly();
    if (compiledOnly && feedback.severity != Severity::Bad && runs_.targets().lacksGpu() &&
        workbench::isCuda(started->path.filename().string()))
        feedback.summary += " Checking its result and timing it need a GPU: choose a machine that has one, beside Run.";
    const Attempt attempt{
        started->text,
        qt(feedback.verdict),
        started->variant.empty() ? 0 : feedback.timeNs,
        qt(feedback.where),
        feedback.point && navigator_.experimentRun() == recording ? qtPath(navigator_.shown().path) : "",
        static_cast<int>(feedback.point.value_or(0))};
    if (started->path != file_.path()) return guarded([&] { Attempts(started->path).add(attempt); });
    if (!compiledOnly || !file_.attempts().hasText(attempt.text)) file_.addAttempt(attempt);
    setFeedback(std::move(feedback));
    if (!compiledOnly) point(recording);
}

/// Selects the point that the feedback speaks of, and shows the map of its wrong elements if it has one.
void WorkbenchController::point(const RecordingPtr& recording) {
    if (!feedback_.point || navigator_.experimentRun() != recording) return;
    results_.changeOptions([&](analysis::ViewOptions& options) {
        options.selection = {{0, *feedback_.point}};
        options.slice.focus = recording->points()[*feedback_.point]->point.settings;
        if (feedback_.hasErrorMap) options.view = analysis::View::Errors;
        if (!feedback_.hasErrorMap && options.view == analysis::View::Errors) options.view.reset();
    });
}

void WorkbenchController::setFeedback(analysis::CodeFeedback feedback) {
    feedback_ = std::move(feedback);
    showsProblem_ = false;
    emit feedbackChanged();
}

}  // namespace warpglass::models

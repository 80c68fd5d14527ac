#include "app/models/lessons/lesson_controller.h"

#include <algorithm>
#include <iterator>

#include <QFile>

#include "app/qt_strings.h"
#include "support/posix/files.h"
#include "support/user_error.h"

namespace warpglass::models {
namespace {

/// Reads the text alone, which is quick. None of a damaged lesson, which says what is wrong when it is opened.
std::vector<lessons::Step> stepsOf(const lessons::ShippedLesson& lesson, const Catalogue& catalogue) {
    QFile file(qtPath(lesson.path));
    if (!file.open(QIODevice::ReadOnly)) return {};
    try {
        return lessons::parseLesson(file.readAll().toStdString(), lesson.name, catalogue,
                                    std::bind_front(lessons::readPicture, lesson.path.parent_path()))
            .steps;
    } catch (const UserError&) {
        return {};
    }
}

}  // namespace

LessonController::LessonController(const Catalogue& catalogue, const Consent& consent, const RequestModel& form,
                                   const Navigator& navigator, ResultsModel& results, RunController& runs,
                                   Notifier& notifier)
    : catalogue_(catalogue),
      consent_(consent),
      form_(form),
      navigator_(navigator),
      results_(results),
      runs_(runs),
      notifier_(notifier) {
    for (const lessons::ShippedLesson& lesson : shipped_) shippedSteps_.push_back(stepsOf(lesson, catalogue));
    rereadSoon_.setSingleShot(true);
    rereadSoon_.setInterval(200);  // an editor may write in several steps
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &rereadSoon_, qOverload<>(&QTimer::start));
    connect(&rereadSoon_, &QTimer::timeout, this, &LessonController::reread);
    connect(&form, &RequestModel::replaced, this, &LessonController::suggestionChanged);
    connect(&navigator, &Navigator::shownChanged, this, &LessonController::suggestionChanged);
    connect(&navigator, &Navigator::lessonWanted, this, &LessonController::open);
    connect(&runs.targets().connection(), &WorkerConnection::finished, this, [this](const RecordingPtr& run) {
        if (recorder_) advance(run);
    });
}

const lessons::ShippedLesson* LessonController::suggested() const {
    if (!navigator_.shown().isExperiment()) return nullptr;
    const lessons::ShippedLesson* best = nullptr;
    std::size_t earliest = lessons::maxLessonSteps;
    for (std::size_t lesson = 0; lesson < shipped_.size(); ++lesson) {
        const std::vector<lessons::Step>& steps = shippedSteps_[lesson];
        for (std::size_t step = 0; step < std::min(steps.size(), earliest); ++step) {
            if (steps[step].request.experiment != form_.request().experiment) continue;
            best = &shipped_[lesson];
            earliest = step;
        }
    }
    return best;
}

void LessonController::open(const std::filesystem::path& lesson) {
    read(lesson, [this](const lessons::OpenedLesson& file) {
        obtainConsent(file.lesson);  // without it, such steps replay their recordings
        watch(file.path);
        emit deckReady(deckOf(file));
    });
}

bool LessonController::obtainConsent(const lessons::Lesson& lesson) const {
    return std::ranges::all_of(lesson.steps, [&](const lessons::Step& step) {
        return consent_.obtain(step.request.experiment, step.request.sources);
    });
}

void LessonController::watch(const std::filesystem::path& lesson) {
    if (const QStringList files = watcher_.files(); !files.isEmpty()) watcher_.removePaths(files);
    rereader_.invalidate();
    watched_ = lesson;
    watcher_.addPath(qtPath(lesson));
}

void LessonController::reread() {
    watch(watched_);  // many editors save by putting a new file in the old one's place
    rereader_.start([lesson = watched_, &catalogue = catalogue_] { return lessons::openLesson(lesson, catalogue); },
                    [this](const lessons::OpenedLesson& file) { emit deckEdited(deckOf(file)); },
                    [this](const QString& mistakes) { emit editFailed(mistakes); });
}

void LessonController::presentShownRun() {
    const auto& viewState = results_.viewState();
    const RecordingPtr shown = navigator_.experimentRun();
    if (results_.trace().ofProgram()) {
        if (const SlideDeck deck = deckOf(results_.trace()); !deck.fixed.empty()) return emit deckReady(deck);
    } else if (viewState && shown && !viewState->resultSet->points().empty() && !runs_.running()) {
        try {
            const Descriptor& recorded = shown->descriptor();
            const auto experiment = std::make_shared<const Experiment>(
                workbench::userCodeOf(catalogue_, recorded.name, usersFiles(recorded)).experiment);
            SlideDeck deck = deckOf(*viewState, experiment->descriptor, shown, navigator_.runs());
            deck.steps.front().folder = experiment;
            return emit deckReady(deck);
        } catch (const UserError& error) {
            return notifier_.postError(qt(error.what()) + '.');
        }
    }
    notifier_.post("There is no finished run to present. Make or open one, or choose a lesson.", Severity::Warning);
}

void LessonController::record(const std::filesystem::path& lesson, const std::filesystem::path& output) {
    read(lesson, [this, output](const lessons::OpenedLesson& file) {
        if (!obtainConsent(file.lesson)) return;
        if (runs_.running()) return notifier_.post("Stop this run before recording a lesson.", Severity::Warning);
        recorder_.emplace(file, false);
        output_ = output;
        advance(nullptr);
    });
}

void LessonController::save(const std::filesystem::path& lesson, const std::filesystem::path& output,
                            const std::function<std::string(const lessons::OpenedLesson&)>& render) {
    read(lesson, [this, output, render](const lessons::OpenedLesson& file) {
        try {
            writeWholeFile(output, render(file));
            notifier_.post("Saved " + qtPath(output) + '.', Severity::Good);
        } catch (const UserError& error) {
            notifier_.postError(qt(error.what()) + '.');
        }
    });
}

void LessonController::read(const std::filesystem::path& lesson,
                            const std::function<void(const lessons::OpenedLesson&)>& then) {
    reader_.invalidate();
    reader_.start([lesson, &catalogue = catalogue_] { return lessons::openLesson(lesson, catalogue); },
                  [this, then](const lessons::OpenedLesson& file) {
                      notifier_.post(qt(file.warning), Severity::Warning);
                      then(file);
                  },
                  [this](const QString& why) { notifier_.postError(why); });
}

void LessonController::advance(const RecordingPtr& finished) {
    try {
        if (finished) recorder_->take(finished);
        if (const lessons::Step* const step = recorder_->nextStep()) {
            if (runs_.targets().lacksGpu() && lessons::needsGpu(*step->descriptor, step->request))
                throw UserError("Recording this lesson takes a GPU. Choose a machine that has one, beside Run");
            runs_.run(step->request);
            return notifier_.post(
                QString("Recording step %1 of %2.").arg(recorder_->done() + 1).arg(recorder_->steps().size()),
                Severity::Plain);
        }
        recorder_->save(output_);
        QString news = "The lesson is recorded in " + qtPath(output_) + '.';
        const std::vector<lessons::LessonError> failedChecks = recorder_->failedChecks();
        for (const lessons::LessonError& failedCheck : failedChecks)
            news += QString(" Line %1: %2.").arg(failedCheck.line).arg(qt(failedCheck.text));
        notifier_.post(news, failedChecks.empty() ? Severity::Good : Severity::Warning);
    } catch (const UserError& error) {
        notifier_.postError(qt(error.what()) + '.');
    }
    recorder_.reset();
}

}  // namespace warpglass::models

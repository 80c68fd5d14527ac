#include "app/models/lesson_desk.h"

#include <algorithm>
#include <iterator>

#include <QFile>

#include "app/models/qt_text.h"
#include "app/models/session.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

/// Reads the text alone, which is quick. None of a damaged lesson, which says what is wrong when it is opened.
std::vector<Step> stepsOf(const ShippedLesson& lesson) {
    QFile file(qtPath(lesson.path));
    if (!file.open(QIODevice::ReadOnly)) return {};
    try {
        return parseLesson(file.readAll().toStdString(), lesson.name).steps;
    } catch (const UserError&) {
        return {};
    }
}

}  // namespace

LessonDesk::LessonDesk(Session& session) : session_(session) {
    std::ranges::transform(shipped_, std::back_inserter(shippedSteps_), stepsOf);
    connect(&session.live(), &LiveRun::finished, this, [this](const RecordingPtr& run) {
        if (recorder_) advance(run);
    });
}

const ShippedLesson* LessonDesk::lessonFor(const std::string& experiment) const {
    const ShippedLesson* best = nullptr;
    std::size_t earliest = maxLessonSteps;
    for (std::size_t lesson = 0; lesson < shipped_.size(); ++lesson) {
        const std::vector<Step>& steps = shippedSteps_[lesson];
        for (std::size_t step = 0; step < std::min(steps.size(), earliest); ++step) {
            if (steps[step].request.experiment != experiment) continue;
            best = &shipped_[lesson];
            earliest = step;
        }
    }
    return best;
}

void LessonDesk::open(const std::filesystem::path& lesson) {
    read(lesson, [this](const OpenedLesson& file) { emit opened(file); });
}

void LessonDesk::record(const std::filesystem::path& lesson, const std::filesystem::path& output) {
    read(lesson, [this, output](const OpenedLesson& file) {
        if (session_.running())
            return emit session_.message("Stop this run before recording a lesson.", Tone::Doubtful);
        recorder_.emplace(file, false);
        output_ = output;
        advance(nullptr);
    });
}

void LessonDesk::read(const std::filesystem::path& lesson, const std::function<void(const OpenedLesson&)>& then) {
    reader_.invalidate();
    reader_.start([lesson] { return openLesson(lesson); },
                  [this, then](const OpenedLesson& file) {
                      emit session_.message(qt(file.warning), Tone::Doubtful);
                      then(file);
                  },
                  [this](const QString& why) { emit session_.message(why, Tone::Bad); });
}

void LessonDesk::advance(const RecordingPtr& finished) {
    try {
        if (finished) recorder_->take(finished);
        if (const Step* const step = recorder_->nextStep()) {
            if (session_.machine() && !session_.hasGpu() && needsGpu(step->request))
                throw UserError("Recording this lesson takes a GPU. Choose a machine that has one, beside Run");
            session_.run(step->request);
            return emit session_.message(
                QString("Recording step %1 of %2.").arg(recorder_->done() + 1).arg(recorder_->steps().size()),
                Tone::Plain);
        }
        recorder_->save(output_);
        QString news = "The lesson is recorded in " + qtPath(output_) + '.';
        const std::vector<Mistake> untruths = recorder_->untruths();
        for (const Mistake& untruth : untruths)
            news += QString(" Line %1: %2.").arg(untruth.line).arg(qt(untruth.text));
        emit session_.message(news, untruths.empty() ? Tone::Good : Tone::Doubtful);
    } catch (const UserError& error) {
        emit session_.message(qt(error.what()) + '.', Tone::Bad);
    }
    recorder_.reset();
}

}  // namespace warpglass

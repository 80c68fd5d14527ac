#include "app/models/session/session.h"

namespace warpglass::models {

Session::Session(const Catalogue& experiments) : own(experiments) {
    QObject::connect(&history, &RunHistoryModel::failed, &notifier, &Notifier::postError);
    QObject::connect(&results, &ResultsModel::failed, &notifier, &Notifier::postError);
    QObject::connect(&results.trace(), &TraceModel::failed, &notifier, &Notifier::postError);
    QObject::connect(&cache, &RecordingCache::message, &notifier, &Notifier::post);
    QObject::connect(&lessons, &LessonController::editWanted, &workbench, &WorkbenchController::edit);
    QObject::connect(&targets, &TargetModel::machineReplaced, &form, [this] { form.setDevice(0); });
}

}  // namespace warpglass::models

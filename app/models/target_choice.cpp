#include "app/models/target_choice.h"

#include <QSettings>

#include "app/models/qt_text.h"
#include "app/worker/launch_plan.h"
#include "app/worker/saved_targets.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

constexpr const char* chosenKey = "run/target";

}  // namespace

void useTarget(Session& session, const Target& target) {
    QSettings().setValue(chosenKey, qt(target.name));
    session.connectTo(target);
}

void takeUpTarget(Session& session, const Target& target) {
    if (!mayJoinQueue(target)) return useTarget(session, target);
    QSettings().setValue(chosenKey, qt(target.name));
    session.chooseTarget(target);
}

void resumeTarget(Session& session) {
    try {
        takeUpTarget(session, resolveTarget({.name = QSettings().value(chosenKey).toString().toStdString()}));
    } catch (const UserError&) {
        session.connectTo({});  // it has been removed, or its file is damaged, which the list of targets says
    }
}

std::string earlierLauncher() {
    return QSettings().value("run/launcher").toString().toStdString();
}

}  // namespace warpglass

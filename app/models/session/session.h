#pragma once

#include "app/models/lessons/lesson_controller.h"
#include "app/models/session/demo_policy.h"
#include "app/models/session/run_controller.h"
#include "app/models/workbench/code_insight.h"
#include "app/models/workbench/workbench_controller.h"

namespace warpglass::models {

/// Owns the models of one window and wires them together. It has no widgets and no logic. Only the widgets that put
/// the window together take a Session; every other view takes the models that it uses.
struct Session {
    /// The catalogue must outlive it.
    explicit Session(const Catalogue& experiments);

    /// Whether anything is still being read or computed in the background.
    bool busy() const { return cache.busy() || history.busy() || results.busy(); }

    OwnExperiments own;
    const Catalogue& catalogue = own.catalogue();
    Consent consent{own};
    Notifier notifier;
    RequestModel form{catalogue.all().front()};
    RunHistoryModel history;
    ResultsModel results;
    RecordingCache cache{history};
    WorkerConnection connection;
    TargetModel targets{connection, notifier};
    ExperimentRun experiment{connection, history, notifier};
    ProgramRun program{connection, history, notifier};
    Navigator navigator{own, form, cache, results, program, notifier};
    DemoPolicy demo{form, navigator, results, targets};
    RunController runs{own, consent, form, targets, navigator, experiment, program, notifier};
    LessonController lessons{own.builtIn(), consent, form, navigator, results, runs, notifier};
    WorkbenchController workbench{own, consent, form, navigator, results, runs, notifier};
    CodeInsight insight{workbench, form, results, runs};
};

}  // namespace warpglass::models

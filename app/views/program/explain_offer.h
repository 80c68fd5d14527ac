#pragma once

#include <string>

#include <QWidget>

#include "app/models/execution/program_run.h"
#include "app/models/session/shown_run.h"

namespace warpglass::views {

/// Asks whether to run the shown program again for one kernel's counters, and returns whether that has started. For a
/// file that is not one of the user's own runs, it gives the command to type.
bool offerToExplain(QWidget& parent, models::ProgramRun& program, const models::ShownRun& shown,
                    const std::string& kernel);

}  // namespace warpglass::views

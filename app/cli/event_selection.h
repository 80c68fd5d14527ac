#pragma once

#include "app/analysis/charts/trace_source.h"
#include "app/cli/arguments.h"
#include "app/recording/recording.h"

namespace warpglass::cli {

// `stats --from`, `--to`, `--process` and `--device`. Each function throws UserError.

/// Returns the program's recording with only the chosen events.
Recording selectEvents(const Recording& program, const EventArguments& arguments);

/// Reads the chosen processes' whole trace, and accounts for the chosen time.
analysis::FindingsReport selectedFindings(const Recording& program, const EventArguments& arguments);

}  // namespace warpglass::cli

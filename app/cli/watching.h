#pragma once

#include "app/worker/client.h"

namespace warpglass {

/// Tells standard error of each point as it arrives. Ctrl+C stops the run, which still gets its Ending.
void runWithProgress(WorkerClient& client, const Request& request, Recorder& recorder);

}  // namespace warpglass

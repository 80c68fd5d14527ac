#pragma once

#include "profiling/cupti/buffers.h"
#include "profiling/cupti/decoder.h"
#include "profiling/trace/batch_builder.h"

// For this folder alone: the steps of tracing that both collectors take.

namespace warpglass::cupti {

/// Gives CUPTI our clock and our buffers. Throws Unavailable.
void prepareActivities();

/// Stops at the first kind that CUPTI refuses.
CUptiResult enableActivities();
void disableActivities();

/// Needs a driver that has started. Not every system can: WSL2 and some virtual GPUs refuse.
bool followMigrations();

/// Adds the buffers' events. Kernels' names belong to CUPTI, so it must still be attached.
void decodeBuffers(std::span<const Buffer> buffers, BatchBuilder& batch, LocalBytes localBytes = {});

/// Adds the records that CUPTI has dropped since it was last asked.
void countDropped(Losses& losses);

}  // namespace warpglass::cupti

#pragma once

#include <array>
#include <functional>
#include <span>

#include "profiling/cupti/buffers.h"
#include "profiling/cupti/decoder.h"
#include "profiling/trace/batch_builder.h"

// Internal to this folder: the steps of tracing that both collectors take.

namespace warpglass::cupti {

inline constexpr std::array gpuActivities{CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                                          CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET};
inline constexpr std::array callActivities{CUPTI_ACTIVITY_KIND_RUNTIME, CUPTI_ACTIVITY_KIND_DRIVER};

/// Gives CUPTI our clock and our buffers. Throws Unavailable.
void prepareActivities();

/// Stops at the first kind that CUPTI refuses.
CUptiResult enableActivities(std::span<const CUpti_ActivityKind> kinds);
void disableActivities(std::span<const CUpti_ActivityKind> kinds);

/// Enables page-migration records, and returns whether it could: WSL2 and some virtual GPUs refuse. The driver must be
/// initialised.
bool followMigrations();

/// Returns a decoder for this process. CUPTI owns the kernels' names, so it must stay attached while records are added.
Decoder makeDecoder(BatchBuilder& batch, LocalBytes localBytes = {});

void forEachRecord(const Buffer& buffer, const std::function<void(const CUpti_Activity&)>& visit);

/// Adds the records that CUPTI has dropped since it was last asked.
void countDropped(Losses& losses);

}  // namespace warpglass::cupti

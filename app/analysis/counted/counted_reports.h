#pragma once

#include <vector>

#include "app/analysis/counted/counted_kernels.h"
#include "app/analysis/explain/answer.h"

// The headline and the tables of a program's counted kernels.

namespace warpglass::analysis {

inline constexpr const char* replayedKernelsName = "replayed_kernels";

/// Returns a sentence that names the kernel with the most time and what holds it back, and one on the replay.
std::vector<TextSpan> countedAnswer(const CountedKernels& counted);

/// Returns the kernels with their times and verdicts, and then the tables that a point has too: `counters`, `roofline`
/// and `occupancy`, which have a row for every kernel, in the order of `counted`, or no rows. Our own have `lines` too.
std::vector<Table> countedTables(const CountedKernels& counted);

/// The report `explanation`: each kernel's headline and reasons, a row each.
Table explanationTable(const CountedKernels& counted);

/// The report `counters`.
Table countersTable(const CountedKernels& counted);

}  // namespace warpglass::analysis

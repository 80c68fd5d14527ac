#pragma once

#include "profiling/findings/findings.h"

// What a trace's memory and its GPU samples add to an account.

namespace warpglass::findings {

/// Adds what the GPU's samples show during the finding's costliest interval, where that bears on the cause.
void addSampledEvidence(Finding& finding, Cause cause, const Trace& trace, const steps::Rank& rank);

/// Returns a sentence on the GPU's samples during the span, or nothing if it has none.
std::string sampledLoadNote(const Trace& trace, const steps::Rank& rank, const steps::Span& span);

/// Finds memory that is allocated throughout the span and never freed. It has no time at stake.
std::optional<Finding> memoryGrowth(const Trace& trace, const steps::Rank& rank, const steps::Span& span);

}  // namespace warpglass::findings

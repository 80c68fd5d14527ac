#pragma once

#include <span>
#include <utility>

#include "profiling/findings/findings.h"
#include "profiling/findings/ledger.h"

namespace warpglass::findings {

/// All that the words of a finding are made from.
struct Evidence {
    const Ledger& ledger;
    const steps::Names& names;
    const steps::Job& job;
    const steps::Rank& rank;
    bool ofPytorch = false;
    std::span<const std::pair<Place, Tally>> places;  ///< that the part is made of, with the largest first; never empty
};

/// Returns a finding with its rule, title, evidence, fix and place, or none for a cause that has no fix.
std::optional<Finding> adviceOn(Cause cause, const Evidence& evidence);

/// Returns the rate of the process's own pinned copies, or else what they may be expected to reach.
double pinnedBytesPerNs(const Ledger& ledger, const steps::Rank& rank);

/// Cuts the name of a range short enough for a sentence.
std::string briefRange(const std::string& name);

/// "Compute", "Idle after waits"
std::string_view labelOf(Cause cause);

}  // namespace warpglass::findings

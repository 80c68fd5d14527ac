#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profiling/findings/cause.h"
#include "profiling/steps/job.h"
#include "profiling/table/table.h"

namespace warpglass::findings {

/// One way in which a program loses time. docs/findings.md gives the rules.
struct Finding {
    std::string rule;  ///< never changes, so scripts may match it: "pageable-copies"
    std::string title;
    std::int64_t atStakeNs = 0;  ///< its part of the account, which no other finding shares
    std::string evidence;
    std::string fix;
    std::string place;  ///< the range, operator, call or kernel that covers most of it; may be empty

    // The costliest interval, on the trace's clock.
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;

    bool operator==(const Finding&) const = default;
};

struct Part {
    Cause cause = Cause::Remainder;
    std::string label;
    std::int64_t ns = 0;
    steps::Span costliest;

    bool operator==(const Part&) const = default;
};

/// Where all the time of one GPU goes.
struct Account {
    steps::Span span;
    std::size_t steps = 0;  ///< the steady steps that make up the span; 0 if it is a whole run or a selected range
    bool ofRange = false;
    std::string lateRanks;       ///< a sentence, if the ranks wait for each other
    std::string sampledLoad;     ///< a sentence, if the GPU was sampled
    std::string rank;            ///< empty unless the trace has several
    std::vector<Part> parts;     ///< they add up to the span, and are in the order of Cause
    std::vector<Finding> found;  ///< the largest parts that have a fix, largest first

    /// Divides by the number of steps, if there are any.
    double perStepNs(std::int64_t ns) const {
        return static_cast<double>(ns) / static_cast<double>(std::max<std::size_t>(steps, 1));
    }

    double percentOf(std::int64_t ns) const {
        return 100 * static_cast<double>(ns) / static_cast<double>(std::max<std::int64_t>(span.lengthNs(), 1));
    }

    bool operator==(const Account&) const = default;
};

/// Accounts for the time of the job's leadingRank(): in `range`, or else in its steady steps, or else from its first
/// call to the end of its work. It reads every event of that process, so keep it off the UI thread.
Account accountOf(const Trace& trace, const steps::Job& job, std::optional<steps::Span> range = std::nullopt);

inline constexpr std::string_view findingsName = "findings";
inline constexpr std::string_view splitName = "time_split";

Table findingsTable(const Account& account);
Table splitTable(const Account& account);

}  // namespace warpglass::findings

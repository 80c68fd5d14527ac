#include "profiling/findings/findings.h"

#include <fmt/format.h>

#include "profiling/table/units.h"
#include "support/sentence_text.h"

namespace warpglass::findings {
namespace {

/// "1.75 s in 43 steady steps (Rank 1 · GPU 1)"
std::string scopeOf(const Account& account) {
    const std::string length = readableTime(static_cast<double>(account.span.lengthNs()));
    return (account.steps > 0 ? fmt::format("{} in {}", length, counted(account.steps, "steady step")) : length) +
           (account.rank.empty() ? "" : fmt::format(" ({})", account.rank));
}

Column perStepColumn(const Account& account) {
    return {.name = "per_step_ns",
            .label = "Per step",
            .unit = Unit::Nanoseconds,
            .decimals = 0,
            .fileOnly = account.steps == 0};
}

Cell perStepCell(const Account& account, std::int64_t ns) {
    return account.steps > 0 ? Cell(account.perStepNs(ns)) : Cell();
}

}  // namespace

Table findingsTable(const Account& account) {
    Table table{std::string(findingsName),
                "Findings",
                {{.name = "rule", .label = "Rule", .fileOnly = true},
                 {"at_stake_ns", "At stake", Unit::Nanoseconds},
                 {"title", "Finding"},
                 {"evidence", "Evidence"},
                 {"fix", "Fix"},
                 {.name = "start_ns", .label = "Start", .unit = Unit::Nanoseconds, .fileOnly = true},
                 {.name = "end_ns", .label = "End", .unit = Unit::Nanoseconds, .fileOnly = true},
                 perStepColumn(account),
                 {.name = "percent", .label = "Share", .unit = Unit::Percent, .decimals = 1},
                 {.name = "place", .label = "Place", .fileOnly = true}}};
    for (const Finding& one : account.found) {
        table.rows.push_back({one.rule, one.atStakeNs, one.title, one.evidence, one.fix, one.startNs, one.endNs,
                              perStepCell(account, one.atStakeNs), account.percentOf(one.atStakeNs), one.place});
    }
    table.note = account.parts.empty() ? "No GPU work was traced."
                 : account.found.empty()
                     ? fmt::format("Of {}, no part that has a known fix is worth saving.", scopeOf(account))
                     : fmt::format("Times at stake are separate parts of {}, so they add up.", scopeOf(account));
    if (!account.lateRanks.empty() && account.found.empty()) {
        table.note =
            account.lateRanks +
            " No large part of that time has a known fix, so share the work out more evenly, or check the GPUs.";
    } else {
        addSentence(table.note, account.lateRanks);
    }
    addSentence(table.note, account.sampledLoad);
    return table;
}

Table splitTable(const Account& account) {
    Table table{std::string(splitName),
                "Time split",
                {{"part", "Part"},
                 {"time_ns", "Time", Unit::Nanoseconds},
                 perStepColumn(account),
                 {.name = "percent", .label = "Share", .unit = Unit::Percent, .decimals = 1}}};
    for (const Part& part : account.parts)
        table.rows.push_back({part.label, part.ns, perStepCell(account, part.ns), account.percentOf(part.ns)});
    table.note =
        account.parts.empty() ? "No GPU work was traced." : fmt::format("The parts add up to {}.", scopeOf(account));
    return table;
}

}  // namespace warpglass::findings

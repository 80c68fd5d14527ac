#include "app/analysis/explain/job_answer.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "profiling/steps/straggler.h"
#include "profiling/table/units.h"
#include "profiling/timeline/labels.h"
#include "support/sentence_text.h"
#include "support/statistics.h"

namespace warpglass::analysis {
namespace {

/// "computes for 62 % of the time and is idle for 37 %"
std::string sharesOf(const steps::RankTime& time) {
    std::vector<std::string> shares;
    for (const auto& [words, ns] :
         {std::pair("computes", time.computeNs), std::pair("only communicates", time.communicationNs),
          std::pair("only copies", time.copyNs), std::pair("is idle", time.idleNs)}) {
        if (ns >= 0.01 * time.totalNs())
            shares.push_back(fmt::format("{} for {}{}", words,
                                         timeline::readableBusyShare(ns / std::max(time.totalNs(), 1.0)),
                                         shares.empty() ? " of the time" : ""));
    }
    return listed(shares);
}

std::vector<TextSpan> stepAnswer(const steps::Job& job, const steps::Rank& rank) {
    const std::vector<double> durationsNs = steps::steadyDurationsNs(rank);
    const Spread spread = spreadOf(durationsNs);
    const auto countOf = [&](steps::StepPhase phase) {
        return std::ranges::count(rank.steps, phase, &steps::Step::phase);
    };
    std::vector<std::string> basis;
    if (durationsNs.size() > 1) basis.push_back("median of " + readableCount(std::ssize(durationsNs)));
    if (const auto warmUp = countOf(steps::StepPhase::WarmUp); warmUp > 0)
        basis.push_back(fmt::format("after {} of warm-up", warmUp));
    std::string detail = fmt::to_string(fmt::join(basis, ", "));
    if (const auto slow = countOf(steps::StepPhase::Slow); slow > 0)
        detail += fmt::format("; {} slow, up to {}", readableCount(slow), readableTime(spread.max));

    const std::string what = rank.repeatsPerStep > 1  ? fmt::format("Typically {} steps take ", rank.repeatsPerStep)
                             : durationsNs.size() > 1 ? "A typical step takes "
                             : rank.steps.size() > 1  ? "The one steady step takes "
                                                      : "The one step takes ";
    std::string rest;
    if (const std::int64_t steadyNs = steps::steadySpan(rank).lengthNs(); 2 * steadyNs < rank.work.span.lengthNs())
        rest = fmt::format(" The steady steps are only {} of the {} from its first work to its last.",
                           readableTime(static_cast<double>(steadyNs)),
                           readableTime(static_cast<double>(rank.work.span.lengthNs())));
    // Nothing marks a period as a step, and it may be a layer, so the sentence says what it is.
    std::vector<double> events;
    events.reserve(rank.steps.size());
    for (const steps::Step& step : rank.steps) events.push_back(static_cast<double>(step.work.events));
    const bool isPeriod = rank.stepSource == steps::StepSource::Period && rank.repeatsPerStep == 1;
    return {{isPeriod ? fmt::format("A step of {} repeats, and typically takes ",
                                    counted(static_cast<std::size_t>(spreadOf(events).median), "GPU event"))
                      : what},
            {readableTime(spread.median), true},
            {fmt::format("{}. {} {}.", detail.empty() ? "" : " (" + detail + ")",
                         job.ranks.size() > 1 ? job.labelOf(rank) : "The GPU", sharesOf(steps::timeOf(rank)))},
            {rest}};
}

}  // namespace

std::vector<TextSpan> jobAnswer(const steps::Job& job) {
    const steps::Rank* const rank = steps::leadingRank(job);
    if (rank != nullptr && !rank->steps.empty()) return stepAnswer(job, *rank);
    if (!job.hasSeveralProcesses() || !rank->rankIsKnown) return {};
    return {{"Over "},
            {readableTime(steps::timeOf(*rank).totalNs()), true},
            {fmt::format(" with no repeating step, {} {}.", job.labelOf(*rank), sharesOf(steps::timeOf(*rank)))}};
}

std::vector<TextSpan> stragglerSpans(const steps::Job& job) {
    if (const std::string late = steps::lateRanksNote(job); !late.empty()) {
        const std::size_t verdictEnd = late.find_first_of(":,");
        return {{" "}, {late.substr(0, verdictEnd), true}, {late.substr(verdictEnd)}};
    }
    if (!job.hasSeveralProcesses() || !job.ranks.front().rankIsKnown) return {};
    std::set<std::uint32_t> present;
    for (const steps::Rank& rank : job.ranks) present.insert(rank.rank);
    if (present.size() >= job.rankCount) return {{" No rank is a straggler."}};
    return {{fmt::format(" Among these {} of {} ranks, none is a straggler.", present.size(), job.rankCount)}};
}

}  // namespace warpglass::analysis

#include "profiling/steps/job.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/sentence_text.h"

namespace warpglass::steps {

RankTime timeOf(const TimeSplit& work) {
    const auto ns = [](std::int64_t value) { return static_cast<double>(value); };
    return {ns(work.computeNs), ns(work.exposedCommunicationNs()), ns(work.copyNs), ns(work.idleNs())};
}

RankTime timeOf(const Rank& rank) {
    if (rank.steps.empty()) {
        RankTime time = timeOf(rank.work);
        time.idleNs = std::max(time.idleNs - static_cast<double>(rank.pausedNs), 0.0);
        return time;
    }
    const auto count = static_cast<double>(std::ranges::count_if(rank.steps, &Step::isSteady));
    RankTime mean;
    for (const Step& step : rank.steps) {
        if (!step.isSteady()) continue;
        for (const auto part : {&RankTime::computeNs, &RankTime::communicationNs, &RankTime::copyNs, &RankTime::idleNs})
            mean.*part += step.time.*part / count;
    }
    return mean;
}

std::vector<double> steadyDurationsNs(const Rank& rank) {
    std::vector<double> durationsNs;
    for (const Step& step : rank.steps) {
        if (step.isSteady()) durationsNs.push_back(static_cast<double>(step.span.lengthNs()));
    }
    return durationsNs;
}

Span steadySpan(const Rank& rank) {
    return {std::ranges::find_if(rank.steps, &Step::isSteady)->span.startNs,
            std::ranges::find_if(rank.steps.rbegin(), rank.steps.rend(), &Step::isSteady)->span.endNs};
}

std::string Job::labelOf(const Rank& rank) const {
    std::vector<std::string> parts;
    if (rank.rankIsKnown) parts.push_back(fmt::format("rank {}", rank.rank));
    const bool sharesRank = std::ranges::any_of(
        ranks, [&](const Rank& other) { return other.rank == rank.rank && other.process != rank.process; });
    if (hasSeveralProcesses() && (!rank.rankIsKnown || sharesRank))
        parts.push_back(fmt::format("process {}", rank.process));
    if (rank.node && std::ranges::count(ranks, rank.node, &Rank::node) < std::ssize(ranks))
        parts.push_back(fmt::format("node {}", *rank.node));
    parts.push_back(fmt::format("GPU {}", rank.device));
    return capitalised(fmt::to_string(fmt::join(parts, " · ")));
}

}  // namespace warpglass::steps

#include "app/analysis/compare/comparison.h"

#include <fmt/format.h>

#include "app/analysis/charts/trace_source.h"
#include "app/analysis/compare/comparison_parts.h"
#include "support/user_error.h"

namespace warpglass::analysis {
namespace {

void noteUnfinished(Comparison& comparison, const Repeats& side, std::string_view when) {
    const std::size_t runs = side.recordings.size();
    for (std::size_t i = 0; i < runs; ++i) {
        const Recording& recording = *side.recordings[i];
        std::string why = recording.whyUnfinished();
        if (recording.isImported() && recording.trace().losses().countUnknown)
            why = "is in a file that is cut off or damaged";
        if (why.empty()) continue;
        comparison.unfinished.push_back(runs == 1 ? fmt::format("the {} run {}", when, why)
                                                  : fmt::format("{} run {} of {} {}", when, i + 1, runs, why));
    }
}

void addCautions(Comparison& comparison, const Repeats& before, const Repeats& after, const Filter& filter) {
    const auto hardwareOf = [&](const std::shared_ptr<const Recording>& recording) {
        return recording->isProgram() ? sourceOf(*recording, false).hardware
                                      : ResultSet({{recording}}, filter).hardware();
    };
    const std::string earlier = hardwareOf(before.recordings.front());
    const std::string later = hardwareOf(after.recordings.front());
    comparison.hardware = later.empty() ? earlier : later;
    if (!earlier.empty() && earlier != comparison.hardware) {
        comparison.hardware = fmt::format("{}, then {}", earlier, later);
        comparison.cautions.push_back(fmt::format("The hardware differs: {}.", comparison.hardware));
    }
    const Recording& first = *before.recordings.front();
    const Recording& second = *after.recordings.front();
    if (!first.isProgram() && !second.isProgram() &&
        first.header().request.options.cache != second.header().request.options.cache)
        comparison.cautions.emplace_back("One run had a cold cache, and the other a warm one.");
}

}  // namespace

Comparison compareRuns(const Repeats& before, const Repeats& after, const Filter& filter,
                       const std::vector<std::string>& reports) {
    Comparison comparison{.title = fmt::format("Is {} faster than {}?", after.label, before.label),
                          .firstBefore = before.recordings.front(),
                          .firstAfter = after.recordings.front(),
                          .reportsNamed = !reports.empty()};
    noteUnfinished(comparison, before, "earlier");
    noteUnfinished(comparison, after, "later");
    if (comparison.firstBefore->countedLaunches() != nullptr || comparison.firstAfter->countedLaunches() != nullptr) {
        compareCounted(comparison, before, after, reports);
        return comparison;
    }
    addCautions(comparison, before, after, filter);

    const Recording& earlier = *before.recordings.front();
    const Recording& later = *after.recordings.front();
    const bool oneExperiment =
        !earlier.isProgram() && !later.isProgram() && earlier.descriptor().name == later.descriptor().name;
    std::vector<std::string> summaries = reports;
    const bool ofPoints = oneExperiment && (reports.empty() || std::erase(summaries, "results") > 0);
    try {
        if (ofPoints) comparePoints(comparison, before, after, filter);
        if (!ofPoints || !summaries.empty()) compareActivity(comparison, before, after, filter, summaries);
    } catch (const UserError& error) {
        if (comparison.unfinished.empty()) throw;
        throw UserError("{}, and {}", error.what(), comparison.unfinished.front());
    }
    return comparison;
}

}  // namespace warpglass::analysis

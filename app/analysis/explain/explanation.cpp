#include "app/analysis/explain/explanation.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "app/analysis/explain/bottleneck_rules.h"
#include "app/analysis/explain/step_speedup.h"
#include "app/analysis/hardware/dram_traffic.h"
#include "app/analysis/hardware/kernel_profile.h"
#include "app/analysis/hardware/roofline_limit.h"
#include "app/analysis/lines/line_reports.h"
#include "profiling/table/units.h"
#include "profiling/trace/counter_names.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

using Fact = Explanation::Fact;

std::string bytes(double count) {
    return readableAmount(count, "B");
}

/// The figures that place it on the roofline, if the counters have them.
std::string trafficOf(const RecordedPoint& point, const RooflineLimit& bound) {
    const std::optional<double> moved = countedDramBytes(point);
    if (!moved) return "";
    std::string text = fmt::format("By the counters, DRAM moved {}", bytes(*moved));
    if (*moved >= 1 && bound.flopsPerSecond > 0)
        text += ", which makes " + readableIntensity(point.work.flops / *moved);
    return text + (*moved < 0.8 * point.work.bytes ? "; the rest stayed in the cache." : ".");
}

std::string summaryOf(const Work& work, const RooflineLimit& bound) {
    const std::string moving = fmt::format("The least that it must read and write, {}, takes this GPU's memory {}",
                                           bytes(work.bytes), readableTime(bound.memoryNs));
    const std::string computing =
        bound.flopsPerSecond == 0 ? ""
                                  : fmt::format(", and its {} take the {} units {}", readableAmount(work.flops, "FLOP"),
                                                bound.units, readableTime(bound.arithmeticNs));
    return fmt::format("{}{}. It took {}.", moving, computing, readableTime(bound.measuredNs));
}

std::string headlineOf(const std::optional<RooflineLimit>& bound, const std::vector<Explanation::Reason>& reasons) {
    if (bound && bound->beaten) return "Beats the roofline";
    if (bound && bound->fromCache) return "Served from cache";
    if (bound && bound->share() >= nearLimit) {
        return fmt::format("{} as fast as this GPU's {} allow{}", bound->share() >= 0.95 ? "Just" : "Nearly",
                           bound->byMemory() ? "memory" : bound->name() + " units", bound->byMemory() ? "s" : "");
    }
    if (!reasons.empty() && reasons.front().severity == Severity::Bad) return "Held back by " + reasons.front().title;
    if (!bound) return "No limit is known for this point";
    return fmt::format("It takes {} the least possible time", readableRatio(1 / bound->share()));
}

void addLaunchFacts(const KernelProfile& kernel, std::vector<Fact>& facts) {
    const Operation& launch = *kernel.launch;
    if (kernel.registersKnown) facts.push_back({"Registers", readableCount(launch.registersPerThread), "per thread"});
    if (kernel.sharedKnown) facts.push_back({"Shared memory", bytes(launch.sharedBytes), "per block"});
    facts.push_back({"Spills", kernel.localBytes ? bytes(*kernel.localBytes) : "–",
                     kernel.localBytes ? "per thread" : "not recorded", std::nullopt,
                     spills(kernel) ? Severity::Bad : Severity::Plain});
    Fact& occupancy = facts.emplace_back(Fact{"Occupancy", "–", "not recorded"});
    if (const auto& fit = kernel.occupancy) {
        occupancy.value = readableShare(fit->share());
        occupancy.caption = fit->limiter == Occupancy::Limiter::None ? "every warp fits"
                                                                     : fmt::format("limit: {}", nameOf(fit->limiter));
        occupancy.share = fit->share();
    }
}

void addCounterFacts(const KernelProfile& kernel, std::vector<Fact>& facts) {
    const auto addShare = [&](const char* metric, const char* label, const char* caption) {
        if (const std::optional<double> percent = kernel.counter(metric))
            facts.push_back({label, readableShare(*percent / 100), caption, *percent / 100});
    };
    addShare(metric::occupancy, "Achieved", "occupancy");
    addShare(metric::computeUse, "Compute use", "of peak");
    addShare(metric::memoryUse, "Memory use", "of peak");
    if (const std::optional<double> moved = kernel.counter(metric::dramBytes)) {
        std::optional<double> share = kernel.counter(metric::dramUse);
        if (share) *share /= 100;
        facts.push_back(
            {"DRAM bytes", bytes(*moved), share ? readableShare(*share) + " of peak" : "read and written", share});
    }
    if (const std::optional<double> loads = kernel.counter(metric::loadSectors)) {
        const auto ratio = [](double sectors) { return sectors > 0 ? fmt::format("{:.3g}", sectors) : "–"; };
        facts.push_back({"Sectors/request",
                         ratio(*loads) + " · " + ratio(kernel.counter(metric::storeSectors).value_or(0)),
                         "load · store", std::nullopt, scatters(kernel) ? Severity::Bad : Severity::Plain});
    } else if (const std::optional<double> excess = kernel.counter(metric::excessSectorsPercent)) {
        facts.push_back({"Excess sectors", readableShare(*excess / 100), "of all sectors", std::nullopt,
                         scatters(kernel) ? Severity::Bad : Severity::Plain});
    }
    if (const std::optional<double> conflicts = kernel.bankConflicts()) {
        std::string count = readableAmount(*conflicts, "");
        std::erase(count, ' ');
        facts.push_back({"Bank conflicts", count, readableShare(conflictShare(kernel)) + " of accesses", std::nullopt,
                         conflictShare(kernel) >= manyConflicts ? Severity::Bad : Severity::Plain});
    }
}

}  // namespace

Explanation::Kernel describe(const KernelProfile& kernel, const RegionProfile& region) {
    Explanation::Kernel described{kernel.name};
    if (kernel.launch) {
        const auto whole = [](double count) { return static_cast<std::size_t>(std::min(count, 1e18)); };
        described.launch = fmt::format("{} of {}", counted(whole(volumeOf(kernel.launch->grid)), "block"),
                                       counted(whole(volumeOf(kernel.launch->block)), "thread"));
        if (kernel.launches > 1) described.launch += ", " + counted(whole(kernel.launches), "time");
        if (region.kernels.size() > 1 && region.kernelNs > 0)
            described.launch += fmt::format(" · {} of kernel time", readableShare(kernel.totalNs / region.kernelNs));
        addLaunchFacts(kernel, described.facts);
    }
    addCounterFacts(kernel, described.facts);
    return described;
}

Explanation explain(const ResultSet& resultSet, PointId id) {
    const RecordedPoint& point = resultSet[id];
    if (!point.timed()) return {.headline = "This point was not timed", .summary = point.reason + "."};
    if (!point.measurement.onGpu) {
        return {.headline = "This variant runs on the CPU",
                .summary = "Ceilings, occupancy and counters are a GPU's. Select a GPU variant to see what limits it."};
    }
    const std::optional<RooflineLimit> bound = rooflineLimitOf(point);
    const RegionProfile region = regionProfile(point);
    Explanation explanation{.summary = whyNoLimit(point), .reasons = findBottlenecks(point, bound, region)};
    explanation.headline = headlineOf(bound, explanation.reasons);
    for (Explanation::Reason& reason : explanation.reasons) reason.title = capitalised(reason.title);
    addLineReasons(explanation, marginOf(point));
    if (std::optional<Explanation::Reason> gain = stepSpeedup(resultSet, id))
        explanation.reasons.insert(explanation.reasons.begin(), std::move(*gain));
    if (bound) {
        explanation.shareOfLimit = bound->share();
        explanation.standing = describe(*bound);
        explanation.summary = summaryOf(point.work, *bound);
        addSentence(explanation.summary, trafficOf(point, *bound));
    }

    constexpr std::size_t maxKernels = 12;
    for (const KernelProfile& kernel : std::span(region.kernels).first(std::min(region.kernels.size(), maxKernels)))
        explanation.kernels.push_back(describe(kernel, region));
    if (bound && bound->share() >= nearLimit) {
        for (Explanation::Kernel& kernel : explanation.kernels) {
            for (Fact& fact : kernel.facts) fact.severity = Severity::Plain;
        }
    }
    if (region.kernels.empty() && region.copyNs > 0) {
        explanation.note = "The timed region launches no kernel.";
        return explanation;
    }
    if (region.launches == 0) explanation.note = "Registers and occupancy come from a trace, and this point has none.";
    if (region.kernels.size() > maxKernels) addSentence(explanation.note, "Only the longest kernels are shown.");
    addSentence(explanation.note, countersNote(point));
    explanation.ncuCommand = ncuCommand(point);
    return explanation;
}

Table explanationTable(const Explanation& explanation) {
    Table table{"explanation", "Explanation", {{"finding", "Finding"}, {"details", "Details"}}};
    table.rows.push_back({explanation.headline,
                          (explanation.standing.empty() ? "" : explanation.standing + ". ") + explanation.summary});
    for (const Explanation::Reason& reason : explanation.reasons) table.rows.push_back({reason.title, reason.text});
    return table;
}

}  // namespace warpglass::analysis

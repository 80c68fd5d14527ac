#include "profiling/findings/reading_advice.h"

#include <bitset>

#include <fmt/format.h>

#include "profiling/findings/advice.h"
#include "profiling/readings/gpu_load.h"
#include "profiling/readings/memory_use.h"
#include "profiling/table/units.h"
#include "support/sentence_text.h"

namespace warpglass::findings {
namespace {

/// None unless samples cover most of the span, which is several of them long.
std::optional<readings::GpuLoad> sampledLoad(const Trace& trace, const steps::Rank& rank, const steps::Span& span) {
    const auto loads = readings::gpuLoadsIn(trace, span);
    const auto found = loads.find({rank.process, rank.device});
    const bool isKnown = found != loads.end() && span.lengthNs() >= steps::millisecond &&
                         found->second.sampledNs >= 0.9 * static_cast<double>(span.lengthNs());
    return isKnown ? std::optional(found->second) : std::nullopt;
}

/// A cache grows in the first steps and then stops, so the growth must go on in every fifth of the span.
bool growsThroughout(std::span<const MemoryChange> allocations, const steps::Span& span) {
    std::bitset<5> parts;
    for (const MemoryChange& allocation : allocations)
        parts.set((allocation.ns - span.startNs) / (span.lengthNs() / static_cast<std::int64_t>(parts.size()) + 1));
    return parts.all();
}

}  // namespace

void addSampledEvidence(Finding& finding, Cause cause, const Trace& trace, const steps::Rank& rank) {
    if (cause > Cause::PageFaults && cause != Cause::StalledQueue) return;
    const std::optional<readings::GpuLoad> load = sampledLoad(trace, rank, {finding.startNs, finding.endNs});
    if (!load) return;
    addSentence(finding.evidence, fmt::format("In the costliest stretch, {}.", describe(*load)));
    if (cause == Cause::StalledQueue && load->activeShare.mean >= 0.25)
        finding.fix = "The GPU was working meanwhile, most likely for another process. Give this one a GPU of its own.";
}

std::string sampledLoadNote(const Trace& trace, const steps::Rank& rank, const steps::Span& span) {
    const std::optional<readings::GpuLoad> load = sampledLoad(trace, rank, span);
    if (!load) return "";
    return fmt::format(
        "On average {}.{}", describe(*load),
        load->dramShare.mean >= 0.7 ? " So DRAM is the limit: fuse kernels, or use a smaller type." : "");
}

std::optional<Finding> memoryGrowth(const Trace& trace, const steps::Rank& rank, const steps::Span& span) {
    for (readings::MemoryUse& use : readings::memoryUseOf(trace)) {
        std::vector<MemoryChange>& kept = use.neverFreed;
        std::erase_if(kept, [&](const MemoryChange& one) { return one.ns < span.startNs || one.ns >= span.endNs; });
        if (use.process != rank.process || !growsThroughout(kept, span)) continue;
        const readings::AllocationSite site = readings::sitesOf(trace, kept).front();
        const std::string range = briefRange(site.range);
        std::string evidence = fmt::format("{} of {} in all are made throughout the steps, and never freed.",
                                           counted(kept.size(), "allocation"),
                                           readableAmount(static_cast<double>(readings::bytesOf(kept)), "B"));
        if (!site.call.empty()) {
            addSentence(evidence, fmt::format("The largest part comes from {}{}, in pieces of {}.", site.call,
                                              range.empty() ? "" : " in " + range,
                                              readableAmount(static_cast<double>(site.bytesEach), "B")));
        }
        return Finding{
            "memory-growth",
            "Memory in use grows with the steps",
            0,
            evidence,
            "Free or reuse that memory in each step. In PyTorch, look for tensors that are kept, such as a loss "
            "that is summed or listed without .detach().",
            range.empty() ? site.call : range,
            kept.front().ns,
            kept.back().ns};
    }
    return std::nullopt;
}

}  // namespace warpglass::findings

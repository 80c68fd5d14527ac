#include "app/analysis/counted/counted_explanation.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/analysis/explain/bottleneck_rules.h"
#include "app/analysis/lines/line_reports.h"
#include "profiling/table/units.h"
#include "profiling/trace/counter_names.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

/// The limit is of what the kernel did, and not of the least that its job needs, so to reach it is not to be optimal.
std::string verdictOn(const CountedKernel& kernel, const std::vector<Explanation::Reason>& reasons) {
    if (kernel.limit && kernel.limit->share() >= nearLimit)
        return kernel.limit->byMemory() ? "Limited by DRAM's bandwidth"
                                        : "Limited by the " + kernel.limit->units + " units";
    for (const Explanation::Reason& reason : reasons) {
        if (reason.severity == Severity::Bad) return "Held back by " + reason.title;
    }
    const bool knowsUnits = kernel.profile.counter(metric::computeUse) && kernel.profile.counter(metric::memoryUse);
    for (const Explanation::Reason& reason : reasons) {
        if (knowsUnits && reason.severity == Severity::Plain) return "Limited by " + reason.title;
    }
    return "Too few counters to tell what holds it back";
}

std::string countedSummary(const CountedKernel& kernel) {
    std::string text;
    if (const std::optional<double> ns = kernel.meanNs()) {
        text = fmt::format("Replayed, {} took {}.", kernel.durationsNs.size() > 1 ? "its mean launch" : "it",
                           readableTime(*ns));
    }
    if (kernel.limit && kernel.dramBytes) {
        std::string work = fmt::format("DRAM moved {}, which takes {} at its peak",
                                       readableAmount(*kernel.dramBytes, "B"), readableTime(kernel.limit->memoryNs));
        if (kernel.flops > 0) {
            work += fmt::format(", and its {} take the {} units {}", readableAmount(*kernel.flops, "FLOP"),
                                kernel.limit->units, readableTime(kernel.limit->arithmeticNs));
        } else if (kernel.flops) {
            work += ", and it did no floating-point arithmetic to speak of";
        }
        addSentence(text, work + '.');
    }
    addSentence(text, whyNoRoofline(kernel));
    return text;
}

std::string countedNote(const CountedKernel& kernel) {
    std::string note;
    if (kernel.profile.launches > 1) addSentence(note, "Bytes and conflicts are sums over the launches.");
    if (kernel.shapesDiffer) addSentence(note, "Their shapes differ, and the longest one's is shown.");
    if (!kernel.imported && kernel.margin.files.empty()) addSentence(note, kernel.margin.note);
    if (kernel.imported && !knowsAccesses(kernel.profile))
        addSentence(note, "Uncoalesced accesses and bank conflicts were not counted, as ncu --set full does.");
    return note;
}

}  // namespace

Explanation explain(const CountedKernel& kernel) {
    const KernelProfile& profile = kernel.profile;
    const RegionProfile region{{profile}, kernel.meanNs() ? profile.launches : 0, profile.totalNs};
    const Circumstances circumstances{
        .multiprocessors = static_cast<int>(std::min(profile.counter(metric::multiprocessors).value_or(0) + 0.5, 1e6)),
        .workIsCounted = true,
        .arithmeticKnown = kernel.flops.has_value()};
    Explanation explanation{.summary = countedSummary(kernel),
                            .reasons = findBottlenecks(circumstances, kernel.limit, region),
                            .kernels = {describe(profile, region)},
                            .note = countedNote(kernel)};
    explanation.headline = verdictOn(kernel, explanation.reasons);
    for (Explanation::Reason& reason : explanation.reasons) reason.title = capitalised(reason.title);
    addLineReasons(explanation, kernel.margin);
    // With the arithmetic unknown, the memory's limit is the roofline's only where it is reached.
    if (kernel.hasRoofline() || (kernel.limit && kernel.limit->share() >= nearLimit)) {
        explanation.shareOfLimit = kernel.limit->share();
        explanation.standing = describe(*kernel.limit);
    }
    return explanation;
}

}  // namespace warpglass::analysis

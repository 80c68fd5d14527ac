// The rule about calls that make the host wait for the GPU.

#include <fmt/format.h>

#include "profiling/reports/findings/blame.h"
#include "profiling/reports/findings/rules.h"
#include "profiling/reports/findings/wording.h"

namespace warpglass::rules {
namespace {

constexpr std::size_t leastStalls = 10;

/// From the end of the first kernel to the start of the last. Waiting before or after that holds no kernel up.
Span betweenKernels(const Process& process) {
    const auto first = std::ranges::find_if(process.work, &Step::isKernel);
    if (first == process.work.end()) return {};
    const auto last = std::ranges::find_if(process.work.rbegin(), process.work.rend(), &Step::isKernel);
    return {first->endNs, last->startNs};
}

/// Those that return between kernels, in order of start.
std::vector<const Step*> waitsOf(const Process& process) {
    // A copy into pageable memory blocks even when it is called asynchronous.
    std::vector<Correlated> toPageable;
    for (const Step* copy : process.copies) {
        if (copy->operation().destination == MemoryKind::Pageable)
            toPageable.push_back({copy->endNs, copy->correlation});
    }
    sortByCorrelation(toPageable);
    CorrelationFinder finder(toPageable);

    const Span middle = betweenKernels(process);
    std::vector<const Step*> waits;
    for (const Step& call : process.calls) {
        if (call.endNs < middle.startNs || call.endNs >= middle.endNs) continue;
        const CallRole role = call.action->role;
        if (role == CallRole::Wait || role == CallRole::BlockingCopy ||
            (role == CallRole::AsyncCopy && finder.find(call.correlation) != nullptr))
            waits.push_back(&call);
    }
    return waits;
}

/// The time for which blocking copies had the GPU to themselves, as far as there are kernels to hide them behind.
std::int64_t hideableCopyNs(const Process& process, std::span<const Step* const> waits) {
    Uncovered noKernel(process.work, Uncovered::By::Kernels);
    Uncovered idle(process.work);
    std::int64_t copyNs = 0;
    for (const Step* wait : waits) {
        if (wait->action->role != CallRole::Wait) copyNs += noKernel.within(*wait) - idle.within(*wait);
    }
    if (copyNs == 0) return 0;
    const std::int64_t noKernelNs = Uncovered(process.work, Uncovered::By::Kernels).within(process.working);
    return std::min(copyNs, process.working.lengthNs() - noKernelNs);
}

}  // namespace

Loss blockingCalls(const Process& process, const FindingContext& /*context*/) {
    std::vector<const Step*> waits = waitsOf(process);
    if (waits.size() < leastStalls) return {};
    const std::int64_t copyNs = hideableCopyNs(process, waits);
    sortBy<const Step*>(waits, [](const Step* wait) { return wait->endNs; });

    CostTally tally;
    Blame blame(process);
    std::size_t stalls = 0;
    Uncovered idle(process.work);
    auto next = process.work.begin();
    // Had it not waited, the host would have queued the next work sooner: by the longest wait since the last kernel.
    const Step* longest = waits.front();
    std::int64_t leadNs = 0;
    for (const Step* wait : waits) {
        for (; next->startNs <= wait->endNs; ++next) {  // the last kernel stops it
            if (next->isKernel()) leadNs = 0;
        }
        if (wait->lengthNs() > leadNs) {
            longest = wait;
            leadNs = wait->lengthNs();
        }
        const std::int64_t costNs =
            idle.within({wait->endNs, wait->endNs + std::min(next->startNs - wait->endNs, leadNs)});
        if (costNs == 0) continue;
        leadNs -= costNs;
        ++stalls;
        tally.add({wait->startNs, next->startNs}, costNs);
        blame.add(*longest, costNs);
    }
    if (stalls < leastStalls) return {};

    std::string evidence = fmt::format("After {} blocking calls, chiefly {}, the GPU had nothing queued for {} in all.",
                                       countText(stalls), blame.name(), timeText(tally.totalNs()));
    if (copyNs > 0) evidence += fmt::format(" {} of copying could run beside kernels.", timeText(copyNs));
    return {tally.totalNs() + copyNs, tally.costliest(), evidence};
}

}  // namespace warpglass::rules

// Rules about API calls. A call costs time only while the GPU has nothing to do.

#include <functional>

#include <fmt/core.h>

#include "profiling/reports/findings/rules.h"
#include "profiling/reports/findings/wording.h"

namespace warpglass::rules {
namespace {

/// Remembers which function has cost most.
class Blame {
public:
    explicit Blame(const Process& process) : usages_(process.usages), costsNs_(usages_.size()) {}

    void add(const Step& call, std::int64_t costNs) { costsNs_[call.action->function] += costNs; }

    /// Some cost must have been added.
    std::string_view name() const {
        return usages_[std::ranges::max_element(costsNs_) - costsNs_.begin()].first.action->name;
    }
    std::int64_t costNs() const { return std::ranges::max(costsNs_); }

private:
    std::span<const Usage> usages_;
    std::vector<std::int64_t> costsNs_;
};

/// The time for which the GPU stood idle during some calls, which come in order of start.
struct IdleCost {
    explicit IdleCost(const Process& process) : idle(process.work), blame(process) {}

    void add(const Step& call) {
        const std::int64_t costNs = idle.within(call);
        tally.add(call, costNs);
        blame.add(call, costNs);
    }

    Uncovered idle;
    Tally tally;
    Blame blame;
};

/// From the end of the first kernel to the start of the last. Waiting before or after that holds no kernel up.
Span betweenKernels(const Process& process) {
    const auto first = std::ranges::find_if(process.work, &Step::isKernel);
    if (first == process.work.end()) return {};
    return {first->endNs, std::find_if(process.work.rbegin(), process.work.rend(), std::mem_fn(&Step::isKernel))->startNs};
}

/// The part of a function's first call that later ones do not pay, or nothing.
std::int64_t firstCallExcessNs(const Usage& usage, bool createsContext) {
    const Step& call = usage.first;
    const CallRole role = call.action->role;
    const auto firstNs = static_cast<double>(call.lengthNs());
    if (usage.count == 1) {
        // With nothing to compare it to, pinning much memory looks just like creating a context.
        const bool pins = role == CallRole::Allocate && call.action->name.find("Host") != std::string_view::npos;
        return createsContext && !pins ? call.lengthNs() : 0;
    }
    const double usualNs = (usage.totalNs - firstNs) / static_cast<double>(usage.count - 1);
    // The other roles take as long as their sizes, or the GPU, make them.
    const bool steady = role == CallRole::Launch || role == CallRole::Other;
    const bool standsOut = createsContext ? firstNs >= 1.5 * usualNs : steady && firstNs >= 10 * usualNs;
    return standsOut && usualNs >= 0 ? call.lengthNs() - static_cast<std::int64_t>(usualNs) : 0;
}

}  // namespace

Loss blockingCalls(const Process& process, const FindingContext& /*context*/) {
    constexpr std::size_t leastWaits = 10;
    const Span middle = betweenKernels(process);

    std::vector<Step> waits;
    for (const Step& call : process.calls) {
        const bool blocks = call.action->role == CallRole::Wait || call.action->role == CallRole::BlockingCopy;
        if (blocks && call.endNs >= middle.startNs && call.endNs < middle.endNs) waits.push_back(call);
    }
    if (waits.size() < leastWaits) return {};
    sortBy<Step>(waits, [](const Step& wait) { return wait.endNs; });

    Tally tally;
    Blame blame(process);
    std::size_t stalls = 0;
    Uncovered idle(process.work);
    auto next = process.work.begin();
    for (const Step& wait : waits) {
        while (next->startNs <= wait.endNs) ++next;  // the last kernel stops it
        // Without the wait, the host would have queued the next work sooner, by the wait's length at most.
        const Span after{wait.endNs, wait.endNs + std::min(next->startNs - wait.endNs, wait.lengthNs())};
        const std::int64_t costNs = idle.within(after);
        stalls += costNs > 0 ? 1 : 0;
        tally.add({wait.startNs, next->startNs}, costNs);
        blame.add(wait, costNs);
    }
    if (stalls < leastWaits) return {};
    return {tally.totalNs(), tally.costliest(),
            fmt::format("After {} blocking calls, chiefly {}, the GPU had nothing queued, and lost {} on average.",
                        countText(stalls), blame.name(), timeText(tally.totalNs() / static_cast<std::int64_t>(stalls)))};
}

Loss allocationInLoop(const Process& process, const FindingContext& /*context*/) {
    constexpr std::size_t leastRounds = 5;

    // A round starts with an allocation that follows a free, if the GPU has been given work since the round before.
    std::vector<const Step*> rounds;
    bool freed = false;
    auto next = process.work.begin();
    for (const Step& call : process.calls) {
        if (next == process.work.end()) break;
        if (call.startNs < process.working.startNs) continue;
        freed |= call.action->role == CallRole::Free;
        if (call.action->role != CallRole::Allocate || !freed || next->startNs > call.startNs) continue;
        freed = false;
        rounds.push_back(&call);
        next = std::find_if(next, process.work.end(), [&](const Step& work) { return work.startNs > call.startNs; });
    }
    if (rounds.size() < leastRounds) return {};

    IdleCost cost(process);
    for (const Step& call : std::span(rounds.front(), rounds.back())) {
        if (call.action->role == CallRole::Allocate || call.action->role == CallRole::Free) cost.add(call);
    }
    if (cost.tally.totalNs() == 0) return {};
    return {cost.tally.totalNs(), cost.tally.costliest(),
            fmt::format("Memory was freed and allocated again {} times while the GPU stood idle; {} took most, {}.",
                        countText(rounds.size()), cost.blame.name(), timeText(cost.blame.costNs()))};
}

Loss firstCalls(const Process& process, const FindingContext& /*context*/) {
    constexpr std::int64_t leastContextNs = 20 * millisecond;
    constexpr std::int64_t leastExcessNs = millisecond;

    std::vector<Step> costly;
    bool contextToCome = true;
    for (const Step& call : process.calls) {
        if (call.action->role == CallRole::SetUp) {
            costly.push_back(call);
            continue;
        }
        if (call.lengthNs() < leastExcessNs) continue;
        const bool beforeWork = process.work.empty() || call.startNs < process.working.startNs;
        const bool createsContext =
            contextToCome && beforeWork && call.action->role != CallRole::Wait && call.lengthNs() >= leastContextNs;
        contextToCome &= !createsContext;
        const Usage& usage = process.usages[call.action->function];
        if (call.startNs != usage.first.startNs) continue;
        if (const std::int64_t excessNs = firstCallExcessNs(usage, createsContext); excessNs >= leastExcessNs)
            costly.emplace_back(call).endNs = call.startNs + excessNs;
    }

    IdleCost cost(process);
    for (const Step& call : costly) cost.add(call);
    if (cost.tally.totalNs() < leastExcessNs) return {};
    return {cost.tally.totalNs(), cost.tally.costliest(),
            fmt::format("Creating the context or loading code held up {}; {} took most, {}.",
                        counted(costly.size(), "call"), cost.blame.name(), timeText(cost.blame.costNs()))};
}

}  // namespace warpglass::rules

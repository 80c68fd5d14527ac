// From one GPU's events to the parts of its time.

#include <algorithm>
#include <array>

#include "profiling/findings/advice.h"
#include "profiling/findings/busy_time.h"
#include "profiling/findings/idle_time.h"
#include "profiling/findings/reading_advice.h"
#include "profiling/steps/straggler.h"

namespace warpglass::findings {
namespace {

using Amounts = std::array<std::int64_t, causeCount>;
using Places = std::vector<std::pair<Place, Tally>>;

/// Decides how much of what the ledger holds against each cause its fix would save. The rest goes to a cause with no
/// fix.
class Settlement {
public:
    Settlement(const Ledger& ledger, const steps::Rank& rank) : ledger_(ledger) {
        for (std::size_t cause = 0; cause < causeCount; ++cause) amounts_[cause] = ledger[static_cast<Cause>(cause)].ns;
        settleCopies(rank);
        constexpr std::size_t leastRounds = 5;
        if (ledger.allocationRounds < leastRounds) keep(Cause::Allocation, 0, Cause::SetUp);
    }

    std::int64_t operator[](Cause cause) const { return amounts_[static_cast<std::size_t>(cause)]; }

private:
    void keep(Cause cause, double share, Cause rest) {
        std::int64_t& ns = amounts_[static_cast<std::size_t>(cause)];
        const std::int64_t movedNs =
            ns - static_cast<std::int64_t>(std::clamp(share, 0.0, 1.0) * static_cast<double>(ns));
        ns -= movedNs;
        amounts_[static_cast<std::size_t>(rest)] += movedNs;
    }

    /// The share of a cause's time that is left once its bytes have moved in one pinned copy.
    double beyondBulk(Cause cause, const Traffic& moved) const {
        constexpr double bulkBytesPerNs = 12;  // PCIe 3.0 x16; assuming a slow link keeps the estimates low
        return 1 -
               moved.bytes / bulkBytesPerNs / static_cast<double>(std::max<std::int64_t>(ledger_[cause].wholeNs, 1));
    }

    void settleCopies(const steps::Rank& rank) {
        constexpr std::size_t leastSmallCopies = 50;
        constexpr std::size_t leastMigrations = 16;
        constexpr std::size_t leastLargeCopies = 5;
        const Traffic small = ledger_.traffic(steps::WorkKind::SmallCopy);
        // Tracing a copy takes the host this long, which an ordinary run does not pay, and so cannot save.
        constexpr double tracingNsPerCopy = 2000;
        const auto smallNs = static_cast<double>(std::max<std::int64_t>(ledger_[Cause::SmallCopies].wholeNs, 1));
        const double tracing = std::min(tracingNsPerCopy * static_cast<double>(small.count) / smallNs, 0.25);
        keep(Cause::SmallCopies, small.count < leastSmallCopies ? 0 : beyondBulk(Cause::SmallCopies, small) - tracing,
             Cause::Copy);

        // Each end of a prefetched range may be a small piece too.
        const Traffic migrated = ledger_.traffic(steps::WorkKind::Migration);
        const bool faults = migrated.count >= leastMigrations + 2 * ledger_.prefetches;
        keep(Cause::PageFaults, faults ? beyondBulk(Cause::PageFaults, migrated) : 0, Cause::Copy);

        const Traffic pageable = ledger_.traffic(steps::WorkKind::PageableCopy);
        const Traffic pinned = ledger_.traffic(steps::WorkKind::PinnedCopy);
        keep(Cause::PageableCopies, 1 - pageable.bytesPerNs() / pinnedBytesPerNs(ledger_, rank), Cause::Copy);

        // Copies can be hidden only as far as there are kernels to hide them behind.
        const double hideable = static_cast<double>((*this)[Cause::Compute] + (*this)[Cause::SmallGrids]) /
                                static_cast<double>(std::max<std::int64_t>((*this)[Cause::ExposedCopies], 1));
        const bool areMany = pinned.count >= leastLargeCopies;
        keep(Cause::ExposedCopies, areMany ? hideable : 0, areMany ? Cause::CopyBound : Cause::Copy);
    }

    const Ledger& ledger_;
    Amounts amounts_{};
};

/// Returns whether the trace has PyTorch's operators.
bool fill(Ledger& ledger, const steps::ProcessTrace& source, const steps::Rank& rank, const Span& window) {
    const Losses losses = source.trace.losses();
    const bool hasSteps = !rank.steps.empty();
    HostHistory host(source.names, rank.stepIsOneRange ? source.names.indexOf(rank.stepName) : NameIndex::None);
    BusyTime busy(ledger, rank.multiprocessors, std::min(window.startNs, ledger.working().startNs));
    // A script puts its model on the GPU, and then imports and loads for seconds before its loop begins.
    IdleTime idle(ledger, host,
                  {hasSteps ? std::optional(rank.steps.front().span.startNs) : std::nullopt, rank.kernels / 100,
                   losses.dropped > 0 || losses.countUnknown, source.trace.pausesOf(rank.process)});
    steps::EventStream stream(source);
    while (const StreamEvent* const event = stream.next()) {
        if (!event->onGpu()) {
            host.add(*event);
        } else if (event->place == rank.device) {
            const Launch* const launch = host.launchOf(*event);
            idle.add(busy.add(*event, launch != nullptr ? launch->place.range : NameIndex::None), *event);
        }
    }
    const std::int64_t endNs = busy.finish();
    idle.finish({endNs, std::max(window.endNs, ledger.working().endNs)}, hasSteps ? rank.steps.back().span.endNs : 0);
    return host.hasOperators();
}

Span workingSpanOf(const steps::Rank& rank) {
    if (rank.steps.empty()) return rank.work.span;
    return {std::min(rank.work.span.startNs, rank.steps.front().span.startNs),
            std::max(rank.work.span.endNs, rank.steps.back().span.endNs)};
}

/// The ledger has the pinned copies that cannot be hidden among those that can.
Cause recordedAs(Cause cause) {
    return cause == Cause::CopyBound ? Cause::ExposedCopies : cause;
}

bool isWorthFixing(Cause cause, std::int64_t ns, const Account& account, const Ledger& ledger) {
    constexpr std::size_t leastLaunches = 20;
    if (cause == Cause::FirstCall) return account.percentOf(ns) >= 5;
    return cause != Cause::LaunchBound || ledger.lateLaunches >= leastLaunches;
}

Span wholeRunOf(const steps::ProcessTrace& source, const steps::Rank& rank) {
    steps::EventStream calls(source, [](EventKind kind) { return kind == EventKind::ApiCall; });
    const StreamEvent* const first = calls.next();
    return {std::min(first != nullptr ? first->startNs : steps::allTime.endNs, rank.work.span.startNs),
            rank.work.span.endNs};
}

Places largestFirst(const std::map<Place, Tally>& all, const steps::Names& names) {
    Places places;
    std::ranges::copy_if(all, std::back_inserter(places), [](const auto& entry) { return entry.second.ns > 0; });
    std::ranges::sort(places, {}, [&](const auto& entry) {
        return std::tuple(-entry.second.ns, std::string_view(names[entry.first.range]),
                          std::string_view(names[entry.first.name]));
    });
    return places;
}

}  // namespace

Account accountOf(const Trace& trace, const steps::Job& job, std::optional<Span> range) {
    const steps::Rank* const rank = steps::leadingRank(job);
    if (rank == nullptr) return {};
    steps::Names names;
    const steps::ProcessTrace source{trace, rank->process, names};
    const bool bySteps = !range && !rank->steps.empty();
    Account account{.span = range     ? *range
                            : bySteps ? steps::steadySpan(*rank)
                                      : wholeRunOf(source, *rank),
                    .steps = bySteps ? steps::steadyDurationsNs(*rank).size() : 0,
                    .ofRange = range.has_value(),
                    .lateRanks = range ? "" : steps::lateRanksNote(job),
                    .rank = job.ranks.size() > 1 ? job.labelOf(*rank) : ""};
    Ledger ledger(account.span, workingSpanOf(*rank));
    const bool ofPytorch = fill(ledger, source, *rank, account.span);
    const Settlement settled(ledger, *rank);

    // The share is of the working time, so that a slow start hides nothing.
    const std::int64_t workingNs =
        std::min(account.span.lengthNs(), ledger.working().lengthNs()) - settled[Cause::NotRecorded];
    const std::int64_t leastNs = std::max(workingNs / 20, range ? 1 : 100 * steps::microsecond);
    const auto addPart = [&](Cause cause, std::string label, std::int64_t ns,
                             std::span<const std::pair<Place, Tally>> places) {
        if (ns <= 0) return;
        const Span costliest =
            places.size() == 1 ? places.front().second.costliest : ledger[recordedAs(cause)].costliest;
        account.parts.push_back(
            {cause, std::move(label), ns, cause == Cause::HostWork ? places.front().second.costliest : costliest});
        if (ns < leastNs || places.empty() || !isWorthFixing(cause, ns, account, ledger)) return;
        std::optional<Finding> finding = adviceOn(cause, {ledger, names, job, *rank, ofPytorch, places});
        if (!finding) return;
        finding->atStakeNs = ns;
        finding->startNs = account.parts.back().costliest.startNs;
        finding->endNs = account.parts.back().costliest.endNs;
        addSampledEvidence(*finding, cause, trace, *rank);
        account.found.push_back(std::move(*finding));
    };
    for (std::size_t number = 0; number < causeCount; ++number) {
        const auto cause = static_cast<Cause>(number);
        const Places all = largestFirst(ledger.placesOf(recordedAs(cause)), names);
        std::span places = all;
        std::int64_t restNs = settled[cause];
        // Each range of the host's code has a fix of its own.
        for (; cause == Cause::HostWork && !places.empty() && places.front().second.ns >= leastNs;
             places = places.subspan(1)) {
            const auto& [place, tally] = places.front();
            const std::string& name = names[place.range];
            addPart(cause, name.empty() ? "Idle outside ranges" : "Idle in " + briefRange(name), tally.ns,
                    places.first(1));
            restNs -= tally.ns;
        }
        addPart(cause, places.size() < all.size() ? "Idle in other host code" : std::string(labelOf(cause)), restNs,
                places);
    }
    std::ranges::stable_sort(account.found, std::greater(), &Finding::atStakeNs);
    account.sampledLoad = sampledLoadNote(trace, *rank, account.span);
    if (std::optional<Finding> growth = bySteps ? memoryGrowth(trace, *rank, account.span) : std::nullopt)
        account.found.push_back(std::move(*growth));
    return account;
}

}  // namespace warpglass::findings

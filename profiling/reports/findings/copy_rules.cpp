// Rules about how data moves between the host and the GPU.

#include <fmt/format.h>

#include "profiling/reports/findings/rules.h"
#include "profiling/reports/findings/wording.h"

namespace warpglass::rules {
namespace {

/// Below this, a copy's fixed cost outweighs its bytes.
constexpr std::uint64_t smallCopyBytes = 64 << 10;

/// PCIe 3.0 x16. Assuming a slow link keeps the estimates low.
constexpr double bulkBytesPerNs = 12;

struct Traffic {
    std::size_t count = 0;
    double bytes = 0;
    double ns = 0;

    void add(const Step& copy) {
        ++count;
        bytes += static_cast<double>(copy.operation().bytes);
        ns += static_cast<double>(copy.lengthNs());
    }
    double bytesPerNs() const { return bytes / std::max(ns, 1.0); }
    std::string meanSize() const { return readableAmount(bytes / static_cast<double>(count), "B"); }

    /// What is left of a cost once these bytes have moved in bulk.
    std::int64_t beyondBulkNs(std::int64_t costNs) const {
        return costNs - static_cast<std::int64_t>(std::min(bytes / bulkBytesPerNs, static_cast<double>(costNs)));
    }
};

bool crossesBus(const Operation& copy) {
    return copy.copyKind >= CopyKind::HostToDevice && copy.copyKind <= CopyKind::ArrayToHost;
}

bool isLargeWith(const Operation& copy, MemoryKind memory) {
    return crossesBus(copy) && copy.bytes >= smallCopyBytes && (copy.source == memory || copy.destination == memory);
}

bool isSmall(const Operation& copy) {
    // A size of 0 means that the trace does not give it.
    return crossesBus(copy) && !copy.inGraph && copy.bytes > 0 && copy.bytes < smallCopyBytes;
}

/// A prefetch moves whole blocks of 2 MiB, and a fault less.
bool isFaultSized(const Operation& copy) {
    return copy.copyKind >= CopyKind::UnifiedHostToDevice && copy.bytes < (2 << 20);
}

}  // namespace

Loss pageableCopies(const Process& process, const FindingContext& /*context*/) {
    Traffic pageable;
    Traffic pinned;
    CostTally exposed;
    Uncovered noKernel(process.work, Uncovered::By::Kernels);
    for (const Step* copy : process.copies) {
        if (isLargeWith(copy->operation(), MemoryKind::Pageable)) {
            pageable.add(*copy);
            exposed.add(*copy, noKernel.within(*copy));
        } else if (isLargeWith(copy->operation(), MemoryKind::Pinned)) {
            pinned.add(*copy);
        }
    }
    if (pageable.count == 0) return {};

    const bool measured = pinned.count > 0;
    const double savedShare = measured ? std::max(1 - pageable.bytesPerNs() / pinned.bytesPerNs(), 0.0) : 0.5;
    return {static_cast<std::int64_t>(savedShare * static_cast<double>(exposed.totalNs())), exposed.costliest(),
            fmt::format("{} {} moved {} at {}, for {} with no kernel running. {}.", countText(pageable.count),
                        pageable.count == 1 ? "copy" : "copies", readableAmount(pageable.bytes, "B"),
                        rateText(pageable.bytesPerNs()), timeText(exposed.totalNs()),
                        measured ? "Pinned copies here reach " + rateText(pinned.bytesPerNs())
                                 : "Pinned memory is assumed to be twice as fast")};
}

Loss smallCopies(const Process& process, const FindingContext& /*context*/) {
    constexpr std::size_t leastCopies = 50;

    Traffic small;
    CostTally onGpu;
    std::vector<Correlated> copies;
    Uncovered noKernel(process.work, Uncovered::By::Kernels);
    for (const Step* copy : process.copies) {
        if (!isSmall(copy->operation())) continue;
        small.add(*copy);
        onGpu.add(*copy, noKernel.within(*copy));
        copies.push_back({copy->endNs, copy->correlation});
    }
    if (small.count < leastCopies) return {};
    sortByCorrelation(copies);

    // A copy keeps the GPU from being idle, so the two tallies share no moment.
    CostTally inCalls;
    CorrelationFinder finder(copies);
    Uncovered idle(process.work);
    for (const Step& call : process.calls) {
        const bool isCopy = call.action->role == CallRole::BlockingCopy || call.action->role == CallRole::AsyncCopy;
        if (isCopy && finder.find(call.correlation) != nullptr) inCalls.add(call, idle.within(call));
    }
    const std::int64_t costNs = onGpu.totalNs() + inCalls.totalNs();
    return {small.beyondBulkNs(costNs), (inCalls.totalNs() > onGpu.totalNs() ? inCalls : onGpu).costliest(),
            fmt::format("{} copies of {} on average, with their calls, took {} while no kernel ran.",
                        countText(small.count), small.meanSize(), timeText(costNs))};
}

Loss pageFaults(const Process& process, const FindingContext& /*context*/) {
    constexpr std::size_t leastMigrations = 16;
    // Between the migrations of a burst the driver handles the next fault, and whoever faulted still waits.
    constexpr std::int64_t longestPauseNs = 100 * microsecond;

    Traffic moved;
    CostTally bursts;
    std::int64_t reachNs = 0;
    for (const Step* copy : process.copies) {
        if (!isFaultSized(copy->operation())) continue;
        const bool sameBurst = moved.count > 0 && copy->startNs - reachNs <= longestPauseNs;
        bursts.add(*copy, copy->endNs - (sameBurst ? reachNs : copy->startNs));
        reachNs = std::max(reachNs, copy->endNs);
        moved.add(*copy);
    }
    // Each end of a prefetched range may be a small piece too.
    const std::size_t prefetches =
        std::ranges::count(process.calls, CallRole::Prefetch, [](const Step& call) { return call.action->role; });
    if (moved.count < leastMigrations + 2 * prefetches) return {};
    return {moved.beyondBulkNs(bursts.totalNs()), bursts.costliest(),
            fmt::format("{} migrations of {} on average moved {} in bursts that lasted {}.", countText(moved.count),
                        moved.meanSize(), readableAmount(moved.bytes, "B"), timeText(bursts.totalNs()))};
}

}  // namespace warpglass::rules

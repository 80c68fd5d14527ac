#include "app/analysis/explain/bottleneck_rules.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "app/analysis/hardware/dram_traffic.h"
#include "app/analysis/results/timing.h"
#include "profiling/symbols/symbol.h"
#include "profiling/table/units.h"
#include "profiling/trace/counter_names.h"

namespace warpglass::analysis {
namespace {

/// For each request, where 16-byte vectors need 16.
constexpr double manySectors = 18;

double maxSectors(const KernelProfile& kernel) {
    return std::max(kernel.counter(metric::loadSectors).value_or(0), kernel.counter(metric::storeSectors).value_or(0));
}

/// "loads" or "stores" if the counters single one out.
std::string scatteredAccesses(const KernelProfile& kernel) {
    const auto wastes = [&](const char* used) { return kernel.counter(used) > 0 && kernel.counter(used) <= 16; };
    if (wastes(metric::loadBytesPerSector) == wastes(metric::storeBytesPerSector)) return "accesses";
    return wastes(metric::loadBytesPerSector) ? "loads" : "stores";
}

class Reasoner {
public:
    Reasoner(const Circumstances& given, const std::optional<RooflineLimit>& bound, const RegionProfile& region)
        : given_(given), bound_(bound), region_(region) {}

    std::vector<Explanation::Reason> reasons() && {
        if (bound_ && !given_.workIsCounted && bound_->memoryNs > bound_->measuredNs) explainExcess();
        const bool slow = !bound_ || bound_->share() < nearLimit;
        // When the time goes outside the kernels, what happens inside them is beside the point.
        if (slow && (blameCopies() || blameLaunches())) return std::move(reasons_);
        if (region_.kernels.empty()) return std::move(reasons_);

        const KernelProfile& kernel = region_.kernels.front();
        subject_ = region_.kernels.size() > 1 ? symbols::bareSymbol(kernel.name) : "the kernel";
        where_ = region_.kernels.size() > 1 ? " in " + subject_ : "";
        if (slow) {
            blameGrid(kernel);
            // They cost time only if the memory system is what the kernel waits for.
            const bool waitsForMemory = kernel.counter(metric::memoryUse) >= kernel.counter(metric::computeUse);
            blameAccesses(kernel, waitsForMemory ? Severity::Bad : Severity::Warning);
            blameTraffic();
            if (std::ranges::count(reasons_, Severity::Bad, &Explanation::Reason::severity) == 0) blameUnits(kernel);
            blameResources(kernel);
            std::ranges::stable_partition(reasons_,
                                          [](const auto& reason) { return reason.severity == Severity::Bad; });
        } else if (given_.workIsCounted) {
            // A kernel can reach this limit by moving bytes that it does not need.
            blameAccesses(kernel, Severity::Warning);
        }
        praise(kernel);
        return std::move(reasons_);
    }

private:
    template <class... Arguments>
    void add(Severity severity, std::string title, fmt::format_string<Arguments...> text, Arguments&&... arguments) {
        const std::string words = fmt::format(text, std::forward<Arguments>(arguments)...);
        reasons_.push_back({std::move(title), words, severity, words});
    }

    /// Adds to the last reason what to change.
    void advise(std::string_view advice) { reasons_.back().text += fmt::format(" {}", advice); }

    void explainExcess() {
        if (bound_->beaten) {
            return add(Severity::Bad, "faster than this GPU can be",
                       "The cache cannot explain this. Either the variant leaves out some of the work, or it uses "
                       "other arithmetic units than the ceiling is of, or the experiment counts more bytes or "
                       "operations than the problem needs.");
        }
        if (!bound_->fromCache) {
            return add(Severity::Plain, "a little above the ceiling",
                       "The ceiling is the speed of a copy, and work that mostly reads is a few percent faster.");
        }
        add(Severity::Warning, "faster than memory can be",
            "Some of the data stayed in the L2 cache, so this says little about larger inputs. {} to measure the "
            "memory.",
            given_.warmCache ? "Flush the cache" : "Choose a larger size");
    }

    bool blameCopies() {
        // Page faults stall a kernel for several times as long as their copies take.
        const double weightyNs = (region_.migrates ? 0.08 : 0.25) * given_.regionNs;
        if (region_.copyNs <= weightyNs) return false;
        const std::string moved = readableAmount(region_.copiedBytes, "B");
        const std::string rate = readableAmount(1e9 * region_.copiedBytes / region_.copyNs, "B/s");
        if (region_.migrates) {
            add(Severity::Bad, "page migrations",
                "{} of unified memory crosses between the host and the GPU inside the timed region, at {}. Unless it "
                "is prefetched, a kernel stops at each page that has yet to arrive.",
                moved, rate);
        } else {
            add(Severity::Bad, "the link to the host",
                "{} is copied between the host and the GPU inside the timed region, at {}. That link is many times "
                "slower than the GPU's own memory.",
                moved, rate);
        }
        return true;
    }

    bool blameLaunches() {
        constexpr double briefNs = 5000;
        if (region_.launches == 0) return false;
        const double eachNs = region_.kernelNs / region_.launches;
        const double launchesInLimit = given_.workIsCounted ? 1 : region_.launches;
        const bool littleToGain = bound_ && bound_->measuredNs - bound_->ns() < briefNs * launchesInLimit;
        if (!(eachNs < briefNs) && !littleToGain) return false;
        add(Severity::Bad, "the cost of launching",
            "{} for only {}{}. Starting and finishing any kernel takes a few microseconds, whatever it does.",
            region_.launches > 1 ? "The kernels run" : "The kernel runs", readableTime(eachNs),
            region_.launches > 1 ? " each" : "");
        advise(region_.launches > 1 ? "Give each more work, or join several into one." : "Give it more work.");
        return true;
    }

    void blameGrid(const KernelProfile& kernel) {
        if (!kernel.launch || volumeOf(kernel.launch->grid) >= 0.75 * given_.multiprocessors) return;
        // If a full grid would still be far from the limit, the main cause lies elsewhere.
        const bool weighty = !bound_ || given_.workIsCounted ||
                             bound_->share() * given_.multiprocessors >= 0.02 * volumeOf(kernel.launch->grid);
        add(weighty ? Severity::Bad : Severity::Warning, "too few blocks",
            "This GPU has {} multiprocessors, and {} has blocks for only {:.0f} of them. The rest stand idle.",
            given_.multiprocessors, subject_, volumeOf(kernel.launch->grid));
    }

    void blameAccesses(const KernelProfile& kernel, Severity severity) {
        if (maxSectors(kernel) > manySectors) {
            const bool loads = kernel.counter(metric::loadSectors) == maxSectors(kernel);
            add(severity, loads ? "uncoalesced loads" : "uncoalesced stores",
                "Each time a warp {}{}, it touches {:.0f} sectors of memory, where 32 neighbouring floats would take "
                "4.",
                loads ? "loads" : "stores", where_, maxSectors(kernel));
        } else if (scatters(kernel)) {
            add(severity, "uncoalesced " + scatteredAccesses(kernel),
                "{} of the sectors of memory that warps touch{} are more than coalesced accesses would need.",
                readableShare(*kernel.counter(metric::excessSectorsPercent) / 100), where_);
        }
        if (scatters(kernel)) advise("Let neighbouring threads use neighbouring addresses.");
        if (conflictShare(kernel) >= manyConflicts) {
            add(severity, "bank conflicts",
                "{} of the trips to shared memory{} are repeats, because threads of a warp ask the same bank for "
                "different words.",
                readableShare(conflictShare(kernel)), where_);
            advise("Padding each row spreads them over the banks.");
        }
    }

    std::optional<double> dramBytes() const { return bound_ ? given_.dramBytes : std::nullopt; }
    double timesMoved() const { return given_.leastBytes > 0 ? dramBytes().value_or(0) / given_.leastBytes : 0; }

    /// Only where moving that much would itself take much of the time.
    void blameTraffic() {
        const double times = timesMoved();
        if (!bound_ || times < 1.5 || times * bound_->memoryNs < 0.4 * bound_->measuredNs) return;
        add(Severity::Bad, "moving the data more than once", "The work needs {}, and DRAM moved {}: {} as much.",
            readableAmount(given_.leastBytes, "B"), readableAmount(*dramBytes(), "B"), readableRatio(times));
        advise("Do more with each value while it is on the chip.");
    }

    /// The multiprocessors that its grid has a block for. The others' units are idle whatever the kernel does.
    double shareOfGpuUsed(const KernelProfile& kernel) const {
        if (!kernel.launch || given_.multiprocessors <= 0) return 1;
        return std::min(volumeOf(kernel.launch->grid) / given_.multiprocessors, 1.0);
    }

    void blameUnits(const KernelProfile& kernel) {
        if (!kernel.counter(metric::computeUse) || !kernel.counter(metric::memoryUse)) {
            return add(Severity::Plain, "counters would say more",
                       "They show which unit is the busiest, and count scattered accesses and bank conflicts.");
        }
        constexpr double idle = 0.03;
        constexpr double busy = 0.6;
        const double compute = *kernel.counter(metric::computeUse) / 100;
        const double memory = *kernel.counter(metric::memoryUse) / 100;
        const double dram = kernel.counter(metric::dramUse).value_or(0) / 100;
        const double useful = bound_ && given_.arithmeticKnown ? bound_->arithmeticNs / bound_->measuredNs : compute;
        // A kernel that waits for pages is as idle.
        if (std::max(compute, memory) < idle * shareOfGpuUsed(kernel) && !region_.migrates) {
            add(Severity::Bad, "threads that queue",
                "No unit is even {} busy{}, as happens at an atomic on one address in global memory: it serves one "
                "thread at a time, and the rest wait.",
                readableShare(idle), where_);
            advise(
                "If each block first adds up its values in its own shared memory, only one thread per block has to "
                "queue.");
        } else if (std::max(compute, memory) < busy) {
            add(Severity::Bad, "waiting",
                "No unit is kept busy{}: compute is at {} of its peak and memory at {}. Warps wait for loads, atomics "
                "or barriers most of the time.",
                where_, readableShare(compute), readableShare(memory));
        } else if (const double doubles = kernel.counter(metric::fp64Use).value_or(0) / 100;
                   compute > memory && doubles > 0.9 * compute) {
            add(Severity::Bad, "double precision",
                "The FP64 units are {} busy{}. An addition or a multiplication takes them as long as a fused one.",
                readableShare(doubles), where_);
            advise("Use floats where they are precise enough.");
        } else if (compute > memory && compute > useful + 0.2) {
            add(Severity::Bad, "the number of instructions",
                "The multiprocessors are at {} of their peak{}, and {} arithmetic at {}. Loads, indices, shuffles "
                "and idle lanes take turns too.",
                readableShare(compute), where_, given_.workIsCounted ? "floating-point" : "useful",
                readableShare(useful));
        } else if (compute > memory) {
            add(Severity::Plain, "busy multiprocessors", "They are at {} of their peak{}.", readableShare(compute),
                where_);
        } else if (!kernel.counter(metric::dramUse)) {
            add(Severity::Plain, "a busy memory system",
                "Its busiest part is at {} of its peak{}. {} to say whether that is DRAM.", readableShare(memory),
                where_, given_.workIsCounted ? "No counter was read" : "This GPU has no counter");
        } else if (dram < busy && given_.workIsCounted && !knowsAccesses(kernel)) {
            add(Severity::Bad, "traffic on the chip",
                "Shared memory and the caches are at {} of their peak{}, while DRAM is at {}. These counters do not "
                "say whether accesses scatter, banks conflict, or the same values are fetched again and again.",
                readableShare(memory), where_, readableShare(dram));
        } else if (dram < busy) {
            add(Severity::Bad, "traffic on the chip",
                "Shared memory and the caches are at {} of their peak{}, while DRAM is at {}. The same values are "
                "fetched again and again.",
                readableShare(memory), where_, readableShare(dram));
            advise("Let each thread do more with a value once it has fetched it.");
        } else {
            add(Severity::Plain, "a busy memory", "DRAM is at {} of its peak{}.", readableShare(dram), where_);
        }
    }

    /// Fast kernels often choose these, so they are only suspects.
    void blameResources(const KernelProfile& kernel) {
        if (spills(kernel)) {
            add(Severity::Warning, "spills",
                "Each thread of {} keeps {} in local memory, which is as far away as global memory.", subject_,
                readableAmount(*kernel.localBytes, "B"));
        }
        if (const auto& fit = kernel.occupancy; fit && fit->share() <= 0.5) {
            add(Severity::Warning, "low occupancy",
                "Because of {}, a multiprocessor holds only {} of its {} warps{}. Fewer are there to run while others "
                "wait.",
                nameOf(fit->limiter), fit->warps, fit->maxWarps, where_);
        }
    }

    void praise(const KernelProfile& kernel) {
        const double times = timesMoved();
        if (times >= 0.8 && times <= 1.15) {
            add(Severity::Good, "each byte moves once", "DRAM moved {}, and the work needs {}.",
                readableAmount(*dramBytes(), "B"), readableAmount(given_.leastBytes, "B"));
        }
        if (maxSectors(kernel) > 0 && maxSectors(kernel) <= 4.5 && !scatters(kernel)) {
            add(Severity::Good, "coalesced", "A warp's loads and stores touch at most {:.2g} sectors on average.",
                maxSectors(kernel));
        }
        if (kernel.launch && kernel.launch->sharedBytes > 0 &&
            (kernel.counter(metric::sharedWavefronts) > 0 || kernel.counter(metric::excessWavefronts)) &&
            conflictShare(kernel) < 0.05) {
            if (kernel.counter(metric::excessWavefronts) == 0) {
                add(Severity::Good, "no bank conflicts",
                    "The threads of a warp never ask one bank for different words.");
            } else {
                add(Severity::Good, "few bank conflicts", "Repeats are {} of the trips to shared memory.",
                    readableShare(conflictShare(kernel)));
            }
        }
        if (const double compute = kernel.counter(metric::computeUse).value_or(0) / 100;
            bound_ && !given_.workIsCounted && !bound_->byMemory() && bound_->share() >= nearLimit && compute > 0) {
            add(Severity::Good, "busy with useful arithmetic",
                "The multiprocessors are at {} of their peak. Each value that is fetched is used many times.",
                readableShare(compute));
        }
    }

    const Circumstances& given_;
    const std::optional<RooflineLimit>& bound_;
    const RegionProfile& region_;
    std::string subject_;  ///< the kernel that takes the most time
    std::string where_;    ///< " in" that kernel, if there are several
    std::vector<Explanation::Reason> reasons_;
};

}  // namespace

double conflictShare(const KernelProfile& kernel) {
    if (const std::optional<double> percent = kernel.counter(metric::excessWavefrontsPercent)) return *percent / 100;
    const double trips = kernel.counter(metric::sharedWavefronts).value_or(0);
    return trips > 0 ? std::min(kernel.bankConflicts().value_or(0) / trips, 1.0) : 0;
}

bool scatters(const KernelProfile& kernel) {
    return maxSectors(kernel) > manySectors || kernel.counter(metric::excessSectorsPercent) > 50;
}

bool knowsAccesses(const KernelProfile& kernel) {
    return (kernel.counter(metric::loadSectors) || kernel.counter(metric::excessSectorsPercent)) &&
           kernel.bankConflicts();
}

bool spills(const KernelProfile& kernel) {
    constexpr std::uint32_t stackOfACall = 32;
    return kernel.localBytes > stackOfACall;
}

std::vector<Explanation::Reason> findBottlenecks(const RecordedPoint& point, const std::optional<RooflineLimit>& bound,
                                                 const RegionProfile& region) {
    const GpuModel* const gpu = gpuOf(point);
    return findBottlenecks({.multiprocessors = gpu != nullptr ? gpu->multiprocessors : 0,
                            .regionNs = timeNs(point, Timing::Region).value_or(0),
                            .leastBytes = point.work.bytes,
                            .dramBytes = countedDramBytes(point),
                            .warmCache = point.header->request.options.cache == Cache::Warm},
                           bound, region);
}

std::vector<Explanation::Reason> findBottlenecks(const Circumstances& circumstances,
                                                 const std::optional<RooflineLimit>& bound,
                                                 const RegionProfile& region) {
    return Reasoner(circumstances, bound, region).reasons();
}

}  // namespace warpglass::analysis

#include "profiling/findings/advice.h"

#include <algorithm>
#include <array>
#include <regex>

#include <fmt/format.h>

#include "profiling/steps/straggler.h"
#include "profiling/symbols/symbol.h"
#include "profiling/table/units.h"
#include "support/sentence_text.h"

namespace warpglass::findings {
namespace {

std::string timeText(std::int64_t ns) {
    return readableTime(static_cast<double>(ns));
}

std::string timesText(std::size_t count) {
    return count == 1 ? "once" : counted(count, "time");
}

/// Writes about the largest place of a part. Its figures are those of the whole trace.
class Adviser {
public:
    explicit Adviser(const Evidence& evidence)
        : of_(evidence),
          place_(evidence.places.front().first),
          range_(briefRange(evidence.names[place_.range])),
          name_(symbols::briefSymbol(evidence.names[place_.name])),
          in_(range_.empty() ? "" : " in " + range_) {}

    std::string place() const { return range_.empty() ? name_ : range_; }

    Finding blockingCalls() const;
    Finding hostWork() const;

    Finding launchBound() const {
        return {"launch-bound", "Kernels finish faster than they are launched", 0,
                fmt::format("The GPU's queue was empty at {}, so it waited for the host{}.",
                            of_.ledger.lateLaunches == 1
                                ? "1 launch"
                                : readableCount(static_cast<std::int64_t>(of_.ledger.lateLaunches)) + " launches",
                            mostly()),
                of_.ofPytorch
                    ? "Capture the step in a CUDA graph (torch.cuda.graph, or torch.compile with "
                      "mode=\"reduce-overhead\"), fuse small operators, or use larger batches. Tracing slows "
                      "each launch, so time the gain without it."
                    : "Capture the sequence in a CUDA graph, fuse the kernels, or give each launch more work."};
    }

    Finding pageableCopies() const {
        const Traffic pageable = of_.ledger.traffic(steps::WorkKind::PageableCopy);
        const Traffic pinned = of_.ledger.traffic(steps::WorkKind::PinnedCopy);
        return {"pageable-copies", "Copies use pageable memory", 0,
                fmt::format("{} moved {} at {}{}. {}.", copiesText(pageable), readableAmount(pageable.bytes, "B"),
                            readableAmount(1e9 * pageable.bytesPerNs(), "B/s"), mostly(),
                            (pinned.count > 0 ? "Pinned copies here reach " : "Pinned copies are assumed to reach ") +
                                readableAmount(1e9 * pinnedBytesPerNs(of_.ledger, of_.rank), "B/s")),
                of_.ofPytorch
                    ? "Pin the tensors once (pin_memory=True in the DataLoader), and copy with non_blocking=True."
                    : "Allocate the host buffers once with cudaMallocHost (pin_memory in PyTorch) and reuse "
                      "them. Pinning is slow itself, so it does not pay for a buffer that is copied only once."};
    }

    Finding exposedCopies() const {
        return {"exposed-copies", "Copies do not overlap with kernels", 0,
                fmt::format("Large copies between the host and the GPU ran while no kernel did{}.", mostly()),
                "Copy from pinned memory on a second stream, so that the next input moves while the kernels work on "
                "this one."};
    }

    Finding copyBound() const {
        const Traffic pinned = of_.ledger.traffic(steps::WorkKind::PinnedCopy);
        return {
            "copy-bound", "Copies take longer than the kernels", 0,
            fmt::format("{} of pinned memory moved {}{}. Even if all compute ran beside them, this much would be left.",
                        copiesText(pinned), readableAmount(pinned.bytes, "B"), mostly()),
            "Move less: keep data on the GPU between steps, send a smaller type, or do more work on each byte."};
    }

    Finding smallCopies() const {
        const Traffic small = of_.ledger.traffic(steps::WorkKind::SmallCopy);
        return {"small-copies", "Many small copies", 0,
                fmt::format("{} of {} on average cost more to issue than to move{}.", copiesText(small),
                            meanSize(small), mostly()),
                "Pack the pieces into one buffer and copy that, or keep them on the GPU until the end."};
    }

    Finding pageFaults() const {
        const Traffic moved = of_.ledger.traffic(steps::WorkKind::Migration);
        return {"page-faults", "Unified memory moves by page faults", 0,
                fmt::format("{} of {} on average moved {}.", counted(moved.count, "migration"), meanSize(moved),
                            readableAmount(moved.bytes, "B")),
                "Call cudaMemPrefetchAsync before the data is used, and leave it alone on the host between kernels."};
    }

    Finding allocation() const {
        return {"allocation-in-loop", "Memory is allocated in a loop", 0,
                fmt::format("Memory was freed and allocated again {}. {}{} cost most.",
                            timesText(of_.ledger.allocationRounds), name_, in_),
                of_.ofPytorch
                    ? "Do not call torch.cuda.empty_cache() in the loop. If memory is nearly full, PyTorch frees "
                      "its cache by itself, so use smaller batches."
                    : "Allocate once before the loop and reuse the buffers, or take device memory from a pool "
                      "with cudaMallocAsync. In PyTorch, do not call empty_cache() in the loop."};
    }

    Finding firstCall() const {
        const bool inSteps = !of_.rank.steps.empty() &&
                             of_.places.front().second.costliest.startNs >= steps::steadySpan(of_.rank).startNs;
        return {"first-call", inSteps ? "Code is loaded during the steps" : "First calls pay for starting CUDA", 0,
                fmt::format("Starting CUDA or a library, or loading code, kept the GPU idle, longest in {}{}.", name_,
                            range_.empty() ? "" : ", under " + range_),
                inSteps ? "Run each kernel and input shape once before the loop, and keep the shapes the same."
                        : "A process pays this once. Warm up before timing, and give one process many jobs instead of "
                          "starting one for each."};
    }

    Finding slowCalls() const {
        return {"slow-calls", fmt::format("The GPU waits for {}", name_), 0,
                fmt::format("The GPU was idle during CUDA calls of 100 µs or more, longest in {}{}.", name_,
                            range_.empty() ? "" : ", under " + range_),
                fmt::format("Call {} once, before the loop, and reuse what it gives.", name_)};
    }

    Finding stalledQueue() const {
        return {
            "stalled-queue", "Launched work waits to start", 0,
            fmt::format("Work had been launched, and the trace shows none running on this GPU. {} waited longest{}.",
                        name_, range_.empty() ? "" : ", launched" + in_),
            "The trace does not show what for. Look for another process on the same GPU, or a stream that waits for "
            "an event, another GPU or a host function."};
    }

    Finding smallGrids() const {
        return {"small-grids", "Grids are too small for the card", 0,
                fmt::format(
                    "Kernels ran alone with blocks for at most half of the {} multiprocessors. {}{} lost most, with "
                    "no more than {}.",
                    of_.rank.multiprocessors, name_, in_, counted(of_.ledger.smallGridBlocks.at(place_.name), "block")),
                of_.ofPytorch ? "Use larger batches, or batch these operators into one."
                              : "Split the work into more blocks, batch several problems into one launch, or run such "
                                "kernels side by side on several streams."};
    }

    Finding communication() const {
        const bool hasAllRanks = of_.job.hasSeveralProcesses() && of_.job.ranks.size() >= of_.job.rankCount;
        const bool inTurns = steps::waitInTurnsNs(of_.job).has_value();
        std::string fix =
            inTurns
                ? "Find what makes a rank late, such as its input: choose each with --process, and look at its idle "
                  "time."
                : "Start each exchange earlier and wait for it later, so that compute runs beside it, or send less.";
        if (!hasAllRanks) fix += " Open all ranks together to see whether one is late.";
        return {
            "exposed-communication",
            inTurns ? "Ranks wait for each other in communication" : "Communication is not hidden behind compute", 0,
            fmt::format("Compute ran beside {:.0f} % of the communication. {}{} was exposed longest; its time includes "
                        "waiting for the other ranks.",
                        of_.rank.work.overlapPercent().value_or(0), symbols::bareSymbol(of_.names[place_.name]), in_),
            fix};
    }

private:
    static std::string copiesText(const Traffic& moved) {
        return moved.count == 1 ? "1 copy" : readableCount(static_cast<std::int64_t>(moved.count)) + " copies";
    }

    static std::string meanSize(const Traffic& moved) {
        return readableAmount(moved.bytes / static_cast<double>(std::max<std::size_t>(moved.count, 1)), "B");
    }

    /// ", most of all in aten::to", or without those words where there is no other place.
    std::string mostly() const { return range_.empty() ? "" : (of_.places.size() == 1 ? "," : ", most of all") + in_; }

    const Evidence& of_;
    Place place_;
    std::string range_;
    std::string name_;
    std::string in_;
};

Finding Adviser::blockingCalls() const {
    const auto found = of_.ledger.waits.find(place_);
    const Waits waits = found != of_.ledger.waits.end() ? found->second : Waits();
    const std::optional<StreamEvent>& copy = waits.copy;
    const std::string after =
        !copy ? ""
              : fmt::format(", after a copy {}to the {},",
                            copy->size > 0 ? "of " + readableAmount(static_cast<double>(copy->size), "B") + " " : "",
                            copy->toHost ? "host" : "GPU");
    std::string evidence = waits.count == 0 ? fmt::format("The GPU was idle during {}{}.", name_, in_)
                                            : fmt::format(
                                                  "{}{}{} blocks the host {}, for {} of the trace's {}. Each time the "
                                                  "GPU's queue runs empty, and the GPU "
                                                  "is idle until the host is ahead again.",
                                                  name_, in_, after, timesText(waits.count), timeText(waits.blockedNs),
                                                  timeText(of_.ledger.working().lengthNs()));
    const auto hidden =
        std::ranges::max_element(of_.ledger.afterWaitsNs, {}, [](const auto& entry) { return entry.second; });
    if (hidden != of_.ledger.afterWaitsNs.end() && hidden->first != NameIndex::None &&
        2 * hidden->second > of_.ledger[Cause::BlockingCalls].wholeNs)
        addSentence(evidence,
                    fmt::format("Most of that time the host is in {}.", briefRange(of_.names[hidden->first])));

    const char* fix = "Synchronise only where the host reads a result: a stream already runs its work in order.";
    if (copy && copy->toHost) {
        fix = of_.ofPytorch
                  ? "Read results less often: keep the value on the GPU, and call .item() or .cpu() once in many steps."
                  : "Read results less often (.item() and .cpu() in PyTorch), or copy them into pinned memory "
                    "with cudaMemcpyAsync and use them a step later.";
    } else if (copy) {
        fix = of_.ofPytorch ? "Create that tensor on the GPU, or once before the loop. If it must be copied, pin it "
                              "and pass non_blocking=True."
                            : "Keep that data on the GPU, or copy it from pinned memory with cudaMemcpyAsync "
                              "(non_blocking=True in PyTorch), and do not wait for it.";
    }
    return {"blocking-calls", "The host waits for the GPU in " + place(), 0, evidence, fix};
}

/// A trace does not show what the host's code does, so the fix goes by the words in the range's name.
Finding Adviser::hostWork() const {
    const auto mentions = [&](const char* words) {
        return std::regex_search(range_, std::regex(fmt::format("(^|[^a-z])({})", words), std::regex::icase));
    };
    const char* fix = "Do that work on another thread while the GPU runs, or move it to the GPU.";
    const bool several = of_.places.size() > 1;
    if (several) {
        fix = "No one place is large. Profile the host's code, or let the host run further ahead of the GPU.";
    } else if (range_.starts_with("aten::")) {
        fix =
            "That operator works on the host. Check that its tensors are on the GPU, or give it fewer and larger ones.";
    } else if (range_.empty()) {
        fix =
            "Put NVTX ranges around the host's code to see which part it is. Then do that part on another thread while "
            "the GPU runs, or move it to the GPU.";
    } else if (mentions("load|data|input|fetch|read|decode|next.?batch|get.?batch")) {
        fix =
            "Prepare the next input while the GPU works, on other threads or processes (num_workers in PyTorch's "
            "DataLoader).";
    } else if (mentions("i/?o($|[^a-z])|write|save|checkpoint|log($|[^a-z]|ging)|print|output|dump")) {
        fix = "Launch the next step's work before that input or output, do it on another thread, or do it less often.";
    }
    std::int64_t wholeNs = 0;
    for (const auto& [place, tally] : of_.places) wholeNs += tally.wholeNs;
    const char* const outside =
        of_.rank.stepIsOneRange ? ", outside any range but the step's," : ", outside any range,";
    const std::string where = several          ? fmt::format(" in {}{}", counted(of_.places.size(), "place"),
                                                    range_.empty() ? "" : ", longest" + in_ + ",")
                              : range_.empty() ? outside
                                               : in_;
    return {"idle-gaps", "The GPU waits for the host" + (several ? " in many places" : in_), 0,
            fmt::format("The host runs its own code{} for {} of the trace's {} of idle time.", where, timeText(wholeNs),
                        timeText(of_.ledger.working().lengthNs() - of_.rank.work.busyNs())),
            fix};
}

struct Wording {
    std::string_view label;
    Finding (Adviser::*advise)() const = nullptr;
};

// In the order of Cause.
constexpr std::array<Wording, causeCount> wordings{{
    {"Compute"},
    {"Small grids", &Adviser::smallGrids},
    {"Exposed communication", &Adviser::communication},
    {"Copies"},
    {"Copies beyond compute", &Adviser::copyBound},
    {"Copies that could overlap", &Adviser::exposedCopies},
    {"Pageable copies", &Adviser::pageableCopies},
    {"Small copies", &Adviser::smallCopies},
    {"Page faults", &Adviser::pageFaults},
    {"Idle after waits", &Adviser::blockingCalls},
    {"Idle between launches", &Adviser::launchBound},
    {"Idle in host code", &Adviser::hostWork},
    {"Idle in allocations", &Adviser::allocation},
    {"Starting CUDA, loading code", &Adviser::firstCall},
    {"Idle in slow calls", &Adviser::slowCalls},
    {"Idle with work queued", &Adviser::stalledQueue},
    {"Set-up and ending"},
    {"Not recorded"},
    {"Remainder"},
}};

}  // namespace

std::optional<Finding> adviceOn(Cause cause, const Evidence& evidence) {
    const auto advise = wordings[static_cast<std::size_t>(cause)].advise;
    if (advise == nullptr) return std::nullopt;
    const Adviser adviser(evidence);
    Finding finding = (adviser.*advise)();
    finding.place = adviser.place();
    return finding;
}

/// A server's card has sixteen lanes of its own generation of PCIe. Nothing is known of any other card's link.
double pinnedBytesPerNs(const Ledger& ledger, const steps::Rank& rank) {
    if (const Traffic pinned = ledger.traffic(steps::WorkKind::PinnedCopy); pinned.bytes > 0)
        return pinned.bytesPerNs();
    const auto isCard = [&](const char* names) {
        return std::regex_search(rank.gpuName, std::regex(fmt::format(R"(\b({})\b)", names)));
    };
    if (isCard("G?H[128]00|G?B[123]00")) return 50;
    if (isCard("A[18]00|A[134]0|L40?S?")) return 24;
    return std::max(2 * ledger.traffic(steps::WorkKind::PageableCopy).bytesPerNs(), 1e-9);
}

std::string briefRange(const std::string& name) {
    const std::string brief = fmt::format("{:.80}", name);
    return brief.size() < name.size() ? brief + "…" : name;
}

std::string_view labelOf(Cause cause) {
    return wordings[static_cast<std::size_t>(cause)].label;
}

}  // namespace warpglass::findings

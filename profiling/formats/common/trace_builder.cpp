#include "profiling/formats/common/trace_builder.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

#include <fmt/chrono.h>

#include "profiling/table/units.h"
#include "profiling/wire/packing.h"
#include "support/user_error.h"

namespace warpglass::formats {
namespace {

/// A batch takes only positive times, so they are moved by this much until the earliest is known. It lasts until 2043.
constexpr std::int64_t reachNs = std::int64_t{1} << 61;
constexpr std::int64_t longestNs = std::int64_t{1} << 52;  // 52 days

// A batch must fit a frame of a recording.
constexpr std::size_t eventsPerBatch = std::size_t{1} << 17;
constexpr std::uint64_t nameBytesPerBatch = std::uint64_t{16} << 20;

// A file can make many long names out of one, as by naming an NVTX domain.
constexpr std::uint64_t freeNameBytes = std::uint64_t{256} << 20;
constexpr std::uint64_t nameBytesPerEvent = 256;

/// CUPTI gives 0 for a time that it could not collect. A tool that then subtracts its own start leaves minus a date.
bool isUntimed(std::int64_t startNs, std::int64_t endNs) {
    const auto isMinusDate = [](std::int64_t ns) { return ns > -reachNs && isDate(-ns); };
    return (endNs == 0 && startNs >= 0) || (startNs == 0 && isDate(endNs)) || isMinusDate(startNs) ||
           isMinusDate(endNs);
}

/// "1 kernel, 2 API calls"
std::string describe(const std::map<EventKind, std::uint64_t>& counts) {
    // In the order of EventKind.
    constexpr std::array<std::string_view, eventKindCount> nouns{"API call", "kernel",    "memcpy",   "memset",
                                                                 "range",    "graph run", "operator", "mark"};
    std::string text;
    for (const auto& [kind, count] : counts)
        text += (text.empty() ? "" : ", ") + counted(count, nouns.at(static_cast<std::size_t>(kind)));
    return text;
}

bool launchesKernels(const Batch& batch) {
    return std::ranges::any_of(batch.operations, [&](const Operation& operation) {
        return operation.kind == EventKind::ApiCall && batch[operation.name].find("LaunchKernel") != std::string::npos;
    });
}

/// Gives a batch its final times and lanes, which are known only at the end of the file.
StoredBatch settled(const StoredBatch& batch, std::int64_t shiftNs, std::int64_t originNs,
                    const std::function<void(Lane&)>& amendLane) {
    BatchSummary summary = batch.summary();
    summary.startNs += shiftNs;
    summary.endNs += shiftNs;
    summary.originNs = originNs;
    if (amendLane) std::ranges::for_each(summary.lanes, amendLane);
    // A builder's lanes all have events, so the summary has them all.
    const auto settle = [shiftNs, originNs, lanes = summary.lanes](Batch& each) {
        for (Event& event : each.events) {
            event.startNs += shiftNs;
            event.endNs += shiftNs;
        }
        each.lanes = lanes;
        each.originNs = originNs;
    };
    return batch.changed(settle, std::move(summary));
}

}  // namespace

NameId TraceBuilder::intern(std::string_view name) {
    if (name.size() > maxNameBytes) throw UserError("has a name of more than {} MiB", maxNameBytes >> 20);
    const std::size_t known = open_.nameCount();
    const NameId id = open_.intern(name);
    if (open_.nameCount() == known) return id;
    nameBytesOfBatch_ += name.size();
    nameBytes_ += name.size();
    if (nameBytes_ > freeNameBytes + nameBytesPerEvent * events_)
        throw UserError("has more than {} MiB of names, which no real trace of its length has", freeNameBytes >> 20);
    return id;
}

void TraceBuilder::add(const Operation& operation, const Lane& lane, std::int64_t startNs, std::int64_t endNs,
                       std::uint32_t correlation) {
    if (isUntimed(startNs, endNs)) {
        ++untimed_[operation.kind];
        return;
    }
    if (startNs <= -reachNs || endNs >= reachNs || endNs < startNs || endNs - startNs > longestNs) return skip();
    if (++events_ > maxEvents) throw UserError("has more than {}", counted(maxEvents, "event"));
    open_.add(operation, lane, startNs + reachNs, endNs + reachNs, correlation);
    earliestNs_ = std::min(earliestNs_, startNs);
    kinds_ |= bitOf(operation.kind);
    if (open_.eventCount() >= eventsPerBatch || nameBytesOfBatch_ >= nameBytesPerBatch) closeBatch();
}

void TraceBuilder::closeBatch() {
    Batch batch = open_.take();
    launchesKernels_ = launchesKernels_ || launchesKernels(batch);
    const std::size_t earlierEvents = events_ - batch.events.size();
    trace_.batches.push_back(wire::stored(std::move(batch), earlierEvents));
    nameBytesOfBatch_ = 0;
}

Imported TraceBuilder::finish(std::int64_t zeroNs, Origin origin, const std::function<void(Lane&)>& amendLane) {
    Imported imported{.skipped = skipped_};
    if (!untimed_.empty()) {
        const bool onlyRanges = untimed_.size() == untimed_.count(EventKind::Range) +
                                                       untimed_.count(EventKind::Operator) +
                                                       untimed_.count(EventKind::Mark);
        if (events_ == 0 || (!hasCuda() && !onlyRanges))
            throw UserError("has no time recorded for any of its {}", describe(untimed_));
        imported.notices.push_back(fmt::format("Left out {} with no time recorded", describe(untimed_)));
    }
    if (events_ == 0 && skipped_ > 0) throw UserError("has no event that can be read");
    if (events_ == 0) return imported;
    if (open_.eventCount() > 0) closeBatch();
    if (!has(EventKind::Kernel) && !has(EventKind::Graph) && launchesKernels_)
        imported.notices.emplace_back("Kernels were launched, but the file has none of their times");

    // A file whose times are dates already has nothing added to them.
    if (zeroNs < 0 || zeroNs >= reachNs || isDate(earliestNs_)) zeroNs = 0;
    zeroNs = std::max({zeroNs, 1 - earliestNs_, std::int64_t{1}});
    imported.trace = std::exchange(trace_, {});
    for (StoredBatch& batch : imported.trace.batches)
        batch = settled(batch, zeroNs - reachNs, origin == Origin::Zero ? zeroNs : 0, amendLane);
    if (const std::int64_t firstNs = zeroNs + earliestNs_; isDate(firstNs))
        imported.startedAt = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time_t{firstNs / 1'000'000'000}));
    return imported;
}

void describeGpu(std::vector<ImportedGpu>& gpus, std::int64_t number, ImportedGpu gpu) {
    constexpr std::size_t longestName = 256;
    if (number < 0 || number >= maxDevices) return;
    gpu.name.resize(std::min(gpu.name.size(), longestName));
    gpus.resize(std::max(std::ssize(gpus), number + 1));
    gpus[number] = std::move(gpu);
}

ReadProgress earlierPart(const ReadProgress& progress, double part) {
    return [&progress, part](double share) { return !progress || progress(share * part); };
}

ReadProgress laterPart(const ReadProgress& progress, double done) {
    return [&progress, done](double share) { return !progress || progress(done + share * (1 - done)); };
}

}  // namespace warpglass::formats

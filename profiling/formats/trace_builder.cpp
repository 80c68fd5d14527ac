#include "profiling/formats/trace_builder.h"

#include <algorithm>
#include <ctime>
#include <memory>
#include <utility>

#include <fmt/chrono.h>

#include "profiling/table/units.h"
#include "support/user_error.h"

namespace warpglass {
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

}  // namespace

NameId TraceBuilder::intern(std::string_view name) {
    if (name.size() > mostNameBytes) throw UserError("has a name of more than {} MiB", mostNameBytes >> 20);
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
    if (startNs <= -reachNs || endNs >= reachNs || endNs < startNs || endNs - startNs > longestNs) return skip();
    if (++events_ > mostEvents) throw UserError("has more than {}", counted(mostEvents, "event"));
    open_.add(operation, lane, startNs + reachNs, endNs + reachNs, correlation);
    earliestNs_ = std::min(earliestNs_, startNs);
    kinds_ |= bitOf(operation.kind);
    if (open_.eventCount() < eventsPerBatch && nameBytesOfBatch_ < nameBytesPerBatch) return;
    batches_.push_back(open_.take());
    nameBytesOfBatch_ = 0;
}

Imported TraceBuilder::finish(std::int64_t zeroNs, Origin origin, const std::function<void(Lane&)>& amendLane) {
    Imported imported{.skipped = skipped_};
    if (events_ == 0) return imported;
    if (open_.eventCount() > 0) batches_.push_back(open_.take());

    // A file whose times are dates already has nothing added to them.
    if (zeroNs < 0 || zeroNs >= reachNs || isDate(earliestNs_)) zeroNs = 0;
    zeroNs = std::max({zeroNs, 1 - earliestNs_, std::int64_t{1}});
    for (Batch& batch : std::exchange(batches_, {})) {
        for (Event& event : batch.events) {
            event.startNs += zeroNs - reachNs;
            event.endNs += zeroNs - reachNs;
        }
        if (amendLane) std::ranges::for_each(batch.lanes, amendLane);
        if (origin == Origin::Zero) batch.originNs = zeroNs;
        imported.trace.batches.push_back(std::make_shared<Batch>(std::move(batch)));
    }
    if (const std::int64_t firstNs = zeroNs + earliestNs_; isDate(firstNs))
        imported.startedAt = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time_t{firstNs / 1'000'000'000}));
    return imported;
}

void describeGpu(std::vector<ImportedGpu>& gpus, std::int64_t number, ImportedGpu gpu) {
    constexpr std::size_t longestName = 256;
    if (number < 0 || number >= mostDevices) return;
    gpu.name.resize(std::min(gpu.name.size(), longestName));
    gpus.resize(std::max(std::ssize(gpus), number + 1));
    gpus[number] = std::move(gpu);
}

ReadProgress laterPart(const ReadProgress& progress, double done) {
    return [&progress, done](double share) { return !progress || progress(done + share * (1 - done)); };
}

}  // namespace warpglass

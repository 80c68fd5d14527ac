#include "profiling/wire/activity_coding.h"

#include "profiling/wire/columns.h"

// The columns of each list, in their stored order. A new one goes at the end.

namespace warpglass {

void eachField(Operation& o, auto&& visit) {
    visit(o.kind, o.name, o.inGraph, o.grid[0], o.grid[1], o.grid[2], o.block[0], o.block[1], o.block[2],
          o.registersPerThread, o.sharedBytes, o.localBytesPerThread, o.bytes, o.copyKind, o.source, o.destination,
          o.style, o.domainLength, o.staticSharedBytes, o.dynamicSharedBytes, o.context, o.greenContext, o.sizeUnknown);
}

void eachField(Lane& lane, auto&& visit) {
    visit(lane.process, lane.onGpu, lane.thread, lane.device, lane.stream);
}

void eachField(MemoryChange& change, auto&& visit) {
    visit(change.ns, change.process, change.device, change.kind, change.frees, change.address, change.bytes,
          change.correlation);
}

void eachField(GpuSample& sample, auto&& visit) {
    visit(sample.startNs, sample.endNs, sample.process, sample.device, sample.activePermille, sample.dramPermille,
          sample.dramBytes, sample.pcieInBytes, sample.pcieOutBytes);
}

void eachField(Pause& pause, auto&& visit) {
    visit(pause.startNs, pause.endNs, pause.process);
}

}  // namespace warpglass

namespace warpglass::wire {
namespace {

/// What holds for the whole batch.
struct Whole : Losses {
    std::int64_t originNs = 0;
};

void eachField(Whole& whole, auto&& visit) {
    visit(whole.dropped, whole.unfinished, whole.countUnknown, whole.skipped, whole.originNs);
}

/// An event, told by how it differs from the last one on its lane. Those are small numbers that repeat.
struct Step {
    LaneId lane;
    OperationId operation;
    std::uint64_t gapNs;  ///< from the last end, zigzag-coded
    std::uint64_t durationNs;
    std::uint32_t correlationStep;  ///< modulo 2^32
};

void eachField(Step& step, auto&& visit) {
    visit(step.lane, step.operation, step.gapNs, step.durationNs, step.correlationStep);
}

/// A process's facts. Its GPUs are in the next list.
struct Member {
    std::uint32_t process;
    bool hasRank;
    std::uint32_t rank;
    bool hasNode;
    std::uint32_t node;
    std::uint32_t rankCount;
};

void eachField(Member& member, auto&& visit) {
    visit(member.process, member.hasRank, member.rank, member.hasNode, member.node, member.rankCount);
}

struct MemberGpu {
    std::uint64_t member;
    std::uint32_t device;
    std::uint32_t multiprocessors;
};

void eachField(MemberGpu& gpu, auto&& visit) {
    visit(gpu.member, gpu.device, gpu.multiprocessors);
}

void putProcesses(std::string& out, const std::vector<ProcessFacts>& processes) {
    std::vector<Member> members;
    std::vector<MemberGpu> gpus;
    std::string names;
    for (const ProcessFacts& facts : processes) {
        for (const GpuFacts& gpu : facts.gpus) {
            gpus.push_back({members.size(), gpu.device, gpu.multiprocessors});
            put(names, gpu.name);
        }
        members.push_back({facts.process, facts.rank.has_value(), facts.rank.value_or(0), facts.node.has_value(),
                           facts.node.value_or(0), facts.rankCount});
    }
    putList<Member>(out, members);
    putList<MemberGpu>(out, gpus);
    out += names;
}

std::vector<ProcessFacts> readProcesses(Reader& reader) {
    std::vector<ProcessFacts> processes;
    reader.forEach<Member>(reader.count(), [&](const Member& member) {
        processes.push_back({member.process, member.hasRank ? std::optional(member.rank) : std::nullopt,
                             member.hasNode ? std::optional(member.node) : std::nullopt, member.rankCount});
    });
    for (const MemberGpu& gpu : reader.list<MemberGpu>()) {
        require(gpu.member < processes.size());
        processes[gpu.member].gpus.push_back({gpu.device, std::string(reader.bytes()), gpu.multiprocessors});
    }
    return processes;
}

void putReadings(std::string& out, Readings readings) {
    // A sample is stored as the gap since the one before and its length, which repeat.
    std::int64_t lastEndNs = 0;
    for (GpuSample& sample : readings.samples) {
        const std::int64_t gapNs = sample.startNs - std::exchange(lastEndNs, sample.endNs);
        sample.endNs -= std::exchange(sample.startNs, static_cast<std::int64_t>(zigzag(gapNs)));
    }
    putList<MemoryChange>(out, readings.memory);
    putList<GpuSample>(out, readings.samples);
    putList<Pause>(out, readings.pauses);
}

Readings readReadings(Reader& reader) {
    constexpr std::uint64_t maxBytes = std::uint64_t{1} << 44;  // so that no sum of them overflows
    Readings readings{reader.list<MemoryChange>(), reader.list<GpuSample>(), reader.list<Pause>()};
    for (const MemoryChange& change : readings.memory) require(change.ns >= 0 && change.bytes < maxBytes);
    std::uint64_t lastEndNs = 0;
    for (GpuSample& sample : readings.samples) {
        const std::uint64_t startNs = lastEndNs + unzigzag(sample.startNs);
        lastEndNs = startNs + sample.endNs;
        sample.startNs = static_cast<std::int64_t>(startNs);
        sample.endNs = static_cast<std::int64_t>(lastEndNs);
        require(sample.startNs >= 0 && sample.endNs > sample.startNs);
    }
    for (const Pause& pause : readings.pauses) require(pause.startNs >= 0 && pause.endNs >= pause.startNs);
    return readings;
}

}  // namespace

std::string encodeBatch(const Batch& batch) {
    std::vector<Step> steps;
    steps.reserve(batch.events.size());
    std::vector<Event> lastOnLane(batch.lanes.size());
    for (const Event& event : batch.events) {
        const Event last = std::exchange(lastOnLane[static_cast<std::size_t>(event.lane)], event);
        steps.push_back({event.lane, event.operation, zigzag(event.startNs - last.endNs),
                         static_cast<std::uint64_t>(event.durationNs()), event.correlation - last.correlation});
    }

    std::string out;
    put(out, batch.names.size());
    for (const std::string& name : batch.names) put(out, name);
    putList<Operation>(out, batch.operations);
    putList<Lane>(out, batch.lanes);
    putList<Step>(out, steps);
    const Whole whole{batch.losses, batch.originNs};
    putList<Whole>(out, {&whole, 1});
    if (!batch.processes.empty() || !batch.readings.empty()) putProcesses(out, batch.processes);
    if (!batch.readings.empty()) putReadings(out, batch.readings);
    return out;
}

Batch decodeBatch(std::string_view bytes) {
    Reader reader(bytes);
    Batch batch;
    for (std::size_t left = reader.count(); left > 0; --left) batch.names.emplace_back(reader.bytes());
    batch.operations = reader.list<Operation>();
    for (const Operation& operation : batch.operations) {
        require(static_cast<std::size_t>(operation.name) < batch.names.size());
        require(operation.domainLength == 0 || operation.domainLength < batch[operation.name].size());
    }
    batch.lanes = reader.list<Lane>();

    const std::size_t eventCount = reader.count();
    batch.events.reserve(eventCount);
    std::vector<Event> lastOnLane(batch.lanes.size());
    reader.forEach<Step>(eventCount, [&](const Step& step) {
        require(static_cast<std::size_t>(step.lane) < batch.lanes.size());
        require(static_cast<std::size_t>(step.operation) < batch.operations.size());
        Event& event = lastOnLane[static_cast<std::size_t>(step.lane)];
        const std::uint64_t startNs = static_cast<std::uint64_t>(event.endNs) + unzigzag(step.gapNs);
        const Event next{static_cast<std::int64_t>(startNs), static_cast<std::int64_t>(startNs + step.durationNs),
                         step.operation, step.lane, event.correlation + step.correlationStep};
        require(next.startNs >= 0 && next.endNs >= next.startNs);
        event = next;
        if (batch[step.operation].kind <= EventKind::Mark) batch.events.push_back(next);
    });
    for (const Whole& whole : reader.list<Whole>()) {
        batch.losses += whole;
        batch.originNs = whole.originNs;
    }
    require(batch.originNs >= 0);
    if (!reader.atEnd()) batch.processes = readProcesses(reader);
    if (!reader.atEnd()) batch.readings = readReadings(reader);
    return batch;
}

}  // namespace warpglass::wire

#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "profiling/trace/readings.h"

// What happened in a program, as it is stored. The numbers of these enumerations are part of the recording's format.

namespace warpglass {

enum class EventKind : std::uint8_t {
    ApiCall,
    Kernel,
    Copy,
    Memset,
    Range,
    Graph,     ///< a CUDA graph that nsys traced whole, with nothing known of its kernels
    Operator,  ///< of PyTorch, on the host
    Mark,      ///< an NVTX mark, which has no length
};
inline constexpr std::size_t eventKindCount = static_cast<std::size_t>(EventKind::Mark) + 1;

inline bool isGpuWork(EventKind kind) {
    return kind == EventKind::Kernel || kind == EventKind::Graph || kind == EventKind::Copy ||
           kind == EventKind::Memset;
}

/// Numbered as CUPTI and nsys number them.
enum class CopyKind : std::uint8_t {
    Unknown,
    HostToDevice,
    DeviceToHost,
    HostToArray,
    ArrayToHost,
    ArrayToArray,
    ArrayToDevice,
    DeviceToArray,
    DeviceToDevice,
    HostToHost,
    PeerToPeer,
    UnifiedHostToDevice,
    UnifiedDeviceToHost,
    UnifiedDeviceToDevice,
};

/// Ranges that are pushed and popped nest on their thread. The others may overlap, and end on another thread.
enum class RangeStyle : std::uint8_t { PushPop, StartEnd };

/// Indices into a batch's lists.
enum class NameId : std::uint32_t {};
enum class OperationId : std::uint32_t {};
enum class LaneId : std::uint32_t {};

/// What an event does. Programs repeat themselves, so many events share one operation.
struct Operation {
    EventKind kind = EventKind::ApiCall;
    NameId name{};
    bool inGraph = false;

    // Kernels. The grid and the block are zeros where a trace does not give them.
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
    std::uint32_t registersPerThread = 0;
    std::uint32_t sharedBytes = 0;
    std::uint32_t localBytesPerThread = 0;

    // Copies and memsets
    std::uint64_t bytes = 0;
    CopyKind copyKind = CopyKind::Unknown;
    MemoryKind source = MemoryKind::Unknown;
    MemoryKind destination = MemoryKind::Unknown;

    // Ranges and marks. One in a named NVTX domain is called "domain:text".
    RangeStyle style = RangeStyle::PushPop;
    std::uint32_t domainLength = 0;  ///< of "domain" in that name

    // The remaining fields are missing from some traces.
    std::uint32_t staticSharedBytes = 0;  ///< these two are known if they add up to sharedBytes
    std::uint32_t dynamicSharedBytes = 0;
    std::uint32_t context = 0;
    std::uint32_t greenContext = 0;
    bool sizeUnknown = false;  ///< of a copy or a memset

    bool movesMemory() const { return kind == EventKind::Copy || kind == EventKind::Memset; }
    auto operator<=>(const Operation&) const = default;
};

/// Where an event happens: on a thread of the host, or on a stream of a GPU.
struct Lane {
    std::uint32_t process = 0;
    bool onGpu = false;
    std::uint32_t thread = 0;
    std::uint32_t device = 0;
    std::uint32_t stream = 0;

    auto operator<=>(const Lane&) const = default;
};

/// One API call, kernel, copy, memset or range.
struct Event {
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
    OperationId operation{};
    LaneId lane{};
    std::uint32_t correlation = 0;  ///< joins a call to the GPU work that it launched, within one process

    std::int64_t durationNs() const { return endNs - startNs; }
    bool operator==(const Event&) const = default;
};
static_assert(sizeof(Event) == 32);

/// Records that are not among the events.
struct Losses {
    std::uint64_t dropped = 0;     ///< CUPTI had no room for them
    std::uint64_t unfinished = 0;  ///< delivered without times
    bool countUnknown = false;     ///< CUPTI could not say how many it dropped
    std::uint64_t skipped = 0;     ///< could not be read from another tool's file

    std::uint64_t total() const { return dropped + unfinished + skipped; }
    bool operator==(const Losses&) const = default;

    Losses& operator+=(const Losses& more) {
        dropped += more.dropped;
        unfinished += more.unfinished;
        countUnknown |= more.countUnknown;
        skipped += more.skipped;
        return *this;
    }
};

struct GpuFacts {
    std::uint32_t device = 0;
    std::string name;
    std::uint32_t multiprocessors = 0;

    bool operator==(const GpuFacts&) const = default;
};

/// A process's place in a job.
struct ProcessFacts {
    std::uint32_t process = 0;
    std::optional<std::uint32_t> rank;
    std::optional<std::uint32_t> node;
    std::uint32_t rankCount = 0;
    std::vector<GpuFacts> gpus;

    bool operator==(const ProcessFacts&) const = default;
};

/// Events that arrived together, in no particular order, with all that they refer to.
struct Batch {
    std::vector<std::string> names;
    std::vector<Operation> operations;
    std::vector<Lane> lanes;
    std::vector<Event> events;
    Losses losses;
    std::int64_t originNs = 0;  ///< the time that its file counted from, or 0 to count from the first event
    std::vector<ProcessFacts> processes;
    Readings readings;

    const std::string& operator[](NameId id) const { return names[static_cast<std::size_t>(id)]; }
    const Operation& operator[](OperationId id) const { return operations[static_cast<std::size_t>(id)]; }
    const Lane& operator[](LaneId id) const { return lanes[static_cast<std::size_t>(id)]; }
    bool operator==(const Batch&) const = default;
};

/// What is known of a batch without unpacking it.
struct BatchSummary {
    std::int64_t startNs = 0;  ///< the earliest start and the latest end; both are 0 if there is no event
    std::int64_t endNs = 0;
    std::size_t eventCount = 0;
    std::vector<Lane> lanes;  ///< only those that have an event
    Losses losses;
    std::int64_t originNs = 0;
    std::vector<ProcessFacts> processes;
    std::array<std::size_t, eventKindCount> eventsOfKind{};
    bool hasMemory = false;
    bool hasSamples = false;
    std::vector<Pause> pauses;

    std::size_t countOf(EventKind kind) const { return eventsOfKind[static_cast<std::size_t>(kind)]; }
    bool has(EventKind kind) const { return countOf(kind) > 0; }
    bool operator==(const BatchSummary&) const = default;
};

BatchSummary summaryOf(const Batch& batch);

/// Once it is set, nobody wants the result of the work that it was given to.
using StopFlag = std::shared_ptr<const std::atomic<bool>>;

struct WorkStopped : std::exception {
    const char* what() const noexcept override { return "The work was stopped"; }
};

/// A cheap handle of a batch that never changes. The batch is resident, or else packed, and unpacked when it is read.
class StoredBatch {
public:
    using Unpack = std::function<Batch()>;

    // NOLINTBEGIN(google-explicit-constructor): a batch in memory is a handle of itself
    StoredBatch(std::shared_ptr<const Batch> batch);
    StoredBatch(std::shared_ptr<Batch> batch) : StoredBatch(std::shared_ptr<const Batch>(std::move(batch))) {}
    // NOLINTEND(google-explicit-constructor)

    /// A resident batch that can be packed at no cost. `unpack` makes it again, on any thread, from `frame`.
    StoredBatch(std::shared_ptr<const Batch> batch, Unpack unpack, std::shared_ptr<const std::string> frame = {});

    /// Thread-safe, and free if the batch is resident or anyone still holds it. Keep the pointer in a variable:
    /// `for (auto& event : stored.load()->events)` dangles. Throws WorkStopped, if stoppedBy() made this handle.
    std::shared_ptr<const Batch> load() const;
    const BatchSummary& summary() const;

    bool isPacked() const;

    /// Returns a handle that does not keep the batch resident, or none if nothing could unpack it again.
    std::optional<StoredBatch> packed() const;

    /// The frame of a recording that holds exactly this batch, or null.
    const std::string* frame() const;

    /// Returns the batch as `change` leaves it, packed if this one is. `change` must own all that it reads, since it
    /// runs at every unpacking. A caller that knows the resulting summary spares a packed batch being read for it.
    StoredBatch changed(std::function<void(Batch&)> change, std::optional<BatchSummary> summary = {}) const;

    /// Returns an equal handle whose load() throws once the flag is set.
    StoredBatch stoppedBy(StopFlag flag) const;

    /// Whether one is a copy of the other.
    bool operator==(const StoredBatch& other) const { return state_ == other.state_; }

private:
    struct State;

    std::shared_ptr<State> state_;
    StopFlag stop_;
};

/// A batch never changes once it is here, so a copy of a trace is a cheap snapshot that any thread may read.
struct Trace {
    std::vector<StoredBatch> batches;

    /// The batches, each loaded only while a loop is at it.
    auto loaded() const& { return std::views::transform(batches, &StoredBatch::load); }
    void loaded() && = delete;

    std::size_t eventCount() const;
    std::size_t countOf(EventKind kind) const;
    Losses losses() const;

    /// Returns one process's pauses, in order.
    std::vector<Pause> pausesOf(std::uint32_t process) const;

    /// The earliest start and the latest end. Both are 0 if there is no event.
    std::int64_t startNs() const;
    std::int64_t endNs() const;

    /// Returns the same trace, whose reading throws WorkStopped once the flag is set.
    Trace stoppedBy(const StopFlag& flag) const;
};

}  // namespace warpglass

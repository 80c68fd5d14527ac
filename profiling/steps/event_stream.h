#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "profiling/steps/call_role.h"
#include "profiling/steps/names.h"
#include "profiling/steps/span.h"
#include "profiling/trace/trace.h"

namespace warpglass::steps {

/// What a piece of GPU work is.
enum class WorkKind : std::uint8_t {
    None,  ///< the event is on the host
    Compute,
    Communication,
    Migration,     ///< of unified memory, and too small to be a prefetch
    PageableCopy,  ///< this and the next two cross the bus
    SmallCopy,
    PinnedCopy,
    OtherCopy,  ///< also a memset
};

inline constexpr std::size_t workKindCount = static_cast<std::size_t>(WorkKind::OtherCopy) + 1;

/// An event with all that is needed of its operation and lane, so that it outlives its batch.
struct StreamEvent : Span {
    std::uint64_t size = 0;  ///< a copy's bytes, or a kernel's blocks; 0 if unknown
    NameIndex name{};        ///< of a range or an operator, its groupedName()
    std::uint32_t correlation = 0;
    std::uint32_t place = 0;                  ///< the thread on the host, or else the device
    std::optional<std::uint32_t> stepNumber;  ///< N, of a range "ProfilerStep#N"
    EventKind kind = EventKind::ApiCall;
    CallRole role = CallRole::Other;
    WorkKind work = WorkKind::None;
    bool toHost = false;

    bool onGpu() const { return work != WorkKind::None; }
    bool isRange() const { return kind == EventKind::Range || kind == EventKind::Operator; }
};

/// One process of a trace. Both references must outlive it.
struct ProcessTrace {
    const Trace& trace;
    std::uint32_t process;
    Names& names;

    /// Whether any batch with events of this process has this kind of event.
    bool mayHave(EventKind kind) const;
};

/// Reads one process's events in order of start, a parent before its children. It holds only the batches that overlap
/// the current time, so its memory does not grow with the trace.
class EventStream {
public:
    /// GPU work comes this much later than its start. So it follows its launch even where the two clocks disagree.
    static constexpr std::int64_t gpuDelayNs = millisecond;

    /// Without `wanted`, it reads all kinds of events but marks.
    explicit EventStream(const ProcessTrace& source, std::function<bool(EventKind)> wanted = {});

    /// Returns null at the end. The event is valid until the next call.
    const StreamEvent* next();

private:
    struct OpenBatch {
        std::vector<StreamEvent> events;
        std::size_t position = 0;
        std::size_t number = 0;
    };

    static bool isLater(const OpenBatch& one, const OpenBatch& other);
    void open(std::size_t number);

    ProcessTrace source_;
    std::function<bool(EventKind)> wanted_;
    std::vector<std::size_t> unopened_;  ///< batch numbers, with the earliest start last
    std::vector<OpenBatch> open_;        ///< a heap
    StreamEvent current_;
};

}  // namespace warpglass::steps

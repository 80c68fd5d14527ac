#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "profiling/inject/capture.h"
#include "profiling/trace/trace.h"

namespace warpglass::inject {

/// A process's NVTX ranges and marks. Any thread may call these.
///
/// CUPTI could record them, but then it would have to be loaded at the first range, perhaps before a fork, and its
/// records do not tell push/pop ranges from start/end ranges.
class Ranges {
public:
    /// The domain's name, as an interned string that is never freed. Null for the default domain.
    using Domain = const std::string*;

    /// A range is kept only if it lies within one recorded part of the run.
    explicit Ranges(Capture& capture) : capture_(capture) {}

    /// Both return the range's depth on this thread and in this domain, from 0. Popping too often returns -1.
    int push(Domain domain, std::string_view text);
    int pop(Domain domain);

    /// Returns the range's id, never 0. A range lies on the lane of the thread that started it.
    std::uint64_t start(Domain domain, std::string_view text);
    void end(std::uint64_t id);

    void mark(Domain domain, std::string_view text);

    struct Taken {
        Batch ended;  ///< since the previous call
        Batch open;   ///< as if they ended now; they stay open
    };
    Taken take();

private:
    struct Range {
        std::string name;
        std::uint32_t domainLength;
        RangeStyle style;
        std::uint32_t thread;
        std::int64_t startNs = 0;
        std::uint64_t part = 0;  ///< of the capture, when it began
        std::int64_t endNs = 0;
        EventKind kind = EventKind::Range;

        std::size_t textLength() const { return name.size() - (domainLength > 0 ? domainLength + 1 : 0); }
    };

    Range begin(Domain domain, std::string_view text, RangeStyle style, EventKind kind = EventKind::Range);
    static Batch toBatch(const std::vector<Range>& ranges);
    void finish(Range& range, std::int64_t endNs);

    Capture& capture_;
    std::mutex lock_;
    std::map<std::pair<std::uint32_t, Domain>, std::vector<Range>> stacks_;  ///< by thread and domain
    std::map<std::uint64_t, Range> started_;
    std::uint64_t lastId_ = 0;
    std::vector<Range> ended_;
};

}  // namespace warpglass::inject

#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "profiling/reports/findings/call_role.h"
#include "profiling/reports/findings/correlations.h"
#include "profiling/reports/findings/spans.h"
#include "profiling/trace/trace.h"

namespace warpglass::rules {

/// An operation with what its batch knows of it.
struct Action {
    const Operation* operation = nullptr;
    std::string_view name;

    // Calls
    CallRole role = CallRole::Other;
    std::uint32_t function = 0;  ///< the same in every batch
};

/// An event that needs no batch to be read.
struct Step : Span {
    const Action* action = nullptr;
    std::uint32_t correlation = 0;
    std::uint32_t device = 0;

    const Operation& operation() const { return *action->operation; }
    bool isKernel() const { return operation().kind == EventKind::Kernel; }
};

/// The calls of one API function.
struct Usage {
    Step first;
    std::size_t count = 0;
    double totalNs = 0;
};

/// What one process did, on all its threads and devices.
struct Process {
    std::vector<Step> work;            ///< kernels, copies and memsets, by start
    std::vector<const Step*> copies;   ///< the copies among them
    std::vector<Step> calls;           ///< by start; without the quick ones whose role is Launch or Other
    std::vector<Correlated> launches;  ///< by correlation
    std::vector<Usage> usages;         ///< by Action::function
    Span working;                      ///< from the first GPU work to the last
    bool hasHoles = false;             ///< the trace has lost records
};

/// A trace sorted by process and time. It points into the trace, which must outlive it.
class Digest {
public:
    explicit Digest(const Trace& trace);
    Digest(const Digest&) = delete;
    Digest& operator=(const Digest&) = delete;

    const std::map<std::uint32_t, Process>& processes() const { return processes_; }

private:
    void reserve(const Trace& trace);
    const std::vector<Action>& describe(const Batch& batch);
    void add(const Batch& batch);

    std::map<std::uint32_t, Process> processes_;
    std::deque<std::vector<Action>> actions_;
    std::map<std::string, std::uint32_t> functions_;
};

/// Walks once through steps that are sorted by start, to tell how much of a span none of them covers.
/// Ask in order of start. No moment is counted twice, so the overlapping calls of several threads add up truly.
class Uncovered {
public:
    enum class By : std::uint8_t { Anything, Kernels };

    explicit Uncovered(std::span<const Step> steps, By by = By::Anything) : ahead_(steps), by_(by) {}

    std::int64_t within(const Span& span);

private:
    std::span<const Step> ahead_;
    By by_;
    std::int64_t settledNs_ = 0;  ///< all before it is covered, or has been asked about
};

}  // namespace warpglass::rules

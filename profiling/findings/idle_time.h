#pragma once

#include <optional>
#include <set>

#include "profiling/findings/host_history.h"

namespace warpglass::findings {

/// Gives each moment in which a GPU is idle to one cause, by what the host did before it launched the next work.
class IdleTime {
public:
    struct Setting {
        std::optional<std::int64_t> stepsStartNs;  ///< the host's work before this is its set-up
        std::size_t setUpKernels = 0;              ///< with no steps, that before this many kernels have run
        bool hasHoles = false;                     ///< records were lost, and look just like idle time
        std::vector<Pause> pauses;
    };

    IdleTime(Ledger& ledger, HostHistory& host, Setting setting)
        : ledger_(ledger), host_(host), setting_(std::move(setting)) {}

    /// Takes all of the GPU's work in order of start, each with the idle time before it.
    void add(const Span& idle, const StreamEvent& work);

    /// Takes the idle time after the last work. The host's work until `stepsEndNs` belongs to the last step.
    void finish(const Span& idle, std::int64_t stepsEndNs);

private:
    /// How far ahead of the GPU the host would be, had it not waited.
    struct Lead {
        std::int64_t ns = 0;
        Cause cause = Cause::BlockingCalls;
        Place place;
        bool readsResult = false;  ///< then the host's work after the wait may need that result
        std::size_t launchesSince = 0;
    };

    /// A stretch of idle time, and what ends it.
    struct Gap : Span {
        const StreamEvent* work = nullptr;
        const Launch* launch = nullptr;
        bool isFirstRun = false;  ///< of this kernel, whose code may have to be loaded
    };

    bool followsPause(std::int64_t launchNs);
    void explain(const Gap& gap);
    void noteEnded(const HostEvent& call, const Gap& gap);
    const HostEvent* startUpCall(const Gap& gap);
    bool chargeCall(const Span& moment, const Gap& gap);
    void chargeHost(Span moment, const Gap& gap);
    void chargeQueue(const Span& moment, const Gap& gap);
    bool inSetUp(const Span& moment) const;

    Ledger& ledger_;
    HostHistory& host_;
    Setting setting_;
    Lead lead_;
    std::optional<StreamEvent> previous_;
    std::uint32_t previousThread_ = 0;
    std::set<NameIndex> kernelNames_;
    std::size_t kernels_ = 0;
    std::size_t pausesPassed_ = 0;
    bool copiedBack_ = false;  ///< since the last kernel
    bool freed_ = false;       ///< since the last allocation round
    bool worked_ = false;      ///< likewise
    std::optional<std::int64_t> contextCallNs_;
    std::optional<HostEvent> lastLoad_;
};

}  // namespace warpglass::findings

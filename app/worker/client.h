#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/recording/recorder.h"
#include "app/worker/greeting.h"
#include "app/worker/link.h"
#include "app/worker/target.h"

namespace warpglass {

/// The side of the window and the command line. It starts a worker when it needs one, keeps it between runs, and
/// replaces one that dies or hangs. All calls must come from one thread, which must outlive it.
class WorkerClient {
public:
    /// Called after every message, and at least every few hundredths of a second. False asks to stop, which also
    /// cancels a wait in a queue.
    using Watcher = std::function<bool(const Progress&)>;

    /// Starts nothing yet. Both ends give up a link that has been silent for `linkPatienceSeconds`.
    explicit WorkerClient(Target target = {}, double linkPatienceSeconds = usualPatienceSeconds)
        : target_(std::move(target)), linkPatienceSeconds_(linkPatienceSeconds) {}
    WorkerClient(const WorkerClient&) = delete;
    WorkerClient& operator=(const WorkerClient&) = delete;
    ~WorkerClient();

    const Target& target() const { return target_; }

    /// Throws UserError.
    Machine describe(const Describe& question, const Watcher& watch);

    /// The recording always gets an Ending, whatever happens to the worker.
    void run(const Request& request, Recorder& recorder, const Watcher& watch);

    using OutputTaker = std::function<void(const ProgramOutput&)>;

    /// Runs a program with empty input, and records its activity. A stop ends the program, and keeps what had arrived.
    /// The recording always gets an Ending: Finished if the program ended by itself, with whatever status.
    void profile(const ProfileRequest& request, Recorder& recorder, const Watcher& watch, const OutputTaker& onOutput);

private:
    using Taker = std::function<bool(Received&)>;

    void record(const Message& order, Recorder& recorder, const Watcher& watch, const OutputTaker& onOutput);
    Ending converse(const Message& order, const Watcher& watch, const Taker& take);
    Ending follow(const Message& order, const Watcher& watch, const Taker& take);
    bool start(const Watcher& watch);
    double patienceSeconds(const Message& order) const;
    bool launched() const { return !target_.isThisMachine(); }
    bool workerIsOlder() const { return revision_ < workerRevision; }

    Target target_;
    double linkPatienceSeconds_;
    std::unique_ptr<Link> worker_;
    int revision_ = workerRevision;
    bool answered_ = false;  ///< whether the worker has said anything since the latest order
    bool stopSent_ = false;
    bool finishedCleanly_ = false;
};

}  // namespace warpglass

#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/client/target.h"
#include "app/protocol/child_link.h"
#include "app/protocol/protocol_version.h"
#include "app/recording/recorder.h"

namespace warpglass::client {

/// The client's end of the connection to a worker. It starts a worker when it needs one, keeps it between runs, and
/// replaces one that dies or hangs. All calls must come from one thread, which must outlive it.
class WorkerClient {
public:
    /// Called after every message, and at least every few hundredths of a second. False asks to stop, which also
    /// cancels a wait in a queue.
    using Watcher = std::function<bool(const Progress&)>;

    /// Starts no worker yet. Both ends close a link that has been silent for `linkTimeoutSeconds`.
    explicit WorkerClient(Target target = {}, double linkTimeoutSeconds = protocol::usualTimeoutSeconds)
        : target_(std::move(target)), linkTimeoutSeconds_(linkTimeoutSeconds) {}
    WorkerClient(const WorkerClient&) = delete;
    WorkerClient& operator=(const WorkerClient&) = delete;
    ~WorkerClient();

    const Target& target() const { return target_; }

    /// Throws UserError.
    Machine describe(const Describe& question, const Watcher& watch);

    /// The recording always gets a RunEnd, whatever happens to the worker.
    void run(const Request& request, Recorder& recorder, const Watcher& watch);

    using OutputTaker = std::function<void(const ProgramOutput&)>;

    /// Runs a program with empty input, and records its activity. A stop ends the program, and keeps what had arrived.
    /// The recording always gets a RunEnd: Finished if the program ended by itself, with whatever status.
    void profile(const ProfileRequest& request, Recorder& recorder, const Watcher& watch, const OutputTaker& onOutput);

    /// Pauses or resumes the recording of the program that is being profiled. Call it from the watcher.
    void setPaused(bool paused);

private:
    using Taker = std::function<bool(protocol::Received&)>;

    void record(const Message& order, Recorder& recorder, const Watcher& watch, const OutputTaker& onOutput);
    RunEnd converse(const Message& order, const Watcher& watch, const Taker& take);
    RunEnd follow(const Message& order, const Watcher& watch, const Taker& take);
    bool start(const Watcher& watch);
    double timeoutSeconds(const Message& order) const;
    bool launched() const { return !target_.isThisMachine(); }

    Target target_;
    double linkTimeoutSeconds_;
    std::unique_ptr<protocol::ChildLink> worker_;
    bool answered_ = false;  ///< whether the worker has sent anything since the latest request
    bool stopSent_ = false;
    bool finishedCleanly_ = false;
};

}  // namespace warpglass::client

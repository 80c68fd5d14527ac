#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/recording/recorder.h"
#include "app/worker/link.h"

namespace warpglass {

/// The side of the window and the command line. It starts a worker when it needs one, keeps it between runs, and
/// replaces one that dies or hangs. All calls must come from one thread, which must outlive it.
class WorkerClient {
public:
    /// Called after every message, and at least every few hundredths of a second. False asks to stop.
    using Watcher = std::function<bool(const Progress&)>;

    /// A launcher, such as "ssh lab", is put before the worker's name. Without one the worker runs here.
    explicit WorkerClient(std::string launcher = {}) : launcher_(std::move(launcher)) {}
    WorkerClient(const WorkerClient&) = delete;
    WorkerClient& operator=(const WorkerClient&) = delete;
    ~WorkerClient();

    /// Throws UserError.
    Machine describe(const Describe& question, const Watcher& watch);

    /// The recording always gets an Ending, whatever happens to the worker.
    void run(const Request& request, Recorder& recorder, const Watcher& watch);

    using OutputTaker = std::function<void(const ProgramOutput&)>;

    /// Runs a program with empty input, and records its activity. A stop ends the program, and keeps what had arrived.
    /// The recording always gets an Ending: Finished if the program ended by itself, with whatever status.
    void profile(const ProfileRequest& request, Recorder& recorder, const Watcher& watch, const OutputTaker& onOutput);

private:
    void record(const Message& order, double patienceSeconds, Recorder& recorder, const Watcher& watch,
                const OutputTaker& onOutput);
    Ending converse(const Message& order, double patienceSeconds, const Watcher& watch,
                    const std::function<bool(Received&)>& take);
    void start();

    std::string launcher_;
    std::unique_ptr<Link> worker_;
    bool launching_ = false;  ///< a launcher may wait in a queue, so its silence is no hang
    bool finishedCleanly_ = false;
};

}  // namespace warpglass

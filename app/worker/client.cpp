#include "app/worker/client.h"

#include <algorithm>
#include <cmath>

#include "support/clock.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

/// A worker speaks ten times a second, except while it waits for a runner to leave.
constexpr double workerPatienceSeconds = 30;

/// After this, a worker that has not obeyed Stop is killed. Somebody's program gets longer, to tidy up.
std::int64_t stopGraceNs(const Message& order) {
    return std::holds_alternative<ProfileRequest>(order) ? 3'000'000'000 : 500'000'000;
}

}  // namespace

WorkerClient::~WorkerClient() {
    if (worker_ && finishedCleanly_) worker_->close();
}

void WorkerClient::start() {
    std::vector<std::string> command{programFolder() / "warpglass-worker"};
    if (!launcher_.empty()) {
        command = splitWords(launcher_);
        command.emplace_back("warpglass-worker");
    }
    command.emplace_back("serve");
    worker_ = std::make_unique<Link>("The worker", command);
    launching_ = !launcher_.empty();
}

/// Sends the order, and passes the answers to `take` until that returns false or an Ending comes.
Ending WorkerClient::converse(const Message& order, double patienceSeconds, const Watcher& watch,
                              const std::function<bool(Received&)>& take) {
    Progress progress{.stage = "starting"};
    std::optional<std::int64_t> stopSentNs;
    bool mayHaveDiedIdle = worker_ != nullptr;
    finishedCleanly_ = false;
    try {
        if (!worker_) start();
        worker_->send(order);
        while (!stopSentNs || nowNs() - *stopSentNs < stopGraceNs(order)) {
            if (std::optional<Received> received = worker_->receive(launching_ ? HUGE_VAL : patienceSeconds)) {
                launching_ = false;
                mayHaveDiedIdle = false;
                if (const auto* ending = std::get_if<Ending>(&received->message)) {
                    finishedCleanly_ = ending->outcome == Outcome::Finished;
                    return *ending;
                }
                if (const auto* latest = std::get_if<Progress>(&received->message)) {
                    progress = *latest;
                } else if (!take(*received)) {
                    return {Outcome::Finished};
                }
            }
            if (!watch(progress) && !stopSentNs) {
                worker_->send(Stop());
                stopSentNs = nowNs();
            }
        }
    } catch (const std::runtime_error& error) {
        worker_.reset();
        if (!stopSentNs)
            return mayHaveDiedIdle ? converse(order, patienceSeconds, watch, take)
                                   : Ending{Outcome::Failed, error.what()};
    }
    worker_.reset();
    return {Outcome::Stopped};
}

Machine WorkerClient::describe(const Describe& question, const Watcher& watch) {
    std::optional<Machine> machine;
    const Ending ending = converse(question, workerPatienceSeconds, watch, [&](Received& received) {
        if (auto* answer = std::get_if<Machine>(&received.message)) machine = std::move(*answer);
        return !machine;
    });
    if (!machine) throw UserError("{}", ending.outcome == Outcome::Stopped ? "Stopped" : ending.reason);
    return *machine;
}

void WorkerClient::run(const Request& request, Recorder& recorder, const Watcher& watch) {
    const double patienceSeconds = std::clamp(request.options.patienceSeconds(), 1.0, workerPatienceSeconds);
    record(request, patienceSeconds, recorder, watch, [](const ProgramOutput&) {});
}

void WorkerClient::profile(const ProfileRequest& request, Recorder& recorder, const Watcher& watch,
                           const OutputTaker& onOutput) {
    record(request, workerPatienceSeconds, recorder, watch, onOutput);
}

void WorkerClient::record(const Message& order, double patienceSeconds, Recorder& recorder, const Watcher& watch,
                          const OutputTaker& onOutput) {
    const Ending ending = converse(order, patienceSeconds, watch, [&](Received& received) {
        if (const auto* output = std::get_if<ProgramOutput>(&received.message)) onOutput(*output);
        try {
            recorder.add(std::move(received.message), received.frame);
        } catch (const UserError& error) {
            throw LinkLost(fmt::format("The worker's output {}", error.what()));
        }
        return true;
    });
    recorder.add(ending, encode(ending));
}

}  // namespace warpglass

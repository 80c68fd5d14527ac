#include "app/client/worker_client.h"

#include <algorithm>

#include "app/client/launcher.h"
#include "support/clock.h"
#include "support/user_error.h"

namespace warpglass::client {
namespace {

constexpr const char* otherVersionReason =
    "The worker there is of another version of Warpglass. Put this version's source there, and run "
    "scripts/build-worker";

/// After this, a worker that has not obeyed Stop is killed. Somebody's program gets longer, to tidy up. So does a
/// worker behind a network, whose loss would cost its allocation.
std::int64_t stopGraceNs(const Message& order, bool launched) {
    return launched ? 5'000'000'000 : std::holds_alternative<ProfileRequest>(order) ? 3'000'000'000 : 500'000'000;
}

std::string silenceText(double seconds) {
    constexpr double noticeableSeconds = 3;
    return seconds < noticeableSeconds ? "" : "The link is silent";
}

}  // namespace

WorkerClient::~WorkerClient() {
    if (worker_ && finishedCleanly_) worker_->close(std::chrono::seconds(launched() ? 2 : 10));
}

/// False if the watcher asked to stop first.
bool WorkerClient::start(const Watcher& watch) {
    if (!launched()) {
        worker_ = std::make_unique<protocol::ChildLink>(
            "The worker", std::vector<std::string>{programFolder() / "warpglass-worker", "serve"});
        return true;
    }
    Progress progress{.stage = "connecting"};
    if (!watch(progress)) return false;
    for (Launcher launcher(target_); !(worker_ = launcher.advance());) {
        if (std::string words = launcher.waitingMessage(); !words.empty()) progress.waiting = std::move(words);
        if (!watch(progress)) return false;
    }
    worker_->send(Greeting{protocol::protocolVersion, linkTimeoutSeconds_});
    worker_->keepAlive(linkTimeoutSeconds_ / 10);
    return true;
}

double WorkerClient::timeoutSeconds(const Message& order) const {
    const auto* const request = std::get_if<Request>(&order);
    if (launched()) return linkTimeoutSeconds_;
    return request != nullptr
               ? std::clamp(request->options.effectiveTimeoutSeconds(), 1.0, protocol::usualTimeoutSeconds)
               : protocol::usualTimeoutSeconds;
}

/// Sends the order, and passes the answers to `take` until that returns false or a RunEnd comes.
RunEnd WorkerClient::follow(const Message& order, const Watcher& watch, const Taker& take) {
    Progress progress{.stage = "starting"};
    std::int64_t stopSentNs = 0;
    worker_->send(order);
    while (!stopSent_ || nowNs() - stopSentNs < stopGraceNs(order, launched())) {
        if (std::optional<protocol::Received> received = worker_->receive(timeoutSeconds(order))) {
            answered_ = true;
            if (const auto* ending = std::get_if<RunEnd>(&received->message)) return *ending;
            if (const auto* latest = std::get_if<Progress>(&received->message)) {
                progress = *latest;
            } else if (const auto* greeting = std::get_if<Greeting>(&received->message)) {
                if (greeting->revision != protocol::protocolVersion) throw LaunchFailed({otherVersionReason});
            } else if (!take(*received)) {
                return {Outcome::Finished};
            }
        }
        if (launched()) progress.waiting = silenceText(worker_->silentSeconds());
        if (!watch(progress) && !std::exchange(stopSent_, true)) {
            worker_->send(Stop());
            stopSentNs = nowNs();
        }
    }
    worker_.reset();
    return {Outcome::Stopped};
}

/// Follows the order with a worker that is alive, and turns every fault into a RunEnd.
RunEnd WorkerClient::converse(const Message& order, const Watcher& watch, const Taker& take) {
    const bool wasIdle = worker_ != nullptr;
    answered_ = stopSent_ = finishedCleanly_ = false;
    LaunchDiagnosis diagnosis;
    try {
        if (!worker_ && !start(watch)) return {Outcome::Stopped};
        RunEnd ending = follow(order, watch, take);
        finishedCleanly_ = launched() || ending.outcome == Outcome::Finished;
        return ending;
    } catch (const LaunchFailed& failure) {
        diagnosis = failure.diagnosis();
    } catch (const std::runtime_error& error) {
        diagnosis = launched() && worker_ ? diagnoseLoss(worker_->takeOutputTail(), error.what())
                                          : LaunchDiagnosis{error.what()};
    }
    worker_.reset();
    if (stopSent_) return {Outcome::Stopped};
    // A worker that died between runs is replaced, and nobody is told.
    if (wasIdle && !answered_) return converse(order, watch, take);
    return {.outcome = Outcome::Failed, .reason = diagnosis.reason, .launcherSaid = diagnosis.launcherSaid};
}

Machine WorkerClient::describe(const Describe& question, const Watcher& watch) {
    std::optional<Machine> machine;
    const RunEnd ending = converse(question, watch, [&](protocol::Received& received) {
        if (auto* answer = std::get_if<Machine>(&received.message)) machine = std::move(*answer);
        return !machine;
    });
    if (!machine) throw UserError("{}", ending.outcome == Outcome::Stopped ? "Stopped" : ending.explanation());
    return *machine;
}

void WorkerClient::run(const Request& request, Recorder& recorder, const Watcher& watch) {
    record(request, recorder, watch, [](const ProgramOutput&) {});
}

void WorkerClient::profile(const ProfileRequest& request, Recorder& recorder, const Watcher& watch,
                           const OutputTaker& onOutput) {
    record(request, recorder, watch, onOutput);
}

void WorkerClient::setPaused(bool paused) {
    if (worker_) worker_->send(SetPaused{paused});
}

void WorkerClient::record(const Message& order, Recorder& recorder, const Watcher& watch, const OutputTaker& onOutput) {
    const RunEnd ending = converse(order, watch, [&](protocol::Received& received) {
        if (const auto* output = std::get_if<ProgramOutput>(&received.message)) onOutput(*output);
        try {
            recorder.add(std::move(received.message), received.frame);
        } catch (const UserError& error) {
            throw protocol::LinkLost(fmt::format("The worker's output {}", error.what()));
        }
        return true;
    });
    recorder.add(ending);
}

}  // namespace warpglass::client

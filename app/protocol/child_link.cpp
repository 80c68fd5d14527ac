#include "app/protocol/child_link.h"

#include <algorithm>
#include <condition_variable>

#include "support/clock.h"
#include "support/posix/process.h"
#include "support/user_error.h"

namespace warpglass::protocol {

using namespace std::chrono_literals;

ChildLink::ChildLink(std::string who, const std::vector<std::string>& command)
    : ChildLink(std::move(who), std::make_unique<ChildProcess>(command), "") {}

ChildLink::ChildLink(std::string who, std::unique_ptr<ChildProcess> child, std::string_view received)
    : who_(std::move(who)), child_(std::move(child)) {
    ignoreBrokenPipeSignal();
    child_->write(wire::preamble());
    feed(received);
}

void ChildLink::feed(std::string_view bytes) {
    constexpr std::size_t tailBytes = 200;
    reader_.feed(bytes);
    outputTail_ += bytes;
    outputTail_.erase(0, outputTail_.size() - std::min(outputTail_.size(), tailBytes));
}

void ChildLink::send(const Message& message) {
    const std::lock_guard guard(writing_);
    child_->write(encode(message));
    silentSeconds_ = 0;
}

void ChildLink::keepAlive(double everySeconds) {
    heartbeat_ =
        std::jthread([this, period = std::chrono::duration<double>(everySeconds)](const std::stop_token& stop) {
            std::condition_variable_any alarm;
            std::unique_lock guard(writing_);
            while (!alarm.wait_for(guard, stop, period, [&] { return stop.stop_requested(); })) {
                if (child_->hasRoom()) child_->write(encode(Progress()));
            }
        });
}

std::optional<Received> ChildLink::receive(double timeoutSeconds) {
    try {
        while (std::optional<wire::Frame> frame = reader_.next()) {
            if (std::optional<Message> message = decode(*frame))
                return Received{std::move(*message), std::move(frame->bytes)};
        }
    } catch (const UserError& error) {
        throw LinkLost(fmt::format("{}'s output {}", who_, error.what()));
    }

    const std::int64_t startNs = nowNs();
    const std::optional<std::string> bytes = child_->read(20ms);
    if (!bytes) throw LinkLost(fmt::format("{} {}", who_, close(500ms)));
    feed(*bytes);
    // Only time spent listening counts, so that a suspended parent does not blame its child.
    constexpr double longestWaitSeconds = 0.1;
    silentSeconds_ = bytes->empty()
                         ? silentSeconds_ + std::min(static_cast<double>(nowNs() - startNs) / 1e9, longestWaitSeconds)
                         : 0;
    if (silentSeconds_ > timeoutSeconds) {
        kill();
        throw LinkLost(fmt::format("{} timed out after {:g} s without a response", who_, timeoutSeconds));
    }
    return std::nullopt;
}

std::string ChildLink::close(std::chrono::milliseconds timeout) {
    heartbeat_ = {};
    return child_->finish(timeout);
}

}  // namespace warpglass::protocol

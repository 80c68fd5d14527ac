#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>

#include "app/recording/messages.h"
#include "support/posix/child_process.h"

namespace warpglass::protocol {

/// The child died, hung or sent invalid data. The message says which.
class LinkLost : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Received {
    Message message;
    std::string frame;  ///< as it was sent
};

/// The parent's end of the protocol. It owns the child process.
class ChildLink {
public:
    /// `who` names the child in error messages, as in "The worker". Throws UserError.
    ChildLink(std::string who, const std::vector<std::string>& command);

    /// Takes over a child that has printed `received` so far.
    ChildLink(std::string who, std::unique_ptr<ChildProcess> child, std::string_view received);

    void send(const Message& message);

    /// Starts a thread that sends a heartbeat this often, also between runs.
    void keepAlive(double everySeconds);

    /// Waits briefly, so that the caller can notice a Stop. Throws LinkLost, also after `timeoutSeconds` with no
    /// traffic either way.
    std::optional<Received> receive(double timeoutSeconds);

    double silentSeconds() const { return silentSeconds_; }

    /// Returns the tail of the child's standard output and error. Slurm writes why a job ended into either.
    std::string takeOutputTail() { return outputTail_ + '\n' + child_->takeErrors(); }

    /// Returns the start of what the child has printed since the previous call.
    std::string takePrinted() { return child_->takeFirstErrors(); }

    /// Signals the child to end, without waiting.
    void kill() const { child_->kill(); }

    /// Closes the child's input and waits for it to exit, since a profiler attached to it needs a clean exit.
    /// Returns how it ended, in words.
    std::string close(std::chrono::milliseconds timeout = std::chrono::seconds(10));

private:
    void feed(std::string_view bytes);

    std::string who_;
    std::unique_ptr<ChildProcess> child_;
    wire::FrameReader reader_;
    std::string outputTail_;
    double silentSeconds_ = 0;
    std::mutex writing_;
    std::jthread heartbeat_;
};

}  // namespace warpglass::protocol

#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>

#include "app/recording/messages.h"
#include "support/child_process.h"

namespace warpglass {

/// The child died, hung or talks nonsense. The message is a sentence that says which.
class LinkLost : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Received {
    Message message;
    std::string frame;  ///< as it was sent
};

/// The parent's end of the protocol, with the child that it leads to.
class Link {
public:
    /// `who` opens the messages: "The worker". Throws UserError.
    Link(std::string who, const std::vector<std::string>& command);

    /// Takes over a child that has printed `received` so far.
    Link(std::string who, std::unique_ptr<ChildProcess> child, std::string_view received);

    void send(const Message& message);

    /// From now on a thread sends a sign of life this often, also between runs.
    void keepAlive(double everySeconds);

    /// Waits a moment, short enough for the caller to notice a Stop. Throws LinkLost, also when the child has been
    /// silent for longer than `patienceSeconds` since it last spoke or was spoken to.
    std::optional<Received> receive(double patienceSeconds);

    double silentSeconds() const { return silentSeconds_; }

    /// The end of both its streams. Slurm writes why a job ended into either.
    std::string takeLastWords() { return outputTail_ + '\n' + child_->takeErrors(); }

    /// Does not wait.
    void kill() const { child_->kill(); }

    /// Lets the child leave by itself, which a profiler that watches it needs.
    void close(std::chrono::milliseconds patience = std::chrono::seconds(10));

private:
    void feed(std::string_view bytes);
    std::string finish(std::chrono::milliseconds patience);

    std::string who_;
    std::unique_ptr<ChildProcess> child_;
    FrameReader reader_;
    std::string outputTail_;
    double silentSeconds_ = 0;
    std::mutex writing_;
    std::jthread heartbeat_;
};

}  // namespace warpglass

#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>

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

    void send(const Message& message);

    /// Waits a moment, short enough for the caller to notice a Stop. Throws LinkLost, also when the child has been
    /// silent for longer than `patienceSeconds` since it last spoke or was spoken to.
    std::optional<Received> receive(double patienceSeconds);

    /// Does not wait.
    void kill() const { child_.kill(); }

    /// Lets the child leave by itself, which a profiler that watches it needs.
    void close();

private:
    std::string who_;
    ChildProcess child_;
    FrameReader reader_;
    double silentSeconds_ = 0;
};

}  // namespace warpglass

#pragma once

#include <chrono>
#include <optional>

#include "app/recording/messages.h"
#include "support/files.h"

namespace warpglass {

/// A program's own end of the protocol: messages in on standard input, and out on standard output.
/// One thread may send while another receives.
class ParentChannel {
public:
    /// Takes both streams for itself. From then on, what this process or a child prints goes to standard error.
    ParentChannel();

    /// Does nothing once the parent has gone.
    void send(const Message& message);

    /// Sends a frame that is already encoded.
    void write(std::string_view bytes);

    /// No value if none came in time, or if the parent has gone. Throws UserError for bytes that are no message.
    std::optional<Message> receive(std::chrono::milliseconds patience);

    bool parentGone() const { return !input_; }

private:
    FileHandle input_;
    FileHandle output_;
    FrameReader reader_;
};

}  // namespace warpglass

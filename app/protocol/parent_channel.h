#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>

#include "app/recording/messages.h"
#include "support/posix/files.h"

namespace warpglass::protocol {

/// A child's end of the protocol: messages in on standard input, and out on standard output. One thread may send while
/// another receives.
class ParentChannel {
public:
    /// Takes both streams for itself. From then on, what this process or a child prints goes to standard error.
    ParentChannel();

    /// Sets the timeout after which a silent parent counts as gone, as when a link dies without closing. 0 means no
    /// timeout.
    void leaveAfterSilence(double seconds);

    /// Does nothing once the parent has gone.
    void send(const Message& message);

    /// Sends a frame that is already encoded.
    void write(std::string_view bytes);

    /// Returns none on a timeout, or if the parent has gone. Throws UserError for bytes that are not a valid message.
    std::optional<Message> receive(std::chrono::milliseconds timeout);

    /// Polls for a Stop during a request, and drops any other message but SetPaused. Also true once the parent has
    /// gone.
    bool askedToStop();

    /// Returns what a SetPaused that askedToStop() has read asks for, once.
    std::optional<bool> takePauseOrder() { return std::exchange(pauseOrder_, std::nullopt); }

    bool parentGone() const { return gone_; }

private:
    bool listen();
    std::optional<wire::Frame> nextFrame();

    FileHandle input_;
    FileHandle output_;
    std::atomic<bool> gone_;
    std::optional<bool> pauseOrder_;

    std::mutex lock_;  ///< guards the members below, since a blocked sender also reads
    wire::FrameReader reader_;
    double timeoutSeconds_ = 0;
    std::int64_t heardNs_ = 0;
};

}  // namespace warpglass::protocol

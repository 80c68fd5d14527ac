#include "app/protocol/parent_channel.h"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "support/clock.h"

namespace warpglass::protocol {

ParentChannel::ParentChannel()
    : input_(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)),
      output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)),
      gone_(!input_) {
    std::signal(SIGPIPE, SIG_IGN);
    dup2(FileHandle::open("/dev/null", O_RDONLY).get(), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    write(wire::preamble());
}

void ParentChannel::leaveAfterSilence(double seconds) {
    const std::lock_guard guard(lock_);
    timeoutSeconds_ = seconds;
    heardNs_ = nowNs();
    // A dead link takes no output either, and a write must not wait for it for ever.
    const int flags = fcntl(output_.get(), F_GETFL);
    fcntl(output_.get(), F_SETFL, seconds > 0 ? flags | O_NONBLOCK : flags & ~O_NONBLOCK);
}

void ParentChannel::send(const Message& message) {
    write(encode(message));
}

void ParentChannel::write(std::string_view bytes) {
    constexpr int momentMs = 100;
    while (output_ && !bytes.empty()) {
        if (const ssize_t count = TEMP_FAILURE_RETRY(::write(output_.get(), bytes.data(), bytes.size())); count >= 0) {
            bytes.remove_prefix(count);
        } else if (errno == EAGAIN && !gone_) {
            pollfd stream{output_.get(), POLLOUT, 0};
            poll(&stream, 1, momentMs);
            listen();
        } else {
            output_ = {};
            gone_ = true;
        }
    }
}

/// Takes what has come, and does not wait. False if nothing had.
bool ParentChannel::listen() {
    const std::lock_guard guard(lock_);
    if (!input_.readable()) {
        if (timeoutSeconds_ > 0 && static_cast<double>(nowNs() - heardNs_) / 1e9 > timeoutSeconds_) gone_ = true;
        return false;
    }
    const std::string bytes = input_.readSome();
    if (bytes.empty()) gone_ = true;
    reader_.feed(bytes);
    heardNs_ = nowNs();
    return true;
}

std::optional<wire::Frame> ParentChannel::nextFrame() {
    const std::lock_guard guard(lock_);
    return reader_.next();
}

std::optional<Message> ParentChannel::receive(std::chrono::milliseconds timeout) {
    while (!gone_) {
        while (const std::optional<wire::Frame> frame = nextFrame()) {
            if (std::optional<Message> message = decode(*frame)) return message;
        }
        pollfd stream{input_.get(), POLLIN, 0};
        poll(&stream, 1, static_cast<int>(timeout.count()));
        if (!listen()) break;
    }
    return std::nullopt;
}

bool ParentChannel::askedToStop() {
    const std::optional<Message> order = receive(std::chrono::milliseconds(0));
    if (const auto* const pause = order ? std::get_if<SetPaused>(&*order) : nullptr) pauseOrder_ = pause->paused;
    return gone_ || (order && std::holds_alternative<Stop>(*order));
}

}  // namespace warpglass::protocol

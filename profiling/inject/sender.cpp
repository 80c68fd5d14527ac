#include "profiling/inject/sender.h"

#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "profiling/wire/activity_coding.h"
#include "support/posix/local_socket.h"

namespace warpglass::inject {
namespace {

ino_t identityOf(const FileHandle& file) {
    struct stat facts{};
    return fstat(file.get(), &facts) == 0 ? facts.st_ino : 0;
}

bool isEmpty(const Batch& batch) {
    return batch.events.empty() && batch.losses == Losses() && batch.processes.empty() && batch.readings.empty();
}

}  // namespace

Sender::Sender(std::filesystem::path socket, std::size_t maxBacklogBytes)
    : path_(std::move(socket)),
      maxBacklogBytes_(maxBacklogBytes),
      socket_(connectTo(path_)),
      identity_(identityOf(socket_)),
      name_(std::to_string(getpid()) + '-' + std::to_string(identity_)) {
    send(Signal::Hello, name_);
}

bool Sender::connected() const {
    const std::lock_guard guard(lock_);
    return static_cast<bool>(socket_);
}

void Sender::send(Signal signal, std::string_view payload) {
    const std::lock_guard guard(lock_);
    resume();
    enqueue(signal, payload);
    push();
}

void Sender::send(const Batch& batch) {
    const std::lock_guard guard(lock_);
    resume();
    push();
    if (backlog_.size() > maxBacklogBytes_) {
        unsent_ += batch.losses;
        unsent_.dropped += batch.events.size();
        return;
    }
    enqueueLosses();
    if (!isEmpty(batch)) enqueue(Signal::Activity, wire::encodeBatch(batch));
    push();
}

void Sender::sendLatest(Signal signal, std::string_view payload) {
    const std::lock_guard guard(lock_);
    resume();
    if (!payload.empty() && backlog_.size() <= maxBacklogBytes_) {
        standing_.insert(signal);
        enqueue(signal, payload);
    } else if (standing_.erase(signal) > 0) {
        enqueue(signal, {});
    }
}

void Sender::sendLatest(Signal signal, const Batch& batch) {
    sendLatest(signal, isEmpty(batch) ? "" : wire::encodeBatch(batch));
}

void Sender::drain() {
    constexpr int timeoutMs = 20;
    const std::lock_guard guard(lock_);
    resume();
    push(timeoutMs);
}

void Sender::sayGoodbye() {
    const std::lock_guard guard(lock_);
    resume();
    enqueueLosses();
    enqueue(Signal::Goodbye, {});
    push();
    saidGoodbye_ = true;
    if (!backlog_.empty()) FileHandle::open(remainderPath(path_, name_), O_WRONLY | O_CREAT).writeAll(backlog_);
}

void Sender::close() {
    const std::lock_guard guard(lock_);
    if (identityOf(socket_) != identity_) socket_.release();
    socket_ = {};
}

void Sender::abandon() {
    if (identityOf(socket_) == identity_) socket_ = {};
}

void Sender::enqueue(Signal signal, std::string_view payload) {
    if (socket_) backlog_ += encodePacket(signal, payload);
}

/// The remainder must go before the socket takes any more of the bytes that it repeats.
void Sender::resume() {
    if (!socket_ || !std::exchange(saidGoodbye_, false)) return;
    unlink(remainderPath(path_, name_).c_str());
    enqueue(Signal::Hello, name_);
}

void Sender::enqueueLosses() {
    if (unsent_ == Losses()) return;
    enqueue(Signal::Activity, wire::encodeBatch({.losses = std::exchange(unsent_, {})}));
    enqueue(Signal::Problem, "Warpglass stopped reading for so long that the program dropped records");
}

void Sender::push(int timeoutMs) {
    // A program may close every descriptor, and then open something of its own under this number.
    if (socket_ && identityOf(socket_) != identity_) socket_.release();
    std::string_view rest = backlog_;
    while (socket_ && !rest.empty()) {
        const ssize_t count = ::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count >= 0) {
            rest.remove_prefix(count);
        } else if (errno == EAGAIN) {
            if (pollfd room{socket_.get(), POLLOUT, 0}; poll(&room, 1, timeoutMs) <= 0) break;
        } else if (errno != EINTR) {
            socket_ = {};
        }
    }
    backlog_.erase(0, backlog_.size() - (socket_ ? rest.size() : 0));
}

}  // namespace warpglass::inject

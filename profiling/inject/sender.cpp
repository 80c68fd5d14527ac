#include "profiling/inject/sender.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "profiling/wire/activity_coding.h"
#include "profiling/wire/frame.h"
#include "support/local_socket.h"

namespace warpglass::inject {
namespace {

ino_t identityOf(const FileHandle& file) {
    struct stat facts{};
    return fstat(file.get(), &facts) == 0 ? facts.st_ino : 0;
}

}  // namespace

Sender::Sender(std::filesystem::path socket, std::size_t mostBacklogBytes)
    : path_(std::move(socket)),
      mostBacklogBytes_(mostBacklogBytes),
      socket_(connectTo(path_)),
      identity_(identityOf(socket_)),
      backlog_(preamble()) {
    send(Signal::Hello, std::to_string(getpid()));
}

bool Sender::connected() const {
    const std::lock_guard guard(lock_);
    return static_cast<bool>(socket_);
}

void Sender::send(Signal signal, std::string_view payload) {
    const std::lock_guard guard(lock_);
    enqueue(signal, payload);
    push();
}

void Sender::send(const Batch& batch) {
    const std::lock_guard guard(lock_);
    push();
    if (backlog_.size() > mostBacklogBytes_) {
        unsent_ += batch.losses;
        unsent_.dropped += batch.events.size();
        return;
    }
    enqueueLosses();
    if (!batch.events.empty() || batch.losses != Losses()) enqueue(Signal::Activity, encodeBatch(batch));
    push();
}

void Sender::close() {
    const std::lock_guard guard(lock_);
    enqueueLosses();
    enqueue(Signal::Goodbye, {});
    push();
    if (!backlog_.empty()) FileHandle::open(remainderPath(path_, getpid()), O_WRONLY | O_CREAT).writeAll(backlog_);
    socket_ = {};
}

void Sender::abandon() {
    if (identityOf(socket_) == identity_) socket_ = {};
}

void Sender::enqueue(Signal signal, std::string_view payload) {
    if (socket_) backlog_ += encodeFrame(static_cast<std::uint16_t>(signal), payload);
}

void Sender::enqueueLosses() {
    if (unsent_ == Losses()) return;
    enqueue(Signal::Activity, encodeBatch({.losses = std::exchange(unsent_, {})}));
    enqueue(Signal::Problem, "Warpglass stopped reading for so long that the program dropped records");
}

void Sender::push() {
    // A program may close every descriptor, and then open something of its own under this number.
    if (socket_ && identityOf(socket_) != identity_) socket_.release();
    while (socket_ && !backlog_.empty()) {
        const ssize_t count = ::send(socket_.get(), backlog_.data(), backlog_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count >= 0) {
            backlog_.erase(0, count);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno != EINTR) {
            socket_ = {};
        }
    }
    backlog_.clear();
}

}  // namespace warpglass::inject

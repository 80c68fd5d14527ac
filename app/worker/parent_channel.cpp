#include "app/worker/parent_channel.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <system_error>
#include <unistd.h>

namespace warpglass {

ParentChannel::ParentChannel()
    : input_(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)), output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
    std::signal(SIGPIPE, SIG_IGN);
    dup2(FileHandle::open("/dev/null", O_RDONLY).get(), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    write(preamble());
}

void ParentChannel::send(const Message& message) {
    write(encode(message));
}

void ParentChannel::write(std::string_view bytes) {
    try {
        output_.writeAll(bytes);
    } catch (const std::system_error&) {
        output_ = {};  // receive() will find the input closed as well
    }
}

std::optional<Message> ParentChannel::receive(std::chrono::milliseconds patience) {
    while (input_) {
        while (const std::optional<Frame> frame = reader_.next()) {
            if (std::optional<Message> message = decode(*frame)) return message;
        }
        pollfd stream{input_.get(), POLLIN, 0};
        if (poll(&stream, 1, static_cast<int>(patience.count())) <= 0) break;
        const std::string bytes = input_.readSome();
        if (bytes.empty()) input_ = {};
        reader_.feed(bytes);
    }
    return std::nullopt;
}

}  // namespace warpglass

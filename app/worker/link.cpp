#include "app/worker/link.h"

#include <algorithm>

#include "support/clock.h"
#include "support/user_error.h"

namespace warpglass {

using namespace std::chrono_literals;

Link::Link(std::string who, const std::vector<std::string>& command) : who_(std::move(who)), child_(command) {
    std::signal(SIGPIPE, SIG_IGN);
    child_.write(preamble());
}

void Link::send(const Message& message) {
    child_.write(encode(message));
    silentSeconds_ = 0;
}

std::optional<Received> Link::receive(double patienceSeconds) {
    try {
        while (std::optional<Frame> frame = reader_.next()) {
            if (std::optional<Message> message = decode(*frame))
                return Received{std::move(*message), std::move(frame->bytes)};
        }
    } catch (const UserError& error) {
        throw LinkLost(fmt::format("{}'s output {}", who_, error.what()));
    }

    const std::int64_t startNs = nowNs();
    const std::optional<std::string> bytes = child_.read(20ms);
    if (!bytes) throw LinkLost(fmt::format("{} {}", who_, child_.finish(500ms)));
    reader_.feed(*bytes);
    // Only time spent listening counts, so that a suspended parent does not blame its child.
    constexpr double longestWaitSeconds = 0.1;
    silentSeconds_ = bytes->empty()
                         ? silentSeconds_ + std::min(static_cast<double>(nowNs() - startNs) / 1e9, longestWaitSeconds)
                         : 0;
    if (silentSeconds_ > patienceSeconds) {
        kill();
        throw LinkLost(fmt::format("{} hung: it gave no sign of life for {:g} s", who_, patienceSeconds));
    }
    return std::nullopt;
}

void Link::close() {
    child_.finish(10s);
}

}  // namespace warpglass

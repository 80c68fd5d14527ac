#pragma once

#include <mutex>
#include <sys/types.h>

#include "profiling/inject/protocol.h"
#include "profiling/trace/trace.h"
#include "support/files.h"

namespace warpglass::inject {

/// A traced process's end of the socket. No call ever waits for the worker, and any thread may make one.
class Sender {
public:
    /// What the worker has not read waits in memory. Past `mostBacklogBytes`, batches are dropped and counted.
    explicit Sender(std::filesystem::path socket, std::size_t mostBacklogBytes = std::size_t{64} << 20);

    /// False if there is no worker, or no longer. Sending then does nothing.
    bool connected() const;

    void send(Signal signal, std::string_view payload = {});

    /// An empty batch is not sent, but moves the backlog along.
    void send(const Batch& batch);

    /// Says goodbye, and leaves what the socket has no room for in a file beside it.
    void close();

    /// In a forked child, which must not keep its parent's connection open. It takes no lock.
    void abandon();

private:
    void enqueue(Signal signal, std::string_view payload);
    void enqueueLosses();
    void push();

    mutable std::mutex lock_;
    std::filesystem::path path_;
    std::size_t mostBacklogBytes_;
    FileHandle socket_;
    ino_t identity_ = 0;
    std::string backlog_;
    Losses unsent_;
};

}  // namespace warpglass::inject

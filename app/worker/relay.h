#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "app/worker/parent_channel.h"

namespace warpglass {

/// Sends frames to the parent from a thread of its own, so that a parent which stops reading holds nobody up.
class Relay {
public:
    /// Nothing else may send on the channel while this lives.
    explicit Relay(ParentChannel& parent);
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    /// Waits until all has been sent, or the parent has gone.
    ~Relay();

    void post(std::string frame);
    std::size_t waitingBytes() const;

private:
    void work(ParentChannel& parent);

    mutable std::mutex lock_;
    std::condition_variable changed_;
    std::deque<std::string> waiting_;
    std::size_t waitingBytes_ = 0;
    bool closed_ = false;
    std::thread thread_;
};

}  // namespace warpglass

#pragma once

#include <memory>

#include "app/worker/link.h"
#include "app/worker/obstacle.h"
#include "support/clock.h"

namespace warpglass {

/// No worker started.
class LaunchFailed : public std::runtime_error {
public:
    explicit LaunchFailed(Obstacle obstacle) : std::runtime_error(obstacle.reason), obstacle_(std::move(obstacle)) {}

    const Obstacle& obstacle() const { return obstacle_; }

private:
    Obstacle obstacle_;
};

/// A launcher on its way to a worker: logging in, printing banners, or waiting in a queue for as long as that takes.
/// Destroying it cancels it.
class Launch {
public:
    /// Throws UserError.
    explicit Launch(Target target);

    /// Waits a moment. Null until the worker has spoken; after that, this object is spent. Throws LaunchFailed.
    std::unique_ptr<Link> advance();

    /// The launcher's latest words, once it has rested on them for a second. A banner passes sooner.
    std::string restingOn() const;

private:
    void hear(std::string_view text);
    bool resting() const;

    Target target_;
    std::unique_ptr<ChildProcess> launcher_;
    std::string output_;
    std::string transcript_;  ///< the end of both its streams
    std::int64_t heardNs_ = nowNs();
};

}  // namespace warpglass

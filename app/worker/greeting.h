#pragma once

#include <cstdint>

namespace warpglass {

/// Raise it whenever the worker learns something that a client may ask for, so that an older one is told apart.
inline constexpr int workerRevision = 1;

inline constexpr std::int64_t progressEveryNs = 100'000'000;

/// A worker speaks that often, except while it waits for a runner to leave, and a client that came through a
/// launcher several times in this span. After this much silence, each takes the other for dead.
inline constexpr double usualPatienceSeconds = 30;

}  // namespace warpglass

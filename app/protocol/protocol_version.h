#pragma once

#include <cstdint>

namespace warpglass::protocol {

/// A client refuses a worker with a different version. Increase it whenever the protocol changes.
inline constexpr int protocolVersion = 4;

inline constexpr std::int64_t progressEveryNs = 100'000'000;

/// The default link timeout: after this much silence, each end treats the other as dead. A worker sends progress every
/// progressEveryNs, except while it waits for a runner to exit, and a remote client sends several heartbeats per
/// timeout.
inline constexpr double usualTimeoutSeconds = 30;

}  // namespace warpglass::protocol

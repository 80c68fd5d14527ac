#pragma once

#include <cstdint>

namespace warpglass {

inline constexpr std::uintmax_t historyCapBytes = 2'000'000'000;

/// Deletes the oldest runs until the history's own take no more than the cap. Those that have a star or a name stay, as
/// do those of the last day, and any file that Warpglass did not name itself. If the stars cannot be read, all stay.
void trimHistory(std::uintmax_t capBytes = historyCapBytes);

}  // namespace warpglass

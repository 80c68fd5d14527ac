#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gpu/harness/measurement.h"

namespace warpglass::transfers {

/// Random bytes to move. None is 0xFF, which is what a destination is poisoned with.
std::vector<std::uint8_t> randomPayload(std::int64_t count);

/// One byte's share of the checksum. It depends on the byte's place, so bytes that arrive out of order are noticed.
constexpr std::uint64_t checksumTerm(std::uint64_t index, std::uint8_t byte) {
    return (2 * index + 1) * (byte + 1U);
}

std::uint64_t checksumOf(std::span<const std::uint8_t> bytes);

/// Takes the checksum that the destination's own processor made.
Verdict judge(std::span<const std::uint8_t> payload, std::uint64_t arrivedChecksum);

}  // namespace warpglass::transfers

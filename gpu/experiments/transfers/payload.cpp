#include "gpu/experiments/transfers/payload.h"

#include "gpu/harness/random.h"

namespace warpglass::transfers {

std::vector<std::uint8_t> randomPayload(std::int64_t count) {
    const RandomStream random(1, 0);
    std::vector<std::uint8_t> bytes(count);
#pragma omp parallel for if (count > 100'000)
    for (std::int64_t i = 0; i < count; ++i) bytes[i] = static_cast<std::uint8_t>(random.uniform(i) * 0xFF);
    return bytes;
}

std::uint64_t checksumOf(std::span<const std::uint8_t> bytes) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) sum += checksumTerm(i, bytes[i]);
    return sum;
}

Verdict judge(std::span<const std::uint8_t> payload, std::uint64_t arrivedChecksum) {
    if (arrivedChecksum == checksumOf(payload)) return {};
    return {.error = 1, .reason = "The bytes that arrived have another checksum than those sent"};
}

}  // namespace warpglass::transfers

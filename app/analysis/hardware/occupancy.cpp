#include "app/analysis/hardware/occupancy.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace warpglass::analysis {
namespace {

constexpr std::int64_t lanesPerWarp = 32;

// A multiprocessor has four schedulers, each with its own quarter of the registers.
constexpr std::int64_t schedulers = 4;
constexpr std::int64_t registersAtATime = 256;

std::int64_t roundedUp(std::int64_t value, std::int64_t unit) {
    return (value + unit - 1) / unit * unit;
}

}  // namespace

std::optional<Occupancy> occupancyWithin(std::span<const BlockLimit> limits, std::int64_t warpsPerBlock,
                                         std::int64_t maxWarps) {
    const auto [blocks, limiter] = std::ranges::min(limits, {}, [](const auto& limit) { return limit.first; });
    if (blocks <= 0) return std::nullopt;
    const std::int64_t warps = blocks * warpsPerBlock;
    return Occupancy{blocks, warps, maxWarps, warps == maxWarps ? Occupancy::Limiter::None : limiter};
}

std::optional<Occupancy> occupancyOf(const Operation& kernel, const GpuModel& gpu) {
    using Limiter = Occupancy::Limiter;
    const Multiprocessor& room = gpu.multiprocessor;
    const double threads = volumeOf(kernel.block);
    if (room.threads < lanesPerWarp || threads < 1 || threads > room.threads) return std::nullopt;

    const auto warpsPerBlock = static_cast<std::int64_t>(std::ceil(threads / lanesPerWarp));
    const std::int64_t registersPerWarp = roundedUp(kernel.registersPerThread * lanesPerWarp, registersAtATime);
    const std::int64_t sharedBytes = roundedUp(std::int64_t{kernel.sharedBytes} + room.reservedSharedBytesPerBlock,
                                               gpu.computeCapability.starts_with("7.") ? 256 : 128);
    const std::int64_t maxWarps = room.threads / lanesPerWarp;
    const std::int64_t warpsByRegisters =
        registersPerWarp == 0 ? maxWarps : room.registers / schedulers / registersPerWarp * schedulers;

    // Of limits that tie, the first is named: using less of the later ones would gain nothing.
    const std::array<BlockLimit, 4> limits{
        {{maxWarps / warpsPerBlock, Limiter::BlockSize},
         {room.blocks, Limiter::BlockCount},
         {warpsByRegisters / warpsPerBlock, Limiter::Registers},
         {sharedBytes <= 0 ? room.blocks : room.sharedBytes / sharedBytes, Limiter::SharedMemory}}};
    return occupancyWithin(limits, warpsPerBlock, maxWarps);
}

std::string_view nameOf(Occupancy::Limiter limiter) {
    switch (limiter) {
    case Occupancy::Limiter::Registers: return "registers";
    case Occupancy::Limiter::SharedMemory: return "shared memory";
    case Occupancy::Limiter::BlockCount: return "small blocks";
    case Occupancy::Limiter::BlockSize: return "block size";
    case Occupancy::Limiter::Barriers: return "barriers";
    default: return "nothing";
    }
}

double volumeOf(const std::array<std::uint32_t, 3>& extents) {
    return static_cast<double>(extents[0]) * extents[1] * extents[2];
}

}  // namespace warpglass::analysis

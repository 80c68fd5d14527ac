#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "profiling/timeline/timeline.h"

namespace warpglass {

/// What decides an event's colour.
enum class Shade : std::uint8_t { Range, Call, Kernel, CopyIn, CopyOut, OtherMemory };

Shade shadeOf(const Operation& operation);

/// One rectangle of a row: an event, or a run of events that are too narrow to tell apart.
struct Block {
    std::size_t first = 0;  ///< a position in the row
    std::size_t count = 0;
    TimeSpan span;
    Shade shade = Shade::Range;
    bool lit = false;  ///< any of its events is
};

inline constexpr double foldPixels = 3;

/// Every event of the row that is in view is in exactly one of these. The work grows with the width in pixels, and
/// only by a logarithm with the number of events. `lit` holds positions, ascending.
std::vector<Block> blocksOf(const Timeline& timeline, const EventRow& row, const TimeScale& scale,
                            std::span<const std::uint32_t> lit = {});

/// The nearest within a few pixels, or null.
const Block* blockAt(std::span<const Block> blocks, const TimeScale& scale, double x);

}  // namespace warpglass

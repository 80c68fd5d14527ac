#pragma once

#include "gpu/experiments/transfers/payload.h"
#include "gpu/harness/trial.h"

namespace warpglass::transfers {

enum class Direction : std::uint8_t { ToGpu, ToHost };

struct Setup {
    std::span<const std::uint8_t> payload;
    Direction direction;
};

std::unique_ptr<Trial> makePageable(const Setup& setup);
std::unique_ptr<Trial> makePinned(const Setup& setup);
std::unique_ptr<Trial> makeUnified(const Setup& setup);
std::unique_ptr<Trial> makeUnifiedPrefetch(const Setup& setup);

}  // namespace warpglass::transfers

// Copy from ordinary memory, as malloc and std::vector give it.
//
// The system may move or swap such pages at any time, so the GPU's copy engine cannot be pointed at them. The driver
// passes the data through a page-locked buffer of its own, piece by piece, and one CPU core does that extra copy.

#include <vector>

#include "gpu/experiments/transfers/move.h"

namespace warpglass::transfers {

std::unique_ptr<Trial> makePageable(const Setup& setup) {
    return std::make_unique<Copy<std::vector<std::uint8_t>>>(setup);
}

}  // namespace warpglass::transfers

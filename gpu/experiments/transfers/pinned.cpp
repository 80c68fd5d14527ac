// Copy from page-locked memory, as cudaMallocHost gives it.
//
// These pages stay where they are, so the copy engine reads them itself, at the full speed of the link. Locking them is
// slow, as the API table shows: allocate once, and use the array many times.

#include "gpu/experiments/transfers/move.h"

namespace warpglass::transfers {

std::unique_ptr<Trial> makePinned(const Setup& setup) {
    return std::make_unique<Copy<cuda::Buffer<std::uint8_t, cuda::Memory::Pinned>>>(setup);
}

}  // namespace warpglass::transfers

#pragma once

#include <cstdint>

namespace warpglass::cuda {

inline constexpr int lanesPerWarp = 32;
inline constexpr unsigned allLanes = 0xFFFFFFFF;

/// Enough blocks to cover `count` items. The last may hang over the end, so kernels guard their index.
constexpr unsigned blocksFor(std::int64_t count, std::int64_t perBlock) {
    return static_cast<unsigned>((count + perBlock - 1) / perBlock);
}

#ifdef __CUDACC__
/// This thread's place in a one-dimensional grid. It may not fit 32 bits.
__device__ inline std::int64_t threadInGrid() {
    return std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__device__ inline std::int64_t threadsInGrid() {
    return std::int64_t{gridDim.x} * blockDim.x;
}
#endif

}  // namespace warpglass::cuda

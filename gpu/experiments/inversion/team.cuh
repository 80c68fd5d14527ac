// How the LU kernels share out the work: a team of n neighbouring lanes takes one matrix, and each lane one column.
//
// A warp holds 32 / n teams, so it inverts eight 4×4 matrices at once. A team never spans warps, so its lanes wait for
// each other with __syncwarp, and no warp ever waits for another.

#pragma once

#include "gpu/experiments/inversion/kernel.h"

namespace warpglass::inversion {

struct Team {
    int column;           // this lane's, from 0 to n − 1
    int firstLane;        // the lane that has column 0
    std::int64_t matrix;  // in the batch
    bool idle;            // a lane left over at the end of the warp, or past the end of the batch
    unsigned working;     // the lanes of the warp that are not idle, as a mask

    __device__ Team(int n, std::int64_t count) {
        const int teamsPerWarp = cuda::lanesPerWarp / n;
        const int lane = threadIdx.x % cuda::lanesPerWarp;
        column = lane % n;
        firstLane = lane - column;
        matrix = cuda::threadInGrid() / cuda::lanesPerWarp * teamsPerWarp + lane / n;
        idle = lane / n >= teamsPerWarp || matrix >= count;
        working = __ballot_sync(cuda::allLanes, !idle);
    }

    // Orders the team's use of shared memory: what any lane did before it, every lane sees after it.
    __device__ void sync() const { __syncwarp(working); }

    // The `value` of the lane that has the given column, straight from its register.
    template <class Value>
    __device__ Value read(Value value, int fromColumn) const {
        return __shfl_sync(working, value, firstLane + fromColumn);
    }
};

// This warp's part of the block's shared memory.
template <class T>
__device__ T* sharedOfWarp(int n) {
    extern __shared__ __align__(16) unsigned char sharedOfBlock[];
    const int warp = threadIdx.x / cuda::lanesPerWarp;
    return reinterpret_cast<T*>(sharedOfBlock) + warp * elementsPerWarp(n);
}

// A team's matrix in shared memory, row by row.
template <class T>
struct Tile {
    int n;
    T* elements;

    __device__ Tile(int size, const Team& team)
        : n(size), elements(sharedOfWarp<T>(n) + team.firstLane / n * elementsPerTile(n)) {}
    __device__ T& operator()(int row, int column) const { return elements[row * n + column]; }
};

}  // namespace warpglass::inversion

// What a planned kernel is given, and how workers that share a tile add up their parts of it.

#pragma once

#include "gpu/cuda/grid.h"
#include "gpu/experiments/matmul/planning/schedule.cuh"

namespace warpglass::matmul {

template <class T>
struct Job {
    const T* a;
    const T* b;
    T* c;
    int n;
    int pitch;  // the elements from one row of A or B to the next. Beyond n, there are zeros
    Schedule schedule;
    void* partialSums;  // room for one tile from each block
    int* ready;         // a flag for each warp of each block, which is 0 between launches
};

// Returns whether `sums` are now the tile's final values, which this block must store.
//
// The worker with the tile's last step collects the others' sums, always in the same order, so every run gives the same
// bits. It waits only for blocks with lower numbers, which started before it, so the wait cannot be for ever. Each warp
// deals only with its own counterpart, and the block needs no barrier.
template <int threads, int blocksPerWorker = 1, class T, class Sum, int count>
__device__ __forceinline__ bool collectSums(Sum (&sums)[count], const Job<T>& job, const Task& task) {
    const auto sumsOf = [&](int block) {
        return static_cast<Sum*>(job.partialSums) + block * threads * count + threadIdx.x;
    };
    const auto flagOf = [&](int block) { return job.ready + (block * threads + threadIdx.x) / cuda::lanesPerWarp; };
    const bool firstLane = threadIdx.x % cuda::lanesPerWarp == 0;

    if (task.endStep < job.schedule.steps) {
        Sum* const mine = sumsOf(blockIdx.x);
#pragma unroll
        for (int i = 0; i < count; ++i) __stcg(mine + i * threads, sums[i]);
        __syncwarp();  // the release below covers the whole warp's stores
        if (firstLane) asm volatile("st.release.gpu.global.s32 [%0], 1;" ::"l"(flagOf(blockIdx.x)) : "memory");
        return false;
    }

#pragma unroll 1
    for (int helper = 1; helper <= task.helpers; ++helper) {
        const int block = blockIdx.x - helper * blocksPerWorker;
        for (int ready = 0; !ready;) {
            asm volatile("ld.acquire.gpu.global.s32 %0, [%1];" : "=r"(ready) : "l"(flagOf(block)) : "memory");
        }
        __syncwarp();  // every lane has seen the flag
        if (firstLane) *flagOf(block) = 0;
        const Sum* const theirs = sumsOf(block);
#pragma unroll
        for (int i = 0; i < count; ++i) sums[i] += __ldcg(theirs + i * threads);
    }
    return true;
}

}  // namespace warpglass::matmul

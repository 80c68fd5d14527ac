// How the register kernels share out the work, and how matrices get to their registers and back.
//
// A sub-warp of 1 to 32 lanes takes a matrix, and each lane keeps a few whole rows. If lanes read their own rows from
// global memory, every load would be scattered. So the warp copies all its matrices as one contiguous run into shared
// memory, and lanes take their rows from there. The inverses go back the same way.

#pragma once

#include <algorithm>
#include <bit>

#include "gpu/experiments/inversion/kernel.h"

namespace warpglass::inversion {

template <class T, int n>
struct SubWarp {
    // One shuffle of a pivot row's element serves all the rows of a lane, so more rows a lane mean fewer shuffles.
    // They also mean more registers, and so fewer warps to hide each other's waiting.
    static constexpr int mostRegistersForRows = 96;
    static constexpr int registersPerRow = n * sizeof(T) / sizeof(float);
    static constexpr int mostRows = std::min(4, mostRegistersForRows / registersPerRow);

    static constexpr int lanes = std::bit_ceil(unsigned{(n + mostRows - 1) / mostRows});
    static constexpr int slots = (n + lanes - 1) / lanes;  // rows a lane; the last slot of some lanes may be empty
    static constexpr int perWarp = cuda::lanesPerWarp / lanes;
    static constexpr int warpsPerBlock = 2;
    static constexpr int perBlock = warpsPerBlock * perWarp;

    static Kernel<T> kernel(KernelFunction<T> function) {
        return {function, warpsPerBlock * cuda::lanesPerWarp, perBlock};
    }

    __device__ static int inBlock() { return threadIdx.x / lanes; }
    __device__ static int lane() { return threadIdx.x % lanes; }
    __device__ static int rowIn(int slot) { return slot * lanes + lane(); }

    // The `value` of one lane of this sub-warp.
    __device__ static T read(T value, int fromLane) {
        return lanes == 1 ? value : __shfl_sync(cuda::allLanes, value, fromLane, lanes);
    }
};

// A block's matrices in shared memory. Each warp touches only its own.
template <class T, int n>
class Staging {
    using Sub = SubWarp<T, n>;

public:
    // An element of this sub-warp's matrix.
    __device__ T& operator()(int row, int column) { return elements_[Sub::inBlock() * stride + row * pitch + column]; }

    // Past the end of the batch it supplies zeros, so that every lane can stay for the shuffles.
    __device__ void load(const Job<T>& job) {
        const T* run = job.matrices + firstOfWarp() * n * n;
        const unsigned length = lengthOfRun(job);
#pragma unroll  // so that all the loads are in flight together
        for (unsigned start = 0; start < fullRun; start += cuda::lanesPerWarp) {
            const unsigned i = start + threadIdx.x % cuda::lanesPerWarp;
            if (i < fullRun) inRun(i) = i < length ? run[i] : 0;
        }
        __syncwarp();
    }

    __device__ void store(const Job<T>& job) {
        T* run = job.inverses + firstOfWarp() * n * n;
        const unsigned length = lengthOfRun(job);
        __syncwarp();
#pragma unroll 8
        for (unsigned i = threadIdx.x % cuda::lanesPerWarp; i < length; i += cuda::lanesPerWarp) run[i] = inRun(i);
    }

private:
    // An odd distance between rows, and an odd multiple of `lanes` between matrices, give every lane of the warp a bank
    // of its own when each reads the same column of its row.
    static constexpr int pitch = n | 1;
    static constexpr int stride = ((n * pitch + Sub::lanes - 1) / Sub::lanes | 1) * Sub::lanes;
    static constexpr unsigned fullRun = Sub::perWarp * n * n;

    __device__ static std::int64_t firstOfWarp() { return cuda::threadInGrid() / cuda::lanesPerWarp * Sub::perWarp; }

    __device__ static unsigned lengthOfRun(const Job<T>& job) {
        const std::int64_t left = job.count - firstOfWarp();
        return left >= Sub::perWarp ? fullRun : left > 0 ? left * n * n : 0;
    }

    // Element i of the warp's run, stepping over the padding of the rows and matrices before it.
    __device__ T& inRun(unsigned i) {
        T* ofWarp = elements_ + threadIdx.x / cuda::lanesPerWarp * Sub::perWarp * stride;
        return ofWarp[i + i / n * (pitch - n) + i / (n * n) * (stride - n * pitch)];
    }

    T elements_[Sub::perBlock * stride];
};

}  // namespace warpglass::inversion

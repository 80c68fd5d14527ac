// How the register kernels share out the work, and how matrices get to their registers and back.
//
// A sub-warp of a few lanes takes a matrix, and each lane keeps a few whole rows. If lanes read their own rows from
// global memory, every load would be scattered. So the warp copies all its matrices as one contiguous run into shared
// memory, sixteen bytes per lane, and lanes take their rows from there. The inverses go back the same way.

#pragma once

#include <cuda_pipeline_primitives.h>

#include "gpu/experiments/inversion/kernel.h"

namespace warpglass::inversion {

// The fewest lanes, as a power of two, that can hold a matrix. One read of a pivot row's element serves all the rows of
// a lane, so more rows a lane mean fewer reads. They also mean fewer warps to hide each other's waiting.
constexpr int lanesFor(int n, int registersPerRow) {
    constexpr int maxRows = 5;
    constexpr int maxRegisters = 128;
    int lanes = 1;
    while (lanes * maxRows < n || (n + lanes - 1) / lanes * registersPerRow > maxRegisters) lanes *= 2;
    return lanes;
}

template <class T, int n>
struct SubWarp {
    static constexpr int lanes = lanesFor(n, n * sizeof(T) / sizeof(float));
    static constexpr int slots = (n + lanes - 1) / lanes;  // rows a lane; those of the last lanes may be spare
    static constexpr int perWarp = cuda::lanesPerWarp / lanes;
    static constexpr int warpsPerBlock = n <= 4 ? 4 : 1;  // tiny blocks would finish faster than they can start
    static constexpr int perBlock = warpsPerBlock * perWarp;
    static constexpr int threads = warpsPerBlock * cuda::lanesPerWarp;

    // Asking for three warps on each of an SM's four schedulers holds the compiler to 168 registers.
    static constexpr int blocksPerSm = 12 / warpsPerBlock;

    __device__ static int inBlock() { return threadIdx.x / lanes; }
    __device__ static int lane() { return threadIdx.x % lanes; }
    __device__ static int rowIn(int slot) { return lane() * slots + slot; }
    __device__ static bool hasRowIn(int slot) { return lanes * slots == n || rowIn(slot) < n; }

    // The `value` of the lane that has the given row.
    __device__ static T read(T value, unsigned row) {
        return lanes == 1 ? value : __shfl_sync(cuda::allLanes, value, row / slots, lanes);
    }
};

// Sixteen bytes, the most that a lane moves in one instruction.
template <class T>
struct alignas(16) Packet {
    static constexpr int size = 16 / sizeof(T);
    T elements[size];

    // Room for `count` elements in an odd number of packets. Arrays that lie this far apart start in different banks.
    static constexpr int padded(int count) { return ((count + size - 1) / size | 1) * size; }
};

// A warp's matrices in shared memory.
template <class T, int n>
class alignas(16) Staging {
    using Sub = SubWarp<T, n>;

public:
    // An element of this sub-warp's matrix. Like cuBLAS, we take the matrix to lie column by column, so that
    // neighbouring rows are in neighbouring banks. The inverse of the transpose is the transpose of the inverse.
    __device__ T& operator()(int row, int column) {
        return elements_[Sub::inBlock() % Sub::perWarp * stride + column * n + row];
    }

    // The copies pass through no register, so all can be in flight at once. Past the end of the batch nothing is
    // copied, but those lanes stay for the shuffles.
    __device__ void load(const Job<T>& job) {
        forEachPiece(job.matrices, job.count,
                     [](auto* here, const auto* there) { __pipeline_memcpy_async(here, there, sizeof(*here)); });
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncwarp();
    }

    __device__ void store(const Job<T>& job) {
        __syncwarp();
        forEachPiece(job.inverses, job.count,
                     []<class Piece>(const Piece* here, void* there) { *static_cast<Piece*>(there) = *here; });
    }

private:
    // Matrices are kept apart, unless a packet could then straddle the gap. Their size is odd in that case, which
    // spreads them over the banks too.
    static constexpr int stride = n * n % Packet<T>::size == 0 ? Packet<T>::padded(n * n) : n * n;
    static constexpr unsigned fullRun = Sub::perWarp * n * n;
    static_assert(fullRun % Packet<T>::size == 0);

    // Only the batch's last run can be short, and goes element by element.
    __device__ void forEachPiece(auto* batch, std::int64_t count, auto copy) {
        const std::int64_t first = cuda::threadInGrid() / cuda::lanesPerWarp * Sub::perWarp;
        const unsigned lane = threadIdx.x % cuda::lanesPerWarp;
        auto* const run = batch + first * n * n;
        const auto staged = [&](unsigned i) { return elements_ + i + i / (n * n) * (stride - n * n); };
        if (first + Sub::perWarp <= count) {
#pragma unroll 4
            for (unsigned i = lane * Packet<T>::size; i < fullRun; i += cuda::lanesPerWarp * Packet<T>::size) {
                copy(reinterpret_cast<Packet<T>*>(staged(i)), run + i);
            }
        } else {
#pragma unroll 1
            for (int i = lane; i < (count - first) * n * n; i += cuda::lanesPerWarp) copy(staged(i), run + i);
        }
    }

    T elements_[Sub::perWarp * stride + Sub::lanes * Sub::slots - n];  // spare rows read past the last matrix
};

}  // namespace warpglass::inversion

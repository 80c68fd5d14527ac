// Warpgroups in half or bfloat16: no factor passes through a register, and the copy engine stores the result.
//
// In 16 bits the tensor cores can read B as it lies, so a warpgroup only starts products, and starts the next step's
// before this one's have finished. Each has 64 rows of the tile. The sums are floats, and are rounded once, at the end.
//
// A tile now takes so little time that storing it would show. So each warp leaves its rows in an outbox in shared
// memory, and goes on to the next task while the copy engine empties that.

#pragma once

#include "gpu/experiments/matmul/tensor/warpgroups.cuh"

namespace warpglass::matmul::warpgroups {

template <class T, int tileRows, int tileColumns, int pairs, int blocksInCluster, int trays = 2>
struct In16Bits {
    using Element = T;
    static constexpr int rows = tileRows, columns = tileColumns, stages = pairs;
    static constexpr int depth = 64;  // a row of A's tile is 128 bytes
    static constexpr int strip = 64;  // and B and C move in strips of columns that are as wide
    static constexpr int threads = rows / 64 * threadsPerWarpgroup;
    static constexpr int blocks = blocksInCluster, blocksDown = blocks, blocksAcross = 1;  // they share B
    static constexpr int stepsInFlight = 1;
    static constexpr int warpRows = 16;

    struct alignas(1024) Tiles {
        T a[rows][depth];
        T b[columns / strip][depth][strip];
    };
    using Tray = T[warpRows][strip];
    using Outbox = Tray[rows / warpRows][trays];

    static hopper::Maps describe(const Job<T>& job) {
        return {hopper::describeTiles(job.a, job.n, job.pitch, rows, depth, true),
                hopper::describeTiles(job.b, job.n, job.pitch, depth, strip, true),
                job.n == job.pitch ? hopper::describeTiles(job.c, job.n, job.n, warpRows, strip, true) : CUtensorMap{}};
    }

    __device__ static void startCopies(Tiles& tiles, const hopper::Maps& maps, Place corner, int k,
                                       hopper::Barrier& filled) {
        hopper::startCopy(tiles.a, maps.a, corner.row, k, filled);
#pragma unroll
        for (int first = 0; first < columns / strip; first += blocks) {
            const int mine = first + blockIdx.x % blocks;
            hopper::startCopy<blocks>(tiles.b[mine], maps.b, k, corner.column + mine * strip, filled);
        }
    }

    __device__ __forceinline__ static void startProducts(float (&sums)[columns / 2], const Tiles& tiles) {
        // The shuffle tells the compiler that the warp has just one value, which the instruction needs.
        const int top = __shfl_sync(cuda::allLanes, threadIdx.x / threadsPerWarpgroup, 0) * 64;
        const hopper::Factor ofA(tiles.a[top]);
        const hopper::Factor ofB(tiles.b, sizeof(tiles.b[0]));
        hopper::beginProducts();
#pragma unroll
        for (int k = 0; k < depth; k += 16) {
            hopper::startProduct<T>(sums, ofA.from(k * sizeof(T)), ofB.from(k * strip * sizeof(T)));
        }
        hopper::endProducts();
    }

    __device__ static T& swizzled(Tray& tray, int row, int column) { return tray[row][column ^ row % 8 * 8]; }

    // Rounds 16 × 16 sums, and stores them with one instruction, for which each lane names half a row.
    __device__ __forceinline__ static void putSquare(const float* sums, T& halfRow) {
        unsigned twos[4];
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            if constexpr (std::is_same_v<T, __half>) {
                asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(twos[i]) : "f"(sums[2 * i]), "f"(sums[2 * i + 1]));
            } else {
                asm("cvt.rn.bf16x2.f32 %0, %2, %1;" : "=r"(twos[i]) : "f"(sums[2 * i]), "f"(sums[2 * i + 1]));
            }
        }
        asm volatile(
            "stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1,%2,%3,%4};" ::"r"(hopper::sharedAddress(&halfRow)),
            "r"(twos[0]), "r"(twos[1]), "r"(twos[2]), "r"(twos[3])
            : "memory");
    }

    __device__ __forceinline__ static void store(const float (&sums)[columns / 2], Outbox& outbox,
                                                 const hopper::Maps& maps, const Job<T>& job, Place corner) {
        static_assert(columns / strip % trays == 0);
        const int warp = threadIdx.x / cuda::lanesPerWarp;
        const int lane = threadIdx.x % cuda::lanesPerWarp;
        const int top = corner.row + warp * warpRows;
#pragma unroll
        for (int start = 0; start < columns; start += strip) {
            Tray& tray = outbox[warp][start / strip % trays];
            hopper::waitForStores<trays - 1>();
            __syncwarp();  // the tray is empty
#pragma unroll
            for (int column = 0; column < strip; column += 16) {
                putSquare(sums + (start + column) / 2, swizzled(tray, lane % 16, column + lane / 16 * 8));
            }
            hopper::showToCopyEngine();
            __syncwarp();  // the tray is full

            const int left = corner.column + start;
            if (job.n == job.pitch) {
                if (lane == 0) hopper::startStore(tray, maps.c, top, left);
                continue;
            }
            // C's rows are not aligned, so the warp must empty the tray itself.
#pragma unroll 4
            for (int i = lane; i < warpRows * strip; i += cuda::lanesPerWarp) {
                const int row = top + i / strip;
                const int column = left + i % strip;
                if (row < job.n && column < job.n) job.c[row * job.n + column] = swizzled(tray, i / strip, i % strip);
            }
        }
    }
};

}  // namespace warpglass::matmul::warpgroups

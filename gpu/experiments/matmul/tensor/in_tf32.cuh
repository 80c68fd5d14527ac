// Warpgroups in TF32: compute the transpose.
//
// In TF32, a factor in shared memory must have k along its rows. A has, but B has not, so B must be the factor that
// passes through registers, and that is always the left one. The warpgroups therefore compute Cᵀ = Bᵀ·Aᵀ, each for 64
// columns of the tile. Two of them take turns, so that one reads B while the other's products run.

#pragma once

#include "gpu/experiments/matmul/tensor/warpgroups.cuh"

namespace warpglass::matmul::warpgroups {

template <int tileRows, int tileColumns, int pairs, int blocksInCluster>
struct InTf32 {
    using Element = float;
    static constexpr int rows = tileRows, columns = tileColumns, stages = pairs;
    static constexpr int depth = 32;  // a row of A's tile is 128 bytes
    static constexpr int threads = columns / 64 * threadsPerWarpgroup;
    static constexpr int blocks = blocksInCluster, blocksDown = 1, blocksAcross = blocks;  // they share A
    static constexpr int stepsInFlight = 0;  // the next step needs the registers that hold B

    // The spare columns put the rows that a warp reads together into different banks.
    static constexpr int pitchOfB = columns + 8;

    struct alignas(1024) Tiles {
        float a[rows][depth];
        unsigned b[depth][pitchOfB];
    };
    struct Outbox {};

    static hopper::Maps describe(const Job<float>& job) {
        return {hopper::describeTiles(job.a, job.n, job.pitch, rows / blocks, depth, true),
                hopper::describeTiles(job.b, job.n, job.pitch, depth, pitchOfB, false)};
    }

    __device__ static void startCopies(Tiles& tiles, const hopper::Maps& maps, Place corner, int k,
                                       hopper::Barrier& filled) {
        const int myRows = blockIdx.x % blocks * (rows / blocks);
        hopper::startCopy<blocks>(tiles.a[myRows], maps.a, corner.row + myRows, k, filled);
        hopper::startCopy(tiles.b, maps.b, k, corner.column, filled);
    }

    // The lanes form groups of 4, and each group has two of the warp's columns. We make those neighbours, so that they
    // move together. In them, member m holds
    //     of B: rows m and m + 4, of every 8
    //     of C: rows 2m and 2m + 1, of every 8
    __device__ static int column() { return threadIdx.x / 4 * 2; }
    __device__ static int member() { return threadIdx.x % 4; }

    __device__ __forceinline__ static void startProducts(float (&sums)[rows / 2], const Tiles& tiles) {
        unsigned ofB[depth / 8][4];
#pragma unroll
        for (int k = 0; k < depth; k += 8) {
#pragma unroll
            for (int i = 0; i < 4; ++i) ofB[k / 8][i] = tiles.b[k + member() + i / 2 * 4][column() + i % 2];
        }
        const hopper::Factor ofA(tiles.a);
        hopper::beginProducts();
#pragma unroll
        for (int k = 0; k < depth; k += 8) hopper::startProduct(sums, ofB[k / 8], ofA.from(k * sizeof(float)));
        hopper::endProducts();
    }

    __device__ __forceinline__ static void store(const float (&sums)[rows / 2], Outbox&, const hopper::Maps&,
                                                 const Job<float>& job, Place corner) {
        const int n = job.n;
        const int top = corner.row + 2 * member();
        const int left = corner.column + column();
        float* const first = job.c + top * n + left;
        const auto forEachRow = [&](int rowsLeft, auto write) {
#pragma unroll
            for (int i = 0; i < rows / 4; ++i) {
                const int row = i / 2 * 8 + i % 2;
                if (row < rowsLeft) write(first + row * n, sums[i / 2 * 4 + i % 2], sums[i / 2 * 4 + i % 2 + 2]);
            }
        };
        const int rowsLeft = left < n ? n - top : 0;
        if (n % 2 == 0) {
            // A plain store, but never split in two.
            forEachRow(rowsLeft, [](float* to, float x, float y) { __stwb(reinterpret_cast<float2*>(to), {x, y}); });
        } else {
            forEachRow(rowsLeft, [&](float* to, float x, float y) {
                to[0] = x;
                if (left + 1 < n) to[1] = y;
            });
        }
    }
};

}  // namespace warpglass::matmul::warpgroups

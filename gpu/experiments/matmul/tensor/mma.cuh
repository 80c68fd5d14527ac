// Hand the multiplying to the tensor cores.
//
// One instruction, shared by the 32 lanes of a warp, multiplies a small piece of A by one of B: 1,024 multiply-adds in
// TF32. The price is precision, except in double. TF32 and half give the product three good digits, and bfloat16 two,
// where FP32 gives six. At this speed the hard part is the supply. Tiles go straight from global to shared memory, with
// no thread waiting for them, and several are on their way at any time.
//
// Every GPU from compute capability 8.0 on has these instructions. An H100 has faster ones: see warpgroups.cuh.

#pragma once

#include <cuda_pipeline_primitives.h>

#include "gpu/experiments/matmul/planning/plan.cuh"
#include "gpu/experiments/matmul/tensor/pieces.cuh"

namespace warpglass::matmul::tensor {

// A block's tile, the values of k in one step, a warp's tile, and how many pairs of tiles are in shared memory: one in
// use, and the others arriving.
template <int tileRows, int tileColumns, int stepDepth, int rowsOfWarp, int columnsOfWarp, int pairs, int blocks>
struct Shape {
    static constexpr int rows = tileRows, columns = tileColumns, depth = stepDepth;
    static constexpr int warpRows = rowsOfWarp, warpColumns = columnsOfWarp, stages = pairs, blocksPerSm = blocks;
    static constexpr int piecesDown = warpRows / 16;
    static constexpr int piecesAcross = warpColumns / 8;
    static constexpr int warpsAcross = columns / warpColumns;
    static constexpr int threads = rows / warpRows * warpsAcross * cuda::lanesPerWarp;
};

// P is one of the kinds of piece.
template <class P, class S>
struct alignas(16) Tiles {
    static constexpr int pitchOfA = S::depth + P::spareOfA;
    static constexpr int pitchOfB = S::columns + P::spareOfB;
    typename P::Element a[S::rows][pitchOfA];
    typename P::Element b[S::depth][pitchOfB];
};

// Starts copying into `tile` the part of the matrix that begins at `corner`. Beyond the edges, the copy reads nothing
// and writes zeros, which add nothing to any sum.
template <int columns, int width, int threads, class T, int rows, int pitch>
__device__ __forceinline__ void startCopy(T (&tile)[rows][pitch], const T* matrix, const Job<T>& job, Place corner) {
    constexpr int bytes = width * sizeof(T);
    constexpr int rowsPerTurn = threads * width / columns;
    static_assert(rows % rowsPerTurn == 0);
    const Place first = vectorToCopy<columns, width, threads>(0);
    const int rowsLeft = corner.column + first.column < job.n ? job.n - corner.row - first.row : 0;
    const T* const source = matrix + ((corner.row + first.row) * job.pitch + corner.column + first.column);
#pragma unroll
    for (int row = 0; row < rows; row += rowsPerTurn) {
        const unsigned target = __cvta_generic_to_shared(&tile[first.row + row][first.column]);
#define COPY(cache)                                                                 \
    asm volatile(                                                                   \
        "{ .reg .pred beyond; setp.ge.s32 beyond, %3, %4;"                          \
        "cp.async." cache ".shared.global [%0], [%1], %2, beyond; }" ::"r"(target), \
        "l"(source + row * job.pitch), "n"(bytes), "r"(row), "r"(rowsLeft)          \
        : "memory")
        if constexpr (bytes == 16) {
            COPY("cg");  // past the L1 cache, which only the widest copies can go
        } else {
            COPY("ca");
        }
#undef COPY
    }
}

// The pieces that a warp multiplies at one time.
template <class P, class S>
struct Fragments {
    static constexpr int readsOfB = S::piecesAcross / P::readTogether;
    typename P::OfA a[S::piecesDown];
    typename P::OfB b[readsOfB];

    __device__ __forceinline__ void read(const Tiles<P, S>& tiles, int k, Place warp) {
#pragma unroll
        for (int i = 0; i < S::piecesDown; ++i) P::readA(a[i], &tiles.a[warp.row + 16 * i][k], tiles.pitchOfA);
#pragma unroll
        for (int j = 0; j < readsOfB; ++j) {
            P::readB(b[j], &tiles.b[k][warp.column + 8 * P::readTogether * j], tiles.pitchOfB);
        }
    }

    __device__ __forceinline__ void multiplyInto(typename P::Sum* sums) const {
#pragma unroll
        for (int i = 0; i < S::piecesDown; ++i) {
#pragma unroll
            for (int along = 0; along < S::piecesAcross; ++along) {
                const int j = i % 2 == 0 ? along : S::piecesAcross - 1 - along;
                P::multiply(sums + 4 * (i * S::piecesAcross + j), a[i], b[j / P::readTogether][j % P::readTogether]);
            }
        }
    }
};

// A lane has two neighbouring columns of each piece. Where pieces are interleaved, theirs make one longer run.
template <class P, class S, class T>
__device__ __forceinline__ void store(const typename P::Sum* sums, const Job<T>& job, Place corner) {
    constexpr int run = 2 * P::interleaved;
    constexpr int width = run < widest<T> ? run : widest<T>;
#pragma unroll
    for (int i = 0; i < 2 * S::piecesDown; ++i) {
#pragma unroll
        for (int held = 0; held < 2 * S::piecesAcross; held += width) {
            Vector<T, width> vector;
#pragma unroll
            for (int e = 0; e < width; ++e) {
                const int inRun = held % run + e;
                const int piece = i / 2 * S::piecesAcross + held / run * P::interleaved + inRun % P::interleaved;
                vector.at[e] = static_cast<T>(sums[4 * piece + i % 2 * 2 + inRun / P::interleaved]);
            }
            storeVector(job.c, job.n, corner.row + 8 * i + group(),
                        corner.column + (held / run * 4 + member()) * run + held % run, vector);
        }
    }
}

// Each copy moves `width` elements.
template <class P, class S, int width>
__global__ void __launch_bounds__(S::threads, S::blocksPerSm)
    multiplyOnTensorCores([[maybe_unused]] Job<typename P::Element> job) {
#if __CUDA_ARCH__ >= 800
    extern __shared__ uint4 sharedMemory[];
    auto* const ring = reinterpret_cast<Tiles<P, S>*>(sharedMemory);
    const int warp = threadIdx.x / cuda::lanesPerWarp;
    const Place mine{warp / S::warpsAcross * S::warpRows, warp % S::warpsAcross * S::warpColumns};

    for (int turn = 0; const Task task = job.schedule.task(blockIdx.x, turn); ++turn) {
        const int top = task.tileRow * S::rows;
        const int left = task.tileColumn * S::columns;

        // Every request is one batch of copies, even an empty one past the end, so that counting batches finds a step.
        const auto request = [&](int step, Tiles<P, S>& tiles) {
            if (step < task.endStep) {
                startCopy<S::depth, width, S::threads>(tiles.a, job.a, job, {top, step * S::depth});
                startCopy<S::columns, width, S::threads>(tiles.b, job.b, job, {step * S::depth, left});
            }
            __pipeline_commit();
        };
        const auto awaitOldest = [] {
            __pipeline_wait_prior(S::stages - 2);  // this thread's share has arrived
            __syncthreads();                       // so has everyone's, and all are done with the tiles before
        };
        __syncthreads();  // all are done with the last task's tiles
#pragma unroll 1
        for (int stage = 0; stage < S::stages - 1; ++stage) request(task.firstStep + stage, ring[stage]);
        awaitOldest();

        typename P::Sum sums[4 * S::piecesDown * S::piecesAcross] = {};
        Fragments<P, S> fragments[2];  // one is multiplied while the other is read
        fragments[0].read(ring[0], 0, mine);
        int current = 0;
        int vacant = S::stages - 1;
        for (int step = task.firstStep; step < task.endStep; ++step) {
            constexpr int slices = S::depth / P::depth;
            static_assert(slices % 2 == 0);
#pragma unroll
            for (int slice = 0; slice < slices; ++slice) {
                if (slice == slices - 1) {
                    awaitOldest();
                    vacant = current;
                    current = current + 1 == S::stages ? 0 : current + 1;
                }
                fragments[(slice + 1) % 2].read(ring[current], (slice + 1) % slices * P::depth, mine);
                fragments[slice % 2].multiplyInto(sums);
                if (slice == 0) request(step + S::stages - 1, ring[vacant]);
            }
        }
        if (collectSums<S::threads>(sums, job, task)) store<P, S>(sums, job, {top + mine.row, left + mine.column});
    }
#endif
}

template <class P, class S, int width = widest<typename P::Element>, class T = typename P::Element>
Kernel<T> kernel(Costs costs) {
    constexpr int sharedBytes = S::stages * sizeof(Tiles<P, S>);
    return {{S::rows, S::columns, S::depth, S::blocksPerSm, 1, costs},
            width,
            reinterpret_cast<const void*>(multiplyOnTensorCores<P, S, width>),
            sharedBytes,
            [](const Job<T>& job) {
                multiplyOnTensorCores<P, S, width><<<job.schedule.workers, S::threads, sharedBytes>>>(job);
            }};
}

}  // namespace warpglass::matmul::tensor

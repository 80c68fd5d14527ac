// Never let the arithmetic wait: fetch the next values while multiplying these.
//
// Three changes to the register-tiled kernel, in true FP32 or FP64:
//   Warp tiles. A warp owns a compact rectangle of C, so its lanes ask shared memory for the same few values, and one
//     read serves them all.
//   Vector loads. Values move in quads. A is transposed on its way into shared memory, so that its columns are quads
//     as well.
//   Double buffering, twice. The next tiles travel from global memory while this pair is multiplied, and the values for
//     the next k travel from shared memory during this one.
//
// The last tenth comes from the registers themselves. They lie in two banks, each of which gives one value a cycle, and
// a multiply-add needs three. It runs at full speed only if one is left over from the instruction before, and the other
// two are in different banks. See multiplyInto and released.
//
// The kernel comes in several shapes. forecast.cuh picks one for the size, and schedule.cuh deals out its tiles.

#include "gpu/experiments/matmul/planning/trial.cuh"

namespace warpglass::matmul {
namespace tuned {

template <class T>
using Quad = Vector<T, 4>;

template <class T>
__device__ Quad<T> quadAt(const T& first) {
    return reinterpret_cast<const Quad<T>&>(first);
}

// A warp's lanes stand in 4 rows of 8, each on a square of 4 × 4 elements. That pattern repeats over the warp's tile.
constexpr int patternRows = 4 * 4;
constexpr int patternColumns = 8 * 4;

// A block's tile, the values of k in one step, and a thread's squares.
template <int tileRows, int tileColumns, int stepDepth, int down, int across, int blocks>
struct Shape {
    static constexpr int rows = tileRows, columns = tileColumns, depth = stepDepth;
    static constexpr int squaresDown = down, squaresAcross = across, blocksPerSm = blocks;
    static constexpr int warpRows = squaresDown * patternRows;
    static constexpr int warpColumns = squaresAcross * patternColumns;
    static constexpr int warpsAcross = columns / warpColumns;
    static constexpr int threads = rows / warpRows * warpsAcross * cuda::lanesPerWarp;
    static constexpr int sums = 16 * squaresDown * squaresAcross;
};

template <class T, class S>
struct Tiles {
    struct {
        T column[4][S::rows];
        Quad<T> spare[32 / S::depth];  // spreads the writers over the banks
    } a[S::depth / 4];
    T b[S::depth][S::columns];
};

// One thread's share of a pair of tiles, on its way from global to shared memory.
//
// The edges cost the loop nothing. A row or column beyond them is replaced by the last one, since its sums are never
// stored. And the steps of k are lined up with the end, so that only the first can be short.
template <class T, class S, bool aligned>
struct Shipment {
    static constexpr int turnsA = S::rows * S::depth / 4 / S::threads;
    static constexpr int turnsB = S::depth * S::columns / 4 / S::threads;
    const T* inA[turnsA];
    const T* inB[turnsB];
    int columnsLeft;
    Quad<T> fromA[turnsA] = {};
    Quad<T> fromB[turnsB] = {};

    __device__ static void load(Quad<T>& quad, const T* first, int from, int to) {
        if constexpr (aligned) {
            if (from <= 0) quad = quadAt(*first);
        } else {
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                if (from <= i && i < to) quad.at[i] = first[i];
            }
        }
    }

    // Fetches the first step, with zeros where k is negative.
    __device__ Shipment(const Job<T>& job, Place corner, int firstStep) {
        const int end = aligned ? (job.n + 3) / 4 * 4 : job.n;
        const int start = end - (job.schedule.steps - firstStep) * S::depth;
#pragma unroll
        for (int turn = 0; turn < turnsA; ++turn) {
            const auto [row, k] = vectorToCopy<S::depth, 4, S::threads>(turn);
            inA[turn] = job.a + min(corner.row + row, job.n - 1) * job.pitch + start + k;
            load(fromA[turn], inA[turn], -(start + k), 4);
        }
#pragma unroll
        for (int turn = 0; turn < turnsB; ++turn) {
            const auto [k, inTile] = vectorToCopy<S::columns, 4, S::threads>(turn);
            const int column = min(corner.column + inTile, (job.n - 1) / 4 * 4);
            inB[turn] = job.b + (start + k) * job.pitch + column;
            columnsLeft = job.n - column;
            if (start + k >= 0) load(fromB[turn], inB[turn], 0, columnsLeft);
        }
    }

    // A load does not hold the thread up. Only the first use of its value does.
    __device__ void fetchNext(int pitch) {
#pragma unroll
        for (int turn = 0; turn < turnsA; ++turn) load(fromA[turn], inA[turn] += S::depth, 0, 4);
#pragma unroll
        for (int turn = 0; turn < turnsB; ++turn) load(fromB[turn], inB[turn] += S::depth * pitch, 0, columnsLeft);
    }

    __device__ void deliver(Tiles<T, S>& tiles) const {
#pragma unroll
        for (int turn = 0; turn < turnsA; ++turn) {
            const auto [row, k] = vectorToCopy<S::depth, 4, S::threads>(turn);
#pragma unroll
            for (int i = 0; i < 4; ++i) tiles.a[k / 4].column[i][row] = fromA[turn].at[i];
        }
#pragma unroll
        for (int turn = 0; turn < turnsB; ++turn) {
            const auto [k, column] = vectorToCopy<S::columns, 4, S::threads>(turn);
            reinterpret_cast<Quad<T>&>(tiles.b[k][column]) = fromB[turn];
        }
    }
};

// What one thread needs for one k: its part of a column of A, and of a row of B.
template <class T, class S>
struct Factors {
    Quad<T> a[S::squaresDown];
    Quad<T> b[S::squaresAcross];

    __device__ void read(const Tiles<T, S>& tiles, int k, Place mine) {
#pragma unroll
        for (int i = 0; i < S::squaresDown; ++i)
            a[i] = quadAt(tiles.a[k / 4].column[k % 4][mine.row + i * patternRows]);
#pragma unroll
        for (int j = 0; j < S::squaresAcross; ++j) b[j] = quadAt(tiles.b[k][mine.column + j * patternColumns]);
    }

    // To and fro along the rows, so that each product shares a factor with the one before, even at the turns.
    __device__ void multiplyInto(T (&sums)[S::sums]) const {
        constexpr int columns = 4 * S::squaresAcross;
#pragma unroll
        for (int i = 0; i < 4 * S::squaresDown; ++i) {
#pragma unroll
            for (int along = 0; along < columns; ++along) {
                const int j = i % 2 == 0 ? along : columns - 1 - along;
                sums[i * columns + j] += a[i / 4].at[i % 4] * b[j / 4].at[j % 4];
            }
        }
    }
};

// A quad is stored from four registers in a row. Sums that had to end there would be tied to the same banks as the
// quads of B that are added to them. Adding zero makes a copy, and so lets the compiler keep them where it likes.
template <class T>
__device__ Quad<T> released(const T* sums) {
    return {sums[0] + 0, sums[1] + 0, sums[2] + 0, sums[3] + 0};
}

template <class T, class S, bool aligned>
__global__ void __launch_bounds__(S::threads, S::blocksPerSm) multiplyTuned(Job<T> job) {
    __shared__ Tiles<T, S> tiles[2];
    const int warp = threadIdx.x / cuda::lanesPerWarp;
    const int lane = threadIdx.x % cuda::lanesPerWarp;
    const Place mine{warp / S::warpsAcross * S::warpRows + lane / 8 * 4,  // this thread's first square in the tile
                     warp % S::warpsAcross * S::warpColumns + lane % 8 * 4};

    for (int turn = 0; const Task task = job.schedule.task(blockIdx.x, turn); ++turn) {
        const Place corner{task.tileRow * S::rows, task.tileColumn * S::columns};
        Shipment<T, S, aligned> shipment(job, corner, task.firstStep);
        __syncthreads();  // all are done with the last task's tiles
        shipment.deliver(tiles[0]);
        if (task.endStep - task.firstStep > 1) shipment.fetchNext(job.pitch);
        __syncthreads();

        T sums[S::sums] = {};
        Factors<T, S> factors[2];
        factors[0].read(tiles[0], 0, mine);
        int current = 0;
        for (int stepsLeft = task.endStep - task.firstStep; stepsLeft > 0; --stepsLeft) {
#pragma unroll
            for (int k = 0; k < S::depth; ++k) {
                if (k == S::depth - 1) {
                    // The last factors are in registers already, so change tiles now. One barrier is enough: all
                    // reading of the pair that is overwritten here ended before the previous one.
                    current = 1 - current;
                    shipment.deliver(tiles[current]);
                    if (stepsLeft > 2) shipment.fetchNext(job.pitch);
                    __syncthreads();
                }
                factors[(k + 1) % 2].read(tiles[current], (k + 1) % S::depth, mine);
                factors[k % 2].multiplyInto(sums);
            }
        }

        if (!collectSums<S::threads>(sums, job, task)) continue;
#pragma unroll
        for (int i = 0; i < 4 * S::squaresDown; ++i) {
            const int row = corner.row + mine.row + i / 4 * patternRows + i % 4;
#pragma unroll
            for (int j = 0; j < S::squaresAcross; ++j) {
                storeVector(job.c, job.n, row, corner.column + mine.column + j * patternColumns,
                            released(sums + 4 * (i * S::squaresAcross + j)));
            }
        }
    }
}

template <class T, class S, bool aligned>
Kernel<T> kernel(Costs costs) {
    return {{S::rows, S::columns, S::depth, S::blocksPerSm, 1, costs},
            aligned ? 4 : 1,
            reinterpret_cast<const void*>(multiplyTuned<T, S, aligned>),
            0,
            [](const Job<T>& job) { multiplyTuned<T, S, aligned><<<job.schedule.workers, S::threads>>>(job); }};
}

// The shapes to choose from.
template <class T>
std::vector<Kernel<T>> kernels() {
    if constexpr (sizeof(T) == 4) {
        return {kernel<T, Shape<128, 128, 8, 4, 2, 2>, true>({670, 730, 0, 2860}),
                kernel<T, Shape<64, 64, 32, 2, 1, 3>, true>({820, 820, 1420, 570}),
                kernel<T, Shape<64, 64, 16, 2, 1, 4>, false>({500, 500, 2000, 580}),
                kernel<T, Shape<32, 32, 32, 1, 1, 6>, true>({290, 380, 1220, 460})};
    } else {
        return {kernel<T, Shape<128, 64, 8, 4, 1, 2>, true>({830, 910, 2880, 2500}),
                kernel<T, Shape<32, 32, 16, 1, 1, 4>, true>({490, 650, 200, 760})};
    }
}

}  // namespace tuned

// The rest is the host's side.

template <class T>
TrialPointer makeTuned(const Setup<T>& setup) {
    return std::make_unique<PlannedTrial<T>>(setup, tuned::kernels<T>());
}

template TrialPointer makeTuned(const Setup<float>&);
template TrialPointer makeTuned(const Setup<double>&);

}  // namespace warpglass::matmul

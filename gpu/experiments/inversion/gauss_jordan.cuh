// Gauss-Jordan elimination on rows that stay in registers.
//
// The textbook reduces [A | I] until A's half is diagonal. Each step clears one column of A's half and changes one more
// column of I's half, so n columns always hold all that is worth keeping: what is left of A, and what was added to I.
//
// Registers cannot be indexed by a variable, which has two consequences.
//   Columns rotate. A cleared column drops off the front, the others move down, and the new one joins at the back. The
//     move is free, since a multiply-add may write to any register, and one loop body then serves every step.
//   Fetching the pivot's row is dear: a choice among the lane's rows and a shuffle, for every element. So only a panel
//     of four columns takes the steps one by one. The other columns then catch up with all four at once.

#pragma once

#include "gpu/experiments/inversion/sub_warp.cuh"

namespace warpglass::inversion {

inline constexpr int panelWidth = 4;

// A division calls a subroutine for unusual values, and the call costs registers that the rows need. The approximation
// has no branch, and is off by at most one unit in the last place.
__device__ inline float reciprocalOf(float value) {
    float reciprocal;
    asm("rcp.approx.f32 %0, %1;" : "=f"(reciprocal) : "f"(value));
    return reciprocal;
}
__device__ inline double reciprocalOf(double value) {
    return 1 / value;
}

// One lane's rows. Every loop over them is unrolled, which is what keeps them in registers.
template <class T, int n>
struct Rows {
    using Sub = SubWarp<T, n>;
    static constexpr unsigned waiting = ~unsigned{largestN - 1};
    static constexpr int pitch = Packet<T>::padded(n - 1);  // of the pivots' rows in shared memory

    T a[Sub::slots][n];
    T scale[Sub::slots] = {};     // one over the row's pivot. Dividing is left to the end, so all rows take like steps
    unsigned stepOf[Sub::slots];  // at which the row was the pivot; until then, `waiting` plus the row's number

    // A spare row holds rubbish, which goes nowhere, since it never waits to be a pivot.
    __device__ __forceinline__ explicit Rows(Staging<T, n>& staging) {
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            stepOf[slot] = Sub::hasRowIn(slot) ? waiting + Sub::rowIn(slot) : n;
#pragma unroll
            for (int j = 0; j < n; ++j) a[slot][j] = staging(Sub::rowIn(slot), j);
        }
    }

    // Step k, on the first `width` columns: clears column 0 in every row but the pivot's.
    template <int width>
    __device__ __forceinline__ void step(int k, unsigned pivotRow) {
        bool isPivot[Sub::slots];
        T above[width];
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) isPivot[slot] = stepOf[slot] == waiting + pivotRow;
#pragma unroll
        for (int j = 0; j < width; ++j) {
            T offered = a[0][j];
#pragma unroll
            for (int slot = 1; slot < Sub::slots; ++slot) {
                const T element = a[slot][j];
                offered = isPivot[slot] ? element : offered;
            }
            above[j] = Sub::read(offered, pivotRow);
        }

        const T reciprocal = reciprocalOf(above[0]);
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            const T multiplier = isPivot[slot] ? 0 : -a[slot][0] * reciprocal;
#pragma unroll
            for (int j = 1; j < width; ++j) a[slot][j - 1] = a[slot][j] + multiplier * above[j];
            a[slot][width - 1] = multiplier;  // times the 1 that the pivot's row has in I
            scale[slot] = isPivot[slot] ? reciprocal : scale[slot];
            stepOf[slot] = isPivot[slot] ? k : stepOf[slot];
        }
    }

    // The panel now says how much of each of its pivots' rows has been added to every row. The same is added to the
    // other columns, with those rows passed through shared memory, where one instruction reads sixteen bytes.
    template <int width>
    __device__ __forceinline__ void catchUp(int firstStep, T* pivotRows) {
        __syncwarp();  // the last panel's have been read
        T panel[Sub::slots][width];
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            if (const unsigned t = stepOf[slot] - firstStep; t < width) {
#pragma unroll
                for (int j = width; j < n; ++j) pivotRows[t * pitch + j - width] = a[slot][j];
            }
#pragma unroll
            for (int t = 0; t < width; ++t) panel[slot][t] = a[slot][t];
        }
        __syncwarp();

#pragma unroll
        for (int j = 0; j < n - width; ++j) {
#pragma unroll
            for (int t = 0; t < width; ++t) {
                const T above = pivotRows[t * pitch + j];
#pragma unroll
                for (int slot = 0; slot < Sub::slots; ++slot) a[slot][j + width] += panel[slot][t] * above;
            }
#pragma unroll
            for (int slot = 0; slot < Sub::slots; ++slot) a[slot][j] = a[slot][j + width];
        }
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
#pragma unroll
            for (int t = 0; t < width; ++t) a[slot][n - width + t] = panel[slot][t];  // the panel joins at the back
        }
    }

    template <int width>
    __device__ __forceinline__ void eliminatePanel(int firstStep, T* pivotRows, auto choosePivot) {
#pragma unroll
        for (int k = firstStep; k < firstStep + width; ++k) step<width>(k, choosePivot(*this, k));
        if constexpr (width < n) catchUp<width>(firstStep, pivotRows);
    }

    // The pivot's row of step k has become row k of the inverse. The column that step k made came from that row's 1 in
    // I, so it belongs in the column with that row's number.
    __device__ __forceinline__ void write(Staging<T, n>& staging, unsigned char* rowOfStep) const {
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            if (Sub::hasRowIn(slot)) rowOfStep[stepOf[slot]] = Sub::rowIn(slot);
        }
        __syncwarp();
        int columns[n];
#pragma unroll
        for (int k = 0; k < n; ++k) columns[k] = rowOfStep[k];
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            if (!Sub::hasRowIn(slot)) continue;
#pragma unroll
            for (int k = 0; k < n; ++k) staging(stepOf[slot], columns[k]) = a[slot][k] * scale[slot];
            staging(stepOf[slot], Sub::rowIn(slot)) += scale[slot];  // the 1 itself
        }
    }
};

// `choosePivot(rows, k)` gives the pivot's row for step k, whose column is then column 0.
template <class T, int n>
__device__ __forceinline__ void invertByGaussJordan(const Job<T>& job, auto choosePivot) {
    using Sub = SubWarp<T, n>;
    __shared__ Staging<T, n> stagingOfWarp[Sub::warpsPerBlock];
    __shared__ __align__(16) T pivotRows[Sub::perBlock][Packet<T>::padded(panelWidth * Rows<T, n>::pitch)];
    __shared__ unsigned char rowOfStep[Sub::perBlock][n];

    Staging<T, n>& staging = stagingOfWarp[threadIdx.x / cuda::lanesPerWarp];
    staging.load(job);
    Rows<T, n> rows(staging);

    constexpr int leftOver = n % panelWidth;
    if constexpr (n >= panelWidth) {
#pragma unroll 1
        for (int k = 0; k < n - leftOver; k += panelWidth) {
            rows.template eliminatePanel<panelWidth>(k, pivotRows[Sub::inBlock()], choosePivot);
        }
    }
    if constexpr (leftOver > 0) {
        rows.template eliminatePanel<leftOver>(n - leftOver, pivotRows[Sub::inBlock()], choosePivot);
    }

    rows.write(staging, rowOfStep[Sub::inBlock()]);
    staging.store(job);
}

}  // namespace warpglass::inversion

// Gauss-Jordan elimination on rows that stay in registers.
//
// The textbook reduces [A | I] until A's half is diagonal. Each step clears one column of A's half and fills one column
// of I's half, so n columns always hold all that is worth keeping.
//
// Registers cannot be indexed by a variable. So each step drops the cleared column from the front, moves the others
// down one place, and puts the new one at the back. The move is free, since a multiply-add may write to any register.
// The column to clear is then always column 0, and one short loop body serves every step.

#pragma once

#include "gpu/experiments/inversion/sub_warp.cuh"

namespace warpglass::inversion {

// One lane's rows. Every loop over them is unrolled, which is what keeps them in registers.
template <class T, int n>
class Rows {
    using Sub = SubWarp<T, n>;

public:
    __device__ __forceinline__ explicit Rows(Staging<T, n>& staging) {
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            const int row = Sub::rowIn(slot);
#pragma unroll
            for (int j = 0; j < n; ++j) a_[slot][j] = row < n ? staging(row, j) : 0;
        }
        __syncwarp();  // the inverses will overwrite what other lanes read here
    }

    // The row's element in the column that the next step clears.
    __device__ __forceinline__ T leading(int slot) const { return a_[slot][0]; }

    // Clears the leading column of every row but the pivot's, which the given lane has in the given slot.
    __device__ __forceinline__ void eliminate(int pivotLane, int pivotSlot) {
        const T reciprocal = 1 / ofPivotRow(0, pivotLane, pivotSlot);
        bool isPivot[Sub::slots];
        T multiplier[Sub::slots];
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            isPivot[slot] = slot == pivotSlot && Sub::lane() == pivotLane;
            multiplier[slot] = isPivot[slot] ? 0 : -a_[slot][0] * reciprocal;
            if (isPivot[slot]) scale_[slot] = reciprocal;
        }
#pragma unroll
        for (int j = 1; j < n; ++j) {
            const T above = ofPivotRow(j, pivotLane, pivotSlot);
#pragma unroll
            for (int slot = 0; slot < Sub::slots; ++slot) a_[slot][j - 1] = a_[slot][j] + multiplier[slot] * above;
        }
        // The new column was 1 in the pivot's row and 0 in the others.
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) a_[slot][n - 1] = isPivot[slot] ? 1 : multiplier[slot];
    }

    // After n steps: the row's element in the column that step k made. Dividing a row by its pivot is left until here,
    // so that the steps can treat all rows alike.
    __device__ __forceinline__ T result(int slot, int k) const { return a_[slot][k] * scale_[slot]; }

private:
    __device__ __forceinline__ T ofPivotRow(int j, int pivotLane, int pivotSlot) const {
        T offered = a_[0][j];
#pragma unroll
        for (int slot = 1; slot < Sub::slots; ++slot) {
            const T element = a_[slot][j];
            offered = slot == pivotSlot ? element : offered;
        }
        return Sub::read(offered, pivotLane);
    }

    T a_[Sub::slots][n];
    T scale_[Sub::slots] = {};
};

}  // namespace warpglass::inversion

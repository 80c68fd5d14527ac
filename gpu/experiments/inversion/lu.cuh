// The steps that the LU kernels share. They factorise A = LU in place: U on and above the diagonal, and below it L,
// whose own diagonal is all ones and is not stored. Column j of the inverse is then the x that solves LUx = e_j.
//
// `a` is a tile in shared memory. Every step is inlined, so in a kernel whose n is a constant it is one here too.

#pragma once

#include "gpu/experiments/inversion/team.cuh"

namespace warpglass::inversion {

// Neighbouring lanes read neighbouring elements, a row at a time.
template <class T>
__device__ __forceinline__ void load(const auto& a, const Team& team, const Job<T>& job) {
    const T* matrix = job.matrices + team.matrix * a.n * a.n;
#pragma unroll
    for (int i = 0; i < a.n; ++i) a(i, team.column) = matrix[i * a.n + team.column];
    team.sync();
}

// Step k of the factorisation: takes a multiple of row k from each row below it.
__device__ __forceinline__ void eliminate(const auto& a, const Team& team, int k) {
    const int j = team.column;

    // The multipliers are column k of L. For this one line, lane j works on row j.
    if (j > k) a(j, k) /= a(k, k);
    team.sync();  // every lane needs all the multipliers

    if (j > k) {
        const auto above = a(k, j);
#pragma unroll  // from the bottom up, since that end is a constant when n is
        for (int i = a.n - 1; i > 0; --i) {
            if (i == k) break;
            a(i, j) -= a(i, k) * above;
        }
    }
    team.sync();  // the next step reads column k + 1, which one lane wrote
}

// Swaps row k with the pivot's row, each lane in its own column. The right-hand side e_j must be swapped too, but it is
// a single 1, so it is enough to follow the row that holds it.
__device__ __forceinline__ void swapRows(const auto& a, const Team& team, int k, int pivotRow, int& rowOfOne) {
    team.sync();  // the search has read column k, which is about to change
    const auto pivot = a(pivotRow, team.column);
    a(pivotRow, team.column) = a(k, team.column);
    a(k, team.column) = pivot;
    team.sync();
    rowOfOne = rowOfOne == k ? pivotRow : rowOfOne == pivotRow ? k : rowOfOne;
}

// Each lane solves for its own column of the inverse, in an array of `capacity` elements. All lanes of a team read the
// same factor at once, and need nothing from each other. The sync after each row is there for the compiler, which would
// otherwise read factors many rows ahead, into registers that are better spent on more warps.
template <int capacity, class T>
__device__ __forceinline__ void solve(const auto& a, const Team& team, const Job<T>& job, int rowOfOne) {
    // A division takes ten instructions, so each lane inverts one element of the diagonal for all.
    a(team.column, team.column) = 1 / a(team.column, team.column);
    team.sync();

    T x[capacity];

    // Forwards through L.
#pragma unroll
    for (int i = 0; i < a.n; ++i) {
        T sum = i == rowOfOne ? 1 : 0;
#pragma unroll
        for (int m = 0; m < i; ++m) sum -= a(i, m) * x[m];
        x[i] = sum;
        team.sync();
    }

    // Backwards through U.
    T* inverse = job.inverses + team.matrix * a.n * a.n;
#pragma unroll
    for (int i = a.n - 1; i >= 0; --i) {
        T sum = x[i];
#pragma unroll
        for (int m = i + 1; m < a.n; ++m) sum -= a(i, m) * x[m];
        x[i] = sum * a(i, i);
        inverse[i * a.n + team.column] = x[i];
        team.sync();
    }
}

}  // namespace warpglass::inversion

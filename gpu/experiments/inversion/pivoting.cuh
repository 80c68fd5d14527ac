// LU with partial pivoting, given a way to search for the pivot.

#pragma once

#include "gpu/experiments/inversion/lu.cuh"

namespace warpglass::inversion {

// Each search must see the column as the earlier steps have left it. Choosing all pivots beforehand looks the same but
// is not: in (2, 2, 0), (1, 1, 1), (0, 0.5, 1) it keeps the second row, whose pivot the first step then turns to zero.
template <int n, auto findPivotRow, class T>
__device__ __forceinline__ void invertWithPivoting(const Job<T>& job) {
    const Team team(n, job.count);
    if (team.idle) return;
    const Tile<T> a(n, team);
    load(a, team, job);

    int rowOfOne = team.column;
#pragma unroll 1
    for (int k = 0; k < n - 1; ++k) {
        swapRows(a, team, k, findPivotRow(a, team, k), rowOfOne);
        eliminate(a, team, k);
    }
    if (!job.factoriseOnly) solve<n>(a, team, job, rowOfOne);
}

}  // namespace warpglass::inversion

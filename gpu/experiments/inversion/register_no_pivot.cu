// Gauss-Jordan elimination in registers, taking the rows in order: what is left when pivoting is not needed.
//
// The search goes, and so does the choice among a lane's rows before each shuffle, since the compiler knows which slot
// holds the pivot's row. It is safe only for matrices such as the diagonally dominant.

#include "gpu/experiments/inversion/gauss_jordan.cuh"

namespace warpglass::inversion {

template <class T, int n>
__global__ void invertInRegistersNoPivot(Job<T> job) {
    using Sub = SubWarp<T, n>;
    __shared__ Staging<T, n> staging;
    staging.load(job);
    Rows<T, n> rows(staging);

    // The rows are dealt out like cards: the first few are in slot 0 of each lane, the next in slot 1.
#pragma unroll
    for (int slot = 0; slot < Sub::slots; ++slot) {
        const int lanesWithRow = min(Sub::lanes, n - slot * Sub::lanes);
#pragma unroll 1
        for (int lane = 0; lane < lanesWithRow; ++lane) rows.eliminate(lane, slot);
    }

#pragma unroll
    for (int slot = 0; slot < Sub::slots; ++slot) {
        if (const int row = Sub::rowIn(slot); row < n) {
#pragma unroll
            for (int k = 0; k < n; ++k) staging(row, k) = rows.result(slot, k);
        }
    }
    staging.store(job);
}

template <class T>
Kernel<T> registerNoPivotKernel(int size) {
    return forSize(size, []<int n>(Size<n>) { return SubWarp<T, n>::kernel(invertInRegistersNoPivot<T, n>); });
}

template Kernel<float> registerNoPivotKernel(int);
template Kernel<double> registerNoPivotKernel(int);

}  // namespace warpglass::inversion

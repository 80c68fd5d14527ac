// Gauss-Jordan elimination in registers, with partial pivoting that never moves a row.
//
// The LU kernels go to shared memory for every multiply-add. Here a few lanes hold a matrix in their registers, and
// only the pivot's row travels, by shuffle. Swapping rows would cost as much again, so the pivot's row stays where it
// is and is only marked as used. The order is put right for free, when the result is written out.

#include "gpu/experiments/inversion/gauss_jordan.cuh"

namespace warpglass::inversion {

constexpr unsigned rowBits = largestN - 1;

// A row's bid to be the pivot, as one integer, so that a round of the search is one shuffle and one max. The bits of a
// magnitude are ordered as magnitudes are. The lowest five give way to the row's number, which blurs only elements that
// agree to four digits. Setting the sign bit drops the sign, and beats the 0 that a used row bids.
__device__ inline unsigned bid(unsigned leadingBits, int row) {
    return (leadingBits & ~rowBits) | 0x80000000 | row;
}
__device__ inline unsigned leadingBitsOf(float value) {
    return __float_as_uint(value);
}
__device__ inline unsigned leadingBitsOf(double value) {
    return __double2hiint(value);
}

template <class T, int n>
__global__ void invertInRegisters(Job<T> job) {
    using Sub = SubWarp<T, n>;
    __shared__ Staging<T, n> staging;
    __shared__ unsigned char pivotRowOfStep[n][Sub::perBlock];
    staging.load(job);
    Rows<T, n> rows(staging);

    constexpr int unused = -1;
    int stepOf[Sub::slots];  // at which each row was the pivot
#pragma unroll
    for (int slot = 0; slot < Sub::slots; ++slot) stepOf[slot] = unused;

#pragma unroll 1
    for (int k = 0; k < n; ++k) {
        // The best bid among this lane's rows, and then in the sub-warp. Even among NaNs, exactly one unused row wins.
        unsigned best = 0;
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            const int row = Sub::rowIn(slot);
            if (row < n && stepOf[slot] == unused) best = max(best, bid(leadingBitsOf(rows.leading(slot)), row));
        }
#pragma unroll
        for (int distance = 1; distance < Sub::lanes; distance *= 2) {
            best = max(best, __shfl_xor_sync(cuda::allLanes, best, distance));
        }
        const int pivotRow = best & rowBits;

        rows.eliminate(pivotRow % Sub::lanes, pivotRow / Sub::lanes);

#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) stepOf[slot] = Sub::rowIn(slot) == pivotRow ? k : stepOf[slot];
        if (Sub::lane() == 0) pivotRowOfStep[k][Sub::inBlock()] = pivotRow;
    }
    __syncwarp();

    // The pivot's row of step k has become row k of the inverse. The column that step k made came from that row's 1 in
    // the identity, so it belongs in the column with that row's number.
#pragma unroll
    for (int k = 0; k < n; ++k) {
        const int column = pivotRowOfStep[k][Sub::inBlock()];
#pragma unroll
        for (int slot = 0; slot < Sub::slots; ++slot) {
            if (Sub::rowIn(slot) < n) staging(stepOf[slot], column) = rows.result(slot, k);
        }
    }
    staging.store(job);
}

template <class T>
Kernel<T> registerKernel(int size) {
    return forSize(size, []<int n>(Size<n>) { return SubWarp<T, n>::kernel(invertInRegisters<T, n>); });
}

template Kernel<float> registerKernel(int);
template Kernel<double> registerKernel(int);

}  // namespace warpglass::inversion

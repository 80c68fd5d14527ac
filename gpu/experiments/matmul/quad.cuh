// Four neighbours in a row, moved sixteen bytes an instruction.

#pragma once

namespace warpglass::matmul {

template <class T>
struct alignas(16) Quad {
    T at[4];
};

// Whether the quad that starts here can move as a whole. Its column is a multiple of 4, so it is aligned if the rows
// are. `ragged` is false when n is a multiple of the kernel's tile, and then the compiler drops every test of an edge.
template <bool ragged>
__device__ bool isWholeQuad(int n, int row, int column) {
    return !ragged || (n % 4 == 0 && row < n && column < n);
}

// The quad at `first`, which is in the given row and column. Beyond the edges it reads zeros, which add nothing to any
// sum.
template <bool ragged, class T>
__device__ Quad<T> loadQuad(const T* first, int n, int row, int column) {
    if (isWholeQuad<ragged>(n, row, column)) return *reinterpret_cast<const Quad<T>*>(first);
    Quad<T> quad;
#pragma unroll
    for (int i = 0; i < 4; ++i) quad.at[i] = row < n && column + i < n ? first[i] : 0;
    return quad;
}

template <bool ragged, class T>
__device__ void storeQuad(T* matrix, int n, int row, int column, const Quad<T>& quad) {
    if (isWholeQuad<ragged>(n, row, column)) {
        *reinterpret_cast<Quad<T>*>(matrix + row * n + column) = quad;
        return;
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        if (row < n && column + i < n) matrix[row * n + column + i] = quad.at[i];
    }
}

// A place in a tile.
struct Place {
    int row;
    int column;
};

// The threads of a block copy a tile together, a quad each in every turn, and neighbours take neighbouring quads.
template <int tileColumns, int threads>
__device__ Place quadToCopy(int turn) {
    constexpr int quadsAcross = tileColumns / 4;
    static_assert(threads % quadsAcross == 0);
    const int thread = threadIdx.x;
    return {thread / quadsAcross + turn * (threads / quadsAcross), thread % quadsAcross * 4};
}

}  // namespace warpglass::matmul

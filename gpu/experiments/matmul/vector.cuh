// Neighbours in a row, moved up to sixteen bytes an instruction.

#pragma once

namespace warpglass::matmul {

template <class T>
inline constexpr int widest = 16 / sizeof(T);

template <class T, int width>
struct alignas(width < widest<T> ? width * sizeof(T) : 16) Vector {
    T at[width];
};

// Stores what lies inside the matrix. The column is a multiple of the width, so the vector is aligned if the rows are.
template <class T, int width>
__device__ __forceinline__ void storeVector(T* matrix, int n, int row, int column, const Vector<T, width>& vector) {
    if (row >= n || column >= n) return;
    T* const first = matrix + row * n + column;
    if (n % width == 0) {
        *reinterpret_cast<Vector<T, width>*>(first) = vector;
        return;
    }
#pragma unroll
    for (int i = 0; i < width; ++i) {
        if (column + i < n) __stwb(first + i, vector.at[i]);  // a plain store, but never mixed up with the wide one
    }
}

// A place in a tile.
struct Place {
    int row;
    int column;
};

// The threads of a block copy a tile together, a vector each in every turn, and neighbours take neighbouring vectors.
template <int tileColumns, int width, int threads>
__device__ Place vectorToCopy(int turn) {
    constexpr int across = tileColumns / width;
    static_assert(threads % across == 0);
    const int thread = threadIdx.x;
    return {thread / across + turn * (threads / across), thread % across * width};
}

}  // namespace warpglass::matmul

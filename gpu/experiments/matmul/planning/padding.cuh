// Where rows do not start at multiples of sixteen bytes, first copy the factors to where they do.
//
// Wide loads and the copy engine both need that. The copy moves n² elements, and the product does n³ multiply-adds, so
// it costs far less than loading every tile in small pieces. Its time counts as part of the product's.

#pragma once

#include "gpu/cuda/grid.h"
#include "gpu/experiments/matmul/vector.cuh"

namespace warpglass::matmul {

// `padded` gets A and then B, each pitch × pitch with zeros beyond n. A thread writes one vector of each.
template <class T>
__global__ void padFactors(const T* __restrict__ a, const T* __restrict__ b, int n, T* padded, int pitch) {
    constexpr int width = widest<T>;
    const int first = cuda::threadInGrid() * width;
    const int row = first / pitch;
    const int column = first % pitch;
    if (row >= pitch) return;

    Vector<T, width> ofA{};
    Vector<T, width> ofB{};
#pragma unroll
    for (int i = 0; i < width; ++i) {
        if (row >= n || column + i >= n) continue;
        ofA.at[i] = a[row * n + column + i];
        ofB.at[i] = b[row * n + column + i];
    }
    *reinterpret_cast<Vector<T, width>*>(padded + first) = ofA;
    *reinterpret_cast<Vector<T, width>*>(padded + pitch * pitch + first) = ofB;
}

}  // namespace warpglass::matmul

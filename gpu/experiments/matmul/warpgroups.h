#pragma once

#include <functional>

#include <cuda.h>

namespace warpglass::matmul::warpgroups {

/// Only compute capability 9.0 has the instructions, and its copy engine needs rows that start at multiples of 16
/// bytes.
bool canMultiply(int n);

/// Returns a function that launches the kernel on these matrices, which are in the GPU's memory.
std::function<void()> prepare(const float* a, const float* b, float* c, int n);

/// Tells the copy engine where a matrix is, and the shape and the layout of the tiles that it is to make of it.
CUtensorMap describeTiles(const float* matrix, int n, unsigned rows, unsigned columns, CUtensorMapSwizzle swizzle);

}  // namespace warpglass::matmul::warpgroups

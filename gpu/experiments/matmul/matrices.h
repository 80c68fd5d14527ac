#pragma once

#include <string_view>
#include <vector>

#include "support/short_float.h"

namespace warpglass::matmul {

/// Up to here, the index of every element fits an int.
inline constexpr int largestN = 32768;

/// Below this, a loop over the elements is over before other threads could start on it.
inline constexpr int fewestRowsForThreads = 256;

/// The factors of C = A·B. Each is n × n, stored row after row.
template <class T>
struct Matrices {
    int n;
    std::vector<T> a;
    std::vector<T> b;
};

/// `random` is uniform on ±1, and the same in every process. `pattern` is row + column, in both.
template <class T>
Matrices<T> makeMatrices(int n, std::string_view input);

}  // namespace warpglass::matmul

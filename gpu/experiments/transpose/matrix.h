#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gpu/harness/measurement.h"

namespace warpglass::transpose {

/// Square, row by row.
struct Matrix {
    int n = 0;
    std::vector<float> values;
};

Matrix randomMatrix(int n);

enum class Expected : std::uint8_t { Copy, Transpose };

/// Nothing is computed, so nothing is rounded: the error is the count of elements that differ at all.
Verdict judge(const Matrix& input, std::span<const float> output, Expected expected);

}  // namespace warpglass::transpose

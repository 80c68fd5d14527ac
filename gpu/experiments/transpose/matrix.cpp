#include "gpu/experiments/transpose/matrix.h"

#include "gpu/harness/random.h"

namespace warpglass::transpose {

Matrix randomMatrix(int n) {
    const RandomStream random(1, 0);
    const std::int64_t count = std::int64_t{n} * n;
    Matrix matrix{n, std::vector<float>(count)};
#pragma omp parallel for if (count > 100'000)
    for (std::int64_t i = 0; i < count; ++i) matrix.values[i] = static_cast<float>(random.signedUniform(i));
    return matrix;
}

Verdict judge(const Matrix& input, std::span<const float> output, Expected expected) {
    const std::int64_t n = input.n;
    std::int64_t misses = 0;
#pragma omp parallel for reduction(+ : misses) if (n > 300)
    for (std::int64_t row = 0; row < n; ++row) {
        for (std::int64_t column = 0; column < n; ++column) {
            const std::int64_t source = expected == Expected::Copy ? row * n + column : column * n + row;
            if (output[row * n + column] != input.values[source]) ++misses;
        }
    }
    return {.error = static_cast<double>(misses), .tolerance = 0};
}

}  // namespace warpglass::transpose

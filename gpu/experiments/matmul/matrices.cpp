#include "gpu/experiments/matmul/matrices.h"

#include "gpu/harness/random.h"

namespace warpglass::matmul {

template <class T>
Matrices<T> makeMatrices(int n, std::string_view input) {
    const bool pattern = input == "pattern";
    const RandomStream forA(1, 0);
    const RandomStream forB(1, 1);
    const int elements = n * n;
    Matrices<T> matrices{n, std::vector<T>(elements), std::vector<T>(elements)};
#pragma omp parallel for if (n >= fewestRowsForThreads)
    for (int row = 0; row < n; ++row) {
        for (int column = 0; column < n; ++column) {
            const int i = row * n + column;
            matrices.a[i] = static_cast<T>(pattern ? row + column : forA.signedUniform(i));
            matrices.b[i] = static_cast<T>(pattern ? row + column : forB.signedUniform(i));
        }
    }
    return matrices;
}

template Matrices<float> makeMatrices(int n, std::string_view input);
template Matrices<double> makeMatrices(int n, std::string_view input);
template Matrices<Half> makeMatrices(int n, std::string_view input);
template Matrices<Bfloat16> makeMatrices(int n, std::string_view input);

}  // namespace warpglass::matmul

#include "gpu/experiments/inversion/batch.h"

#include <sys/mman.h>

#include "gpu/harness/random.h"

namespace warpglass::inversion {

void preferHugePages(std::span<std::byte> memory) {
    constexpr std::size_t hugePageBytes = std::size_t{2} << 20;
    void* start = memory.data();
    std::size_t bytes = memory.size();
    if (std::align(hugePageBytes, hugePageBytes, start, bytes) != nullptr) madvise(start, bytes, MADV_HUGEPAGE);
}

template <class T>
Batch<T> makeBatch(int n, std::int64_t count, Matrices kind) {
    const RandomStream random(/*seed=*/1, /*stream=*/0);
    Batch<T> batch(n, count);
#pragma omp parallel for if (batch.size() > 100'000)
    for (std::int64_t index = 0; index < count; ++index) {
        const std::span<T> matrix = batch.matrix(index);
        for (int i = 0; i < n * n; ++i) matrix[i] = static_cast<T>(random.signedUniform(index * n * n + i));
        if (kind == Matrices::Dominant) {
            for (int i = 0; i < n * n; i += n + 1) matrix[i] += std::copysign(static_cast<T>(n), matrix[i]);
        }
    }
    return batch;
}

template Batch<float> makeBatch(int, std::int64_t, Matrices);
template Batch<double> makeBatch(int, std::int64_t, Matrices);

}  // namespace warpglass::inversion

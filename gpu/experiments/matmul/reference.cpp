#include "gpu/experiments/matmul/reference.h"

#include <algorithm>
#include <array>

#include "gpu/harness/checks/mismatches.h"
#include "support/build.h"

namespace warpglass::matmul {
namespace {

template <class T>
Listing cornersOf(std::span<const T> product, const std::vector<double>& expected, int n) {
    Listing listing{"Rounding error in the corners of C", {"Row", "Column", "Computed", "Reference", "Error"}};
    for (const int corner : {0, n - 1}) {
        const int i = corner * n + corner;
        const double place = corner;
        const auto computed = static_cast<double>(product[i]);
        listing.rows.push_back({place, place, computed, expected[i], computed - expected[i]});
    }
    return listing;
}

/// Where the norm's error is too large, some element is off by more than that share of a typical one.
template <class T>
void locateErrors(std::span<const T> product, const std::vector<double>& expected, int n, double allowed,
                  Verdict& verdict) {
    Mismatches wrong("c", std::int64_t{n} * n, n);
    for (int i = 0; i < n * n; ++i) {
        const auto computed = static_cast<double>(product[i]);
        if (!(std::abs(computed - expected[i]) <= allowed)) wrong.add(i, computed, expected[i]);
    }
    wrong.describeIn(verdict);
}

/// A float holds every 16-bit float exactly.
template <IsShortFloat T>
Matrices<float> widened(const Matrices<T>& input) {
    const int n = input.n;
    Matrices<float> wide{n, std::vector<float>(input.a.size()), std::vector<float>(input.b.size())};
#pragma omp parallel for if (n >= fewestRowsForThreads)
    for (int i = 0; i < n * n; ++i) {
        wide.a[i] = static_cast<float>(static_cast<double>(input.a[i]));
        wide.b[i] = static_cast<float>(static_cast<double>(input.b[i]));
    }
    return wide;
}

template <class T>
std::vector<double> productOf(const Matrices<T>& input, [[maybe_unused]] bool gpuPresent,
                              [[maybe_unused]] const std::function<void()>& reportProgress) {
    if constexpr (IsShortFloat<T>) {
        return productOf(widened(input), gpuPresent, reportProgress);
    } else {
        if constexpr (build::hasCuda) {
            constexpr int fewestRowsForGpu = 512;
            if (gpuPresent && input.n >= fewestRowsForGpu) return referenceOnGpu(input, reportProgress);
        }
        return referenceOnHost(input);
    }
}

}  // namespace

template <class T>
std::vector<double> referenceOnHost(const Matrices<T>& input) {
    // A patch of sums that fits the first-level cache, so that B is read once for all of its rows.
    constexpr int patchRows = 8;
    constexpr int patchColumns = 128;
    const int n = input.n;
    std::vector<double> product(input.a.size());
#pragma omp parallel for collapse(2) if (n >= fewestRowsForThreads)
    for (int left = 0; left < n; left += patchColumns) {
        for (int top = 0; top < n; top += patchRows) {
            const int rows = std::min(patchRows, n - top);
            const int columns = std::min(patchColumns, n - left);
            std::array<std::array<double, patchColumns>, patchRows> sums{};
            auto excesses = sums;
            for (int k = 0; k < n; ++k) {
                const T* const b = &input.b[k * n + left];
                for (int row = 0; row < rows; ++row) {
                    const T a = input.a[(top + row) * n + k];
#pragma omp simd
                    for (int j = 0; j < columns; ++j) addProduct(a, b[j], sums[row][j], excesses[row][j]);
                }
            }
            for (int row = 0; row < rows; ++row)
                std::copy_n(sums[row].data(), columns, &product[(top + row) * n + left]);
        }
    }
    return product;
}

template <class T>
const std::vector<double>& Reference<T>::expected(const std::function<void()>& reportProgress) {
    if (expected_.empty()) expected_ = productOf(input_, gpuPresent_, reportProgress);
    return expected_;
}

template <class T>
Verdict Reference<T>::judge(std::span<const T> product, double tolerance, const std::function<void()>& reportProgress) {
    const std::vector<double>& right = expected(reportProgress);
    const int n = input_.n;
    double squaredError = 0;
    double squaredNorm = 0;
#pragma omp parallel for reduction(+ : squaredError, squaredNorm) if (n >= fewestRowsForThreads)
    for (int i = 0; i < n * n; ++i) {
        const double miss = static_cast<double>(product[i]) - right[i];
        squaredError += miss * miss;
        squaredNorm += right[i] * right[i];
    }

    // The pattern's 1 × 1 product is zero, and an exact answer must not become 0 ÷ 0.
    Verdict verdict{
        .error = squaredError == 0 ? 0 : std::sqrt(squaredError / squaredNorm),
        .tolerance = tolerance,
        .outputs = {{"first", static_cast<double>(product.front())}, {"last", static_cast<double>(product.back())}},
        .listing = cornersOf(product, right, n)};
    if (!verdict.passes()) locateErrors(product, right, n, tolerance * std::sqrt(squaredNorm) / n, verdict);
    return verdict;
}

template std::vector<double> referenceOnHost(const Matrices<float>&);
template std::vector<double> referenceOnHost(const Matrices<double>&);
template class Reference<float>;
template class Reference<double>;
template class Reference<Half>;
template class Reference<Bfloat16>;

}  // namespace warpglass::matmul

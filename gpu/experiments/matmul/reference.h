#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

#include "gpu/experiments/matmul/matrices.h"
#include "gpu/harness/measurement.h"

namespace warpglass::matmul {

/// TF32 keeps 10 bits of each factor's fraction, where a float has 23.
inline constexpr double tf32Tolerance = 2e-3;

/// 8·√n·u, where u is the unit roundoff of T. Products of 16-bit floats are summed in float, and then rounded once.
template <class T>
double toleranceFor(int n) {
    if constexpr (IsShortFloat<T>) {
        return toleranceFor<float>(n) + T::unitRoundoff;
    } else {
        return 8 * std::sqrt(n) * std::numeric_limits<T>::epsilon() / 2;
    }
}

/// One step of a reference dot product. It has to be far more accurate than what it judges. For floats, a double is.
/// For doubles, Kahan's method carries what each addition rounded away into the next, so the error does not grow with
/// n.
template <class T>
constexpr void addProduct(T a, T b, double& sum, [[maybe_unused]] double& excess) {
    if constexpr (std::is_same_v<T, float>) {
        sum += static_cast<double>(a) * static_cast<double>(b);
    } else {
        const double term = a * b - excess;
        const double next = sum + term;
        excess = (next - sum) - term;
        sum = next;
    }
}

template <class T>
std::vector<double> referenceOnHost(const Matrices<T>& input);

/// It can take a minute on a slow card, and calls `reportProgress` between its launches.
template <class T>
std::vector<double> referenceOnGpu(const Matrices<T>& input, const std::function<void()>& reportProgress = {});

/// Holds a product against A·B, which it works out when it is first asked.
template <class T>
class Reference {
public:
    Reference(const Matrices<T>& input, bool gpuPresent) : input_(input), gpuPresent_(gpuPresent) {}

    /// The error is relative, in the Frobenius norm.
    Verdict judge(std::span<const T> product, double tolerance, const std::function<void()>& reportProgress = {});

    /// Call this when the input has changed.
    void forget() { expected_.clear(); }

private:
    const std::vector<double>& expected(const std::function<void()>& reportProgress);

    const Matrices<T>& input_;
    bool gpuPresent_;
    std::vector<double> expected_;
};

}  // namespace warpglass::matmul

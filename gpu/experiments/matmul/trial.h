#pragma once

#include <algorithm>
#include <limits>

#include "gpu/experiments/matmul/reference.h"
#include "gpu/harness/trial.h"

namespace warpglass::matmul {

template <class T>
struct Setup {
    const Matrices<T>& input;
    std::span<T> product;  ///< room for C on the host, which the trials of a problem use in turn
    Reference<T>& reference;
    const Point& point;  ///< lasts only while the trial is being made
    bool gpuPresent;
    std::optional<int> plan;  ///< the number of one to take in place of the fastest. Past the last, it is skipped
};

/// The point's `threads`. Zero, or a variant without that parameter, takes every core.
int threadsOf(const Point& point);

/// Every variant ends with C in the host's memory. This much is all that a CPU variant needs.
template <class T>
class ProductTrial : public Trial {
public:
    explicit ProductTrial(const Setup<T>& setup)
        : input(setup.input), product(setup.product), reference_(setup.reference) {}

    bool onGpu() const override { return false; }
    void poison() override { std::ranges::fill(product, static_cast<T>(std::numeric_limits<double>::quiet_NaN())); }
    Verdict check() override { return reference_.judge(product, tolerance(), reportProgress); }

    std::vector<Phase> phases() override {
        return {{"multiply", [this] { multiply(); }}};
    }

protected:
    virtual void multiply() = 0;
    virtual double tolerance() const { return toleranceFor<T>(input.n); }

    const Matrices<T>& input;
    std::span<T> product;

private:
    Reference<T>& reference_;
};

using TrialPointer = std::unique_ptr<Trial>;

// Each is defined for float and double, in the file of its variant.
// clang-format off
template <class T> TrialPointer makeSequential(const Setup<T>& setup);
template <class T> TrialPointer makePthreads(const Setup<T>& setup);
template <class T> TrialPointer makeOpenMp(const Setup<T>& setup);
template <class T> TrialPointer makeMpi(const Setup<T>& setup);
template <class T> TrialPointer makeOpenBlas(const Setup<T>& setup);
template <class T> TrialPointer makeArrayFire(const Setup<T>& setup);
template <class T> TrialPointer makeNaive(const Setup<T>& setup);
template <class T> TrialPointer makeTiled(const Setup<T>& setup);
template <class T> TrialPointer makeRegisterTiled(const Setup<T>& setup);
template <class T> TrialPointer makeTuned(const Setup<T>& setup);

// These take Half and Bfloat16 too.
template <class T> TrialPointer makeCublas(const Setup<T>& setup);
template <class T> TrialPointer makeTensor(const Setup<T>& setup, bool mmaOnly);
// clang-format on

TrialPointer makeCublasTf32(const Setup<float>& setup);

}  // namespace warpglass::matmul

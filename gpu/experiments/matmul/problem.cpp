#include <algorithm>

#include "gpu/experiments/matmul/auto.h"
#include "gpu/experiments/matmul/trial.h"
#include "support/build.h"
#include "support/posix/host_limits.h"

namespace warpglass::matmul {
namespace {

template <class T>
TrialPointer makeTrial(const std::string& variant, const Setup<T>& setup) {
    if constexpr (build::hasCuda) {
        if (variant == "cublas" || (IsShortFloat<T> && variant == "auto" && setup.gpuPresent)) return makeCublas(setup);
        if (variant == "tensor" || variant == "tensor-mma") return makeTensor(setup, variant == "tensor-mma");
        if (variant == "cublas-tf32") {
            if constexpr (std::is_same_v<T, float>) return makeCublasTf32(setup);
            throw Skip("TF32 is a shortened float, and has no " + setup.point.word("precision"));
        }
    }
    if constexpr (IsShortFloat<T>) {
        throw Skip("16-bit floats are for tensor cores: choose tensor, tensor-mma or cublas");
    } else {
        if (variant == "sequential") return makeSequential(setup);
        if (variant == "pthreads") return makePthreads(setup);
        if (variant == "openmp") return makeOpenMp(setup);
        if (variant == "mpi") return makeMpi(setup);
        if (variant == "openblas") return makeOpenBlas(setup);
        if (variant == "auto") return makeAuto(setup);
        if (variant == "arrayfire") return makeArrayFire(setup);
        if constexpr (build::hasCuda) {
            if (variant == "naive") return makeNaive(setup);
            if (variant == "tiled") return makeTiled(setup);
            if (variant == "register-tiled") return makeRegisterTiled(setup);
            if (variant == "tuned") return makeTuned(setup);
        }
        throw Skip("This build has no such variant");
    }
}

/// The pattern's last element is the sum of the squares from n - 1 to 2n - 2.
void requireRoomInHalf(const Point& point) {
    constexpr int largestPattern = 31;
    if (point.word("input") == "pattern" && point.integer("n") > largestPattern) {
        throw Skip("The pattern's product passes 65,504, the largest half. bfloat16 has the range of a float");
    }
}

template <class T>
class Multiplication final : public Problem {
public:
    Multiplication(const Point& point, bool gpuPresent)
        : input_(makeMatrices<T>(static_cast<int>(point.integer("n")), point.word("input"))),
          product_(input_.a.size()),
          reference_(input_, gpuPresent),
          gpuPresent_(gpuPresent) {}

    TrialPointer trial(const Point& point) override {
        const Setup<T> setup{input_, product_, reference_, point, gpuPresent_, std::nullopt};
        if constexpr (std::is_same_v<T, Half>) requireRoomInHalf(point);
        return makeTrial(point.variant, setup);
    }

    std::vector<Point> atOddSizes(const Point& point) const override {
        // These two keep an input of their own, which changeInput() cannot reach.
        if (point.variant == "mpi" || point.variant == "arrayfire") return {};
        return changed(point, {{{"n", 37}, {"memory", "explicit"}, {"input", "random"}},
                               {{"n", 132}, {"memory", "explicit"}, {"input", "random"}}});
    }

    void changeInput() override {
        std::ranges::swap_ranges(input_.a, input_.b);
        reference_.forget();
    }

private:
    Matrices<T> input_;
    std::vector<T> product_;
    Reference<T> reference_;
    bool gpuPresent_;
};

}  // namespace

int threadsOf(const Point& point) {
    const auto threads = point.settings.contains("threads") ? static_cast<int>(point.integer("threads")) : 0;
    return threads > 0 ? threads : usableCores();
}

std::unique_ptr<Problem> makeProblem(const Point& point, bool gpuPresent) {
    const std::string precision = point.word("precision");
    if (precision == "double") return std::make_unique<Multiplication<double>>(point, gpuPresent);
    if (precision == "half") return std::make_unique<Multiplication<Half>>(point, gpuPresent);
    if (precision == "bfloat16") return std::make_unique<Multiplication<Bfloat16>>(point, gpuPresent);
    return std::make_unique<Multiplication<float>>(point, gpuPresent);
}

}  // namespace warpglass::matmul

#include <cmath>
#include <dlfcn.h>

#include <gmock/gmock.h>

#include "gpu/experiments/matmul/trial.h"
#include "gpu/experiments/problems.h"
#include "support/build.h"
#include "tests/catalogue.h"
#include "tests/gpu/measure.h"

namespace warpglass::matmul {
namespace {

using ::testing::ElementsAre;
using testing::expectAllOk;
using ::testing::HasSubstr;
using testing::measure;

TEST(MatmulReference, MatchesAProductWorkedByHand) {
    EXPECT_THAT(referenceOnHost<float>({2, {1, 2, 3, 4}, {5, 6, 7, 8}}), ElementsAre(19, 22, 43, 50));
}

TEST(MatmulReference, KeepsTermsThatAPlainSumOfDoublesLoses) {
    constexpr double tiny = 0x1p-53;  // 1 + tiny rounds to 1
    const Matrices<double> input{3, {1, tiny, tiny, 0, 0, 0, 0, 0, 0}, std::vector<double>(9, 1)};
    EXPECT_EQ(referenceOnHost(input).front(), 1 + 2 * tiny);
}

template <class T>
class MatmulCheck : public ::testing::Test {
protected:
    static constexpr int n = 33;

    Verdict judge(double tolerance = toleranceFor<T>(n)) {
        return Reference<T>(input, false).judge(product, tolerance);
    }

    const Matrices<T> input = makeMatrices<T>(n, "random");
    const std::vector<double> right = referenceOnHost(input);
    std::vector<T> product{right.begin(), right.end()};
};

using Precisions = ::testing::Types<float, double>;
TYPED_TEST_SUITE(MatmulCheck, Precisions);

TYPED_TEST(MatmulCheck, PassesTheRightProduct) {
    EXPECT_TRUE(this->judge().passes());
}

TYPED_TEST(MatmulCheck, CatchesATransposedProduct) {
    for (int row = 0; row < this->n; ++row) {
        for (int column = 0; column < row; ++column) {
            std::swap(this->product[row * this->n + column], this->product[column * this->n + row]);
        }
    }
    EXPECT_FALSE(this->judge(tf32Tolerance).passes());
}

TYPED_TEST(MatmulCheck, CatchesSwappedFactors) {
    const std::vector<double> swapped = referenceOnHost<TypeParam>({this->n, this->input.b, this->input.a});
    this->product = {swapped.begin(), swapped.end()};
    EXPECT_FALSE(this->judge(tf32Tolerance).passes());
}

TYPED_TEST(MatmulCheck, CatchesAnElementLeftAtZero) {
    this->product[2 * this->n + 5] = 0;
    EXPECT_FALSE(this->judge().passes());
    EXPECT_THAT(this->judge().reason, HasSubstr("(row 2, column 5) is 0,"));
}

TYPED_TEST(MatmulCheck, CatchesANanAtAnyTolerance) {
    this->product[this->n] = NAN;
    EXPECT_FALSE(this->judge(INFINITY).passes());
    EXPECT_THAT(this->judge().reason, HasSubstr("(row 1, column 0) is NaN"));
}

TEST(Matmul, ToleranceIsEightRootNRoundoffs) {
    EXPECT_EQ(toleranceFor<float>(16), 32 * 0x1p-24);
    EXPECT_EQ(toleranceFor<double>(1), 8 * 0x1p-53);
}

TEST(Matmul, AShortFloatMayBeRoundedOnlyOnce) {
    constexpr int n = 64;
    const auto input = makeMatrices<Bfloat16>(n, "random");
    const auto passes = [&](bool roundEachSum) {
        std::vector<Bfloat16> product;
        for (int i = 0; i < n * n; ++i) {
            double sum = 0;
            for (int k = 0; k < n; ++k) {
                sum += static_cast<double>(input.a[i / n * n + k]) * static_cast<double>(input.b[k * n + i % n]);
                if (roundEachSum) sum = static_cast<double>(Bfloat16(sum));
            }
            product.emplace_back(sum);
        }
        return Reference(input, false).judge(product, toleranceFor<Bfloat16>(n)).passes();
    };
    EXPECT_TRUE(passes(false));
    EXPECT_FALSE(passes(true));
}

TEST(Matmul, ShortFloatsAreSkippedWhereTheyDoNotFit) {
    EXPECT_THAT(measure("matmul", {"sequential"}, {{"n", "4"}, {"precision", "bfloat16"}}).at(0).skipped,
                HasSubstr("for tensor cores"));
    EXPECT_THAT(measure("matmul", {"auto"}, {{"n", "32"}, {"precision", "half"}, {"input", "pattern"}}).at(0).skipped,
                HasSubstr("the largest half"));
}

TEST(Matmul, SequentialShowsThePublishedRoundingError) {
    const Verdict verdict =
        measure("matmul", {"sequential"}, {{"n", "512"}, {"input", "pattern"}}).at(0).measurement.verdict;
    EXPECT_TRUE(verdict.passes());
    EXPECT_EQ(verdict.outputs.at("first"), 44'608'184);
    EXPECT_EQ(verdict.outputs.at("last"), 311'995'968);
    EXPECT_THAT(verdict.listing->rows, ElementsAre(ElementsAre(0, 0, 44'608'184, 44'608'256, -72),
                                                   ElementsAre(511, 511, 311'995'968, 311'996'160, -192)));
}

TEST(Matmul, CpuVariantsAreRightAtOddSizes) {
    expectAllOk(measure(
        "matmul", {"sequential", "pthreads", "openmp", "openblas", "auto"},
        {{"n", "1,2,31,33,130"}, {"precision", "float,double"}, {"input", "random,pattern"}, {"threads", "0,1,3"}}));
}

TEST(Matmul, PointsForecastToPassTheBudgetAreSkipped) {
    const auto points = measure("matmul", {"sequential", "pthreads", "openmp", "mpi", "openblas"},
                                {{"n", "2000"}, {"threads", "1"}}, {.budgetSeconds = 0.001});
    EXPECT_EQ(points.size(), 5);
    for (const auto& point : points) EXPECT_THAT(point.skipped, HasSubstr("Raise the budget")) << toString(point.point);
}

TEST(Matmul, EveryPresetCanBePlanned) {
    const Descriptor& descriptor = catalogue().named("matmul").descriptor;
    for (const Preset& preset : descriptor.presets) {
        EXPECT_THAT(planPoints(descriptor, presetRequest(descriptor, preset.name)).size(),
                    ::testing::AllOf(::testing::Gt(0), ::testing::Le(300)));
    }
}

bool loads(const char* library) {
    return dlopen(library, RTLD_LAZY) != nullptr;
}

TEST(MatmulArrayFire, IsRightWhereItIsInstalled) {
    if (!loads("libaf.so.3")) GTEST_SKIP() << "needs ArrayFire";
    expectAllOk(measure("matmul", {"arrayfire"},
                        {{"n", "1,31,33,100,512,600"}, {"precision", "float,double"}, {"backend", "auto,cpu"}}));
}

TEST(MatmulArrayFire, IsSkippedWithoutTheLibraryOrTheBackEnd) {
    if (loads("libafcuda.so.3")) GTEST_SKIP() << "needs a machine without ArrayFire's CUDA back end";
    const char* const withLibrary = testing::gpuPresent() ? "no CUDA back end" : "No GPU";
    EXPECT_THAT(measure("matmul", {"arrayfire"}, {{"n", "4"}, {"backend", "cuda"}}).at(0).skipped,
                HasSubstr(loads("libaf.so.3") ? withLibrary : "ArrayFire is not installed"));
}

bool passesAfter(int runs, Trial& trial) {
    trial.allocate();
    trial.upload();
    for (int run = 0; run < runs; ++run) {
        trial.poison();
        for (const Phase& phase : trial.phases()) phase.run();
    }
    trial.download();
    return trial.check().passes();
}

class MatmulOnGpu : public testing::NeedsGpu {
protected:
    static void expectRight(const std::vector<std::string>& inBothPrecisions, const std::vector<std::string>& inTf32,
                            std::map<std::string, std::string> values) {
        values["block"] = "16,32";
        expectAllOk(measure("matmul", inTf32, values));
        values["precision"] = "float,double";
        expectAllOk(measure("matmul", inBothPrecisions, values));
    }

    const std::vector<std::string> kernels{"naive", "tiled", "register-tiled", "tuned"};
    const std::map<std::string, std::string> everySizeAndMemory{{"n", "1,31,33,100,512,1000"},
                                                                {"memory", "explicit,pinned,unified,unified-prefetch"}};
};

TEST_F(MatmulOnGpu, KernelsAreRightWithEveryKindOfMemory) {
    expectRight(kernels, {"tensor", "tensor-mma"}, everySizeAndMemory);
}

TEST_F(MatmulOnGpu, LibrariesAreRightWithEveryKindOfMemory) {
    expectRight({"cublas", "auto"}, {"cublas-tf32"}, everySizeAndMemory);
}

TEST_F(MatmulOnGpu, ThePatternIsRight) {
    expectRight(kernels, {"tensor", "cublas-tf32"}, {{"n", "1,33,512"}, {"input", "pattern"}});
}

/// Light enough for compute-sanitizer, since each kernel runs just once. The sizes take every path: unaligned rows,
/// aligned rows in a ragged tile, and whole tiles.
TEST_F(MatmulOnGpu, KernelsAreRightAtSmallSizes) {
    const Descriptor& descriptor = catalogue().named("matmul").descriptor;
    const Request request{.variants = kernels,
                          .values = {{"n", "33,68,128"}, {"precision", "float,double"}, {"block", "16,32"}}};
    for (const Point& point : planPoints(descriptor, request)) {
        const std::unique_ptr<Problem> problem = problemFactory("matmul")(point, true);
        EXPECT_TRUE(passesAfter(1, *problem->trial(point))) << toString(point);
    }
}

/// Runs each kernel with each schedule twice, since the second run relies on the flags that the first has left.
template <class T>
void expectEveryPlanRight(const std::function<TrialPointer(const Setup<T>&)>& make) {
    // Unaligned rows in less than a tile, and aligned ones in enough steps for the longest ring to come round.
    for (const int n : {1, 67, 264, 578}) {
        const auto input = makeMatrices<T>(n, "random");
        std::vector<T> product(input.a.size());
        Reference<T> reference(input, true);
        const Point point;
        int plan = 0;
        try {
            for (;; ++plan) {
                const TrialPointer trial = make({input, product, reference, point, true, plan});
                EXPECT_TRUE(passesAfter(2, *trial)) << "n = " << n << ", plan " << plan;
            }
        } catch (const Skip& skip) {
            if (plan == 0) GTEST_SKIP() << skip.what();
        }
    }
}

template <class T>
class MatmulPlansOnGpu : public testing::NeedsGpu {};

using AllPrecisions = ::testing::Types<float, double, Half, Bfloat16>;
TYPED_TEST_SUITE(MatmulPlansOnGpu, AllPrecisions);

TYPED_TEST(MatmulPlansOnGpu, AreAllRight) {
    if constexpr (build::hasCuda) {
        if constexpr (!IsShortFloat<TypeParam>) expectEveryPlanRight<TypeParam>(makeTuned<TypeParam>);
        for (const bool mmaOnly : {false, true})
            expectEveryPlanRight<TypeParam>([&](const auto& setup) { return makeTensor(setup, mmaOnly); });
    }
}

TEST_F(MatmulOnGpu, PlannedKernelsAreRightWithMoreTilesThanSms) {
    expectAllOk(measure("matmul", {"tuned"}, {{"n", "2307"}, {"precision", "float,double"}}));
    expectAllOk(
        measure("matmul", {"tensor", "tensor-mma"}, {{"n", "2307,2504"}, {"precision", "float,double,half,bfloat16"}}));
}

TEST_F(MatmulOnGpu, ShortFloatsAreRightWithEveryKindOfMemory) {
    expectAllOk(measure(
        "matmul", {"tensor", "cublas", "auto"},
        {{"n", "1,33,512"}, {"precision", "half,bfloat16"}, {"memory", "explicit,pinned,unified,unified-prefetch"}}));
    expectAllOk(
        measure("matmul", {"tensor", "cublas"}, {{"n", "31"}, {"precision", "half,bfloat16"}, {"input", "pattern"}}));
}

TEST_F(MatmulOnGpu, FewerDigitsLeaveALargerError) {
    const auto errorOf = [](const char* variant, const char* precision) {
        const auto points = measure("matmul", {variant}, {{"precision", precision}});
        expectAllOk(points);
        return points.at(0).measurement.verdict.error;
    };
    EXPECT_GT(errorOf("tensor", "float"), toleranceFor<float>(512));
    EXPECT_GT(errorOf("cublas-tf32", "float"), toleranceFor<float>(512));
    EXPECT_LT(errorOf("tensor", "double"), toleranceFor<double>(512));
    EXPECT_NEAR(errorOf("tensor", "bfloat16") / errorOf("tensor", "half"), 8, 1);  // three bits fewer
    EXPECT_THAT(measure("matmul", {"cublas-tf32"}, {{"precision", "double"}}).at(0).skipped, HasSubstr("no double"));
}

TEST_F(MatmulOnGpu, ReferenceMatchesTheHosts) {
    if constexpr (build::hasCuda) {
        for (const int n : {1, 33, 100, 777}) {
            for (const char* input : {"random", "pattern"}) {
                const auto floats = makeMatrices<float>(n, input);
                const std::vector<double> onHost = referenceOnHost(floats);
                // A thousandth of the rounding error of one float.
                const double allowed = 0x1p-34 * std::ranges::max(onHost, {}, [](double x) { return std::abs(x); });
                EXPECT_THAT(referenceOnGpu(floats),
                            ::testing::Pointwise(::testing::DoubleNear(std::abs(allowed)), onHost))
                    << n;
            }
            const auto doubles = makeMatrices<double>(n, "random");
            EXPECT_TRUE(Reference(doubles, false).judge(referenceOnGpu(doubles), 2 * 0x1p-53).passes()) << n;
        }
    }
}

}  // namespace
}  // namespace warpglass::matmul

#include <algorithm>

#include <gmock/gmock.h>

#include "gpu/experiments/inversion/check/residual.h"
#include "gpu/experiments/inversion/trials.h"
#include "support/build.h"
#include "tests/gpu/measure.h"

#if WARPGLASS_CUDA
#include "gpu/cuda/buffer.h"
#endif

namespace warpglass::inversion {
namespace {

using testing::expectAllOk;
using testing::measure;

using Names = std::vector<std::string>;

const Names pivoting{"serial-pivot", "parallel-pivot", "register", "cublas", "cublas-matinv"};
const Names notPivoting{"generic", "templated", "swizzled", "shuffled", "register-no-pivot", "cublas-no-pivot"};
const Options briefly{.samples = 1, .cache = Cache::Warm};

using InversionOnGpu = testing::NeedsGpu;

class EverySizeInversionOnGpu : public testing::NeedsGpu, public ::testing::WithParamInterface<std::string> {
protected:
    static void expectRight(const Names& variants, const std::string& matrices) {
        expectAllOk(measure("inversion", variants,
                            {{"n", "1..32"}, {"batch", "1,7,10001"}, {"precision", GetParam()}, {"matrices", matrices}},
                            briefly));
    }
};

TEST_P(EverySizeInversionOnGpu, DominantWithoutPivoting) {
    expectRight(notPivoting, "dominant");
}

TEST_P(EverySizeInversionOnGpu, DominantWithPivoting) {
    expectRight(pivoting, "dominant");
}

TEST_P(EverySizeInversionOnGpu, GeneralWithPivoting) {
    expectRight(pivoting, "general");
}

INSTANTIATE_TEST_SUITE_P(, EverySizeInversionOnGpu, ::testing::Values("float", "double"),
                         [](const auto& test) { return test.param; });

TEST_F(InversionOnGpu, EveryBlockSizeIsRight) {
    expectAllOk(measure("inversion", {"generic", "templated", "swizzled", "shuffled", "serial-pivot", "parallel-pivot"},
                        {{"n", "3,32"}, {"batch", "101"}, {"block", "32,64"}}, briefly));
}

TEST_F(InversionOnGpu, AMillionGeneralMatricesNeedPivoting) {
    const std::map<std::string, std::string> values{{"n", "3,8"}, {"batch", "1M"}, {"matrices", "general"}};
    expectAllOk(measure("inversion", pivoting, values, briefly));
    for (const auto& [point, measurement, skipped] : measure("inversion", notPivoting, values, briefly)) {
        ASSERT_EQ(skipped, "") << toString(point);
        EXPECT_FALSE(measurement.verdict.passes()) << toString(point);
    }
}

TEST_F(InversionOnGpu, SplitsFactorisingFromInverting) {
    using ::testing::Field;
    for (const auto& point : measure("inversion", {"templated", "parallel-pivot", "cublas"}, {})) {
        EXPECT_THAT(point.measurement.phases,
                    ::testing::ElementsAre(Field(&PhaseTime::name, "factorise"), Field(&PhaseTime::name, "invert")));
    }
}

#if WARPGLASS_CUDA

template <class T>
struct Inverted {
    Batch<T> inverses;
    Verdict verdict;
};

/// One checked pass over matrices of the test's choosing.
template <class T>
Inverted<T> invert(const std::string& variant, const Batch<T>& matrices) {
    Inverted<T> result{Batch<T>(matrices.n(), matrices.count())};
    const std::unique_ptr<Trial> trial = makeTrial<T>({matrices, result.inverses}, {variant, {{"block", 128}}});
    trial->allocate();
    trial->upload();
    trial->poison();
    for (const Phase& phase : trial->phases()) phase.run();
    trial->download();
    result.verdict = trial->check();
    return result;
}

TEST_F(InversionOnGpu, PivotsAreSoughtAfterElimination) {
    Batch<float> matrix(3, 1);
    std::ranges::copy(std::vector<float>{2, 2, 0, 1, 1, 1, 0, 0.5, 1}, matrix.elements().begin());
    const std::vector<float> inverse{-0.5, 2, -2, 1, -2, 2, -0.5, 1, 0};
    for (const std::string& variant : pivoting) {
        const auto [inverses, verdict] = invert(variant, matrix);
        EXPECT_TRUE(verdict.passes()) << variant;
        EXPECT_THAT(std::vector(inverses.elements().begin(), inverses.elements().end()),
                    ::testing::Pointwise(::testing::FloatNear(1e-6F), inverse))
            << variant;
    }
    for (const std::string& variant : notPivoting) EXPECT_FALSE(invert(variant, matrix).verdict.passes()) << variant;
}

/// Matrix 5 repeats its first row as its last or, where it has only one, is zero.
template <class T>
void expectSingularMatrixToFailAlone(const Names& variants, int n) {
    constexpr std::int64_t singular = 5;
    Batch<T> matrices = makeBatch<T>(n, 37, Matrices::Dominant);
    const std::span<T> matrix = matrices.matrix(singular);
    for (int j = 0; j < n; ++j) matrix.last(n)[j] = n > 1 ? matrix[j] : 0;

    for (const std::string& variant : variants) {
        SCOPED_TRACE(variant + " n=" + std::to_string(n));
        const auto [inverses, verdict] = invert(variant, matrices);
        EXPECT_FALSE(verdict.passes());
        EXPECT_EQ(verdict.reason, "Matrix 5 is singular");
        std::vector<Residual> neighbours = residualsOnHost(matrices, inverses);
        neighbours.erase(neighbours.begin() + singular);
        for (const Residual& residual : neighbours) EXPECT_LE(residual.scaled, verdict.tolerance);
    }
}

TEST_F(InversionOnGpu, ASingularMatrixIsNamedAndHarmsNoOther) {
    for (const int n : {1, 2, 5, 16, 32}) {
        for (const Names& variants : {pivoting, notPivoting}) {
            expectSingularMatrixToFailAlone<float>(variants, n);
            expectSingularMatrixToFailAlone<double>(variants, n);
        }
    }
}

TEST_F(InversionOnGpu, ResidualKernelAgreesWithTheHost) {
    for (const int n : {1, 7, 32}) {
        // Unrelated matrices have large residuals, which differ on the left and on the right.
        const Batch<float> matrices = makeBatch<float>(n, 9, Matrices::General);
        Batch<float> others = makeBatch<float>(n, 9, Matrices::Dominant);
        others.matrix(3).back() = NAN;
        others.matrix(4).front() = INFINITY;
        cuda::Buffer<float> first(matrices.size());
        cuda::Buffer<float> second(others.size());
        first.upload(matrices.elements());
        second.upload(others.elements());

        const std::vector<Residual> onHost = residualsOnHost(matrices, others);
        const std::vector<Residual> onGpu = residualsOnGpu(first.data(), second.data(), n, matrices.count());
        for (std::size_t i = 0; i < onHost.size(); ++i) {
            EXPECT_THAT(onGpu[i].scaled, ::testing::NanSensitiveDoubleNear(onHost[i].scaled, 1e-12));
            EXPECT_THAT(onGpu[i].absolute, ::testing::NanSensitiveDoubleNear(onHost[i].absolute, 1e-10));
        }
    }
}

/// Runs each of our kernels once, over more than one warp and a ragged end: few enough for compute-sanitizer.
using SmallInversionOnGpu = testing::NeedsGpu;

template <class T>
void expectOurKernelsRight(const Names& variants, Matrices kind) {
    for (int n = 1; n <= 32; ++n) {
        const Batch<T> matrices = makeBatch<T>(n, n <= 10 ? 35 : 9, kind);
        for (const std::string& variant : variants) {
            if (variant.starts_with("cublas")) continue;
            EXPECT_TRUE(invert(variant, matrices).verdict.passes()) << variant << " n=" << n;
        }
    }
}

TEST_F(SmallInversionOnGpu, KernelsThatPivot) {
    expectOurKernelsRight<float>(pivoting, Matrices::General);
    expectOurKernelsRight<double>(pivoting, Matrices::General);
}

TEST_F(SmallInversionOnGpu, KernelsThatDoNotPivot) {
    expectOurKernelsRight<float>(notPivoting, Matrices::Dominant);
    expectOurKernelsRight<double>(notPivoting, Matrices::Dominant);
}

#endif

}  // namespace
}  // namespace warpglass::inversion

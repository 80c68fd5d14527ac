#include <cmath>

#include <gmock/gmock.h>

#include "gpu/experiments/regression/reference.h"
#include "tests/gpu/measure.h"

namespace warpglass::regression {
namespace {

using testing::expectAllOk;
using ::testing::HasSubstr;
using testing::measure;

/// By hand: the means are 2.5 and 4, Σ dx·dy = 7 and Σ dx² = 5, so y = 1.4x + 0.5. It misses by 0.5 and by 1.1.
class RegressionCheck : public ::testing::Test {
protected:
    const Dataset data{{{1, 2, 3, 4}, {2, 3, 5, 6}}, {{5, 6}, {7, 10}}};
    const Reference reference{data};
    const Fit right{1.4, 0.5, 0.73};
    const std::vector<float> predictions{7.5F, 8.9F};
};

TEST_F(RegressionCheck, ReferenceMatchesAFitWorkedByHand) {
    EXPECT_NEAR(reference.fit().slope, right.slope, 1e-12);
    EXPECT_NEAR(reference.fit().intercept, right.intercept, 1e-12);
    EXPECT_NEAR(reference.fit().mse, right.mse, 1e-12);
    EXPECT_TRUE(reference.judge(right, predictions).passes());
}

TEST_F(RegressionCheck, CatchesEachKindOfError) {
    const auto reason = [&](const Fit& fit, const std::vector<float>& predicted) {
        const Verdict verdict = reference.judge(fit, predicted);
        return verdict.passes() ? "passed" : verdict.reason;
    };
    EXPECT_THAT(reason({1.42, 0.5, 0.73}, predictions), HasSubstr("slope is 1.42"));
    EXPECT_THAT(reason({1.4, 0.5, 0.74}, predictions), HasSubstr("squared error is 0.74"));
    EXPECT_THAT(reason(right, {7.5F, 8.95F}), HasSubstr("prediction is off by 0.05"));
    EXPECT_THAT(reason({NAN, 0.5, 0.73}, predictions), HasSubstr("slope is nan"));
    EXPECT_THAT(reason(right, {NAN, 8.9F}), HasSubstr("prediction"));
}

TEST(RegressionData, FollowsTheSeed) {
    const Dataset data = makeDataset(1000, 0, 1);
    EXPECT_EQ(data.training.count(), 800);
    EXPECT_EQ(data.test.count(), 200);
    EXPECT_EQ(data.training.y, makeDataset(1000, 0, 1).training.y);
    EXPECT_NE(data.training.y, makeDataset(1000, 0, 2).training.y);
}

void expectTheTrueLine(const Verdict& verdict) {
    EXPECT_NEAR(verdict.outputs.at("slope"), 25, 0.1);
    EXPECT_NEAR(verdict.outputs.at("intercept"), 50, 0.5);
    EXPECT_NEAR(verdict.outputs.at("mse"), 2500, 40);
}

TEST(Regression, CpuFindsTheLineThatMadeTheData) {
    expectTheTrueLine(measure("regression", {"cpu"}, {}).at(0).measurement.verdict);
    expectAllOk(measure("regression", {"cpu"}, {{"points", "10,11,1001"}, {"x-offset", "0,1e6"}}));
}

using RegressionOnGpu = testing::NeedsGpu;

TEST_F(RegressionOnGpu, EveryVariantIsRightAtOddSizes) {
    expectAllOk(measure("regression", {"no-shared", "shared", "fused", "cublas"},
                        {{"points", "10,11,12,13,14,321,1283,100003"}, {"block", "32,256,1024"}}));
}

TEST_F(RegressionOnGpu, EveryVariantFindsTheLineThatMadeTheData) {
    for (const auto& point : measure("regression", {"no-shared", "shared", "fused", "cublas"}, {})) {
        expectTheTrueLine(point.measurement.verdict);
    }
}

TEST_F(RegressionOnGpu, FusedIsRightFarFromTheOrigin) {
    expectAllOk(measure("regression", {"fused"}, {{"points", "1001,1M"}, {"x-offset", "1e6,-1e6"}}));
}

TEST_F(RegressionOnGpu, AsumIsWrongOnNegativeDataAlone) {
    const Verdict verdict = measure("regression", {"cublas-asum"}, {}).at(0).measurement.verdict;
    EXPECT_FALSE(verdict.passes());
    EXPECT_NEAR(verdict.outputs.at("slope"), 19, 0.5);
    expectAllOk(measure("regression", {"cublas-asum"}, {{"x-offset", "20"}}));
}

}  // namespace
}  // namespace warpglass::regression

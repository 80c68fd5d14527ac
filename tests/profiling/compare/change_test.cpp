#include "profiling/compare/change.h"

#include <gtest/gtest.h>

namespace warpglass::compare {
namespace {

Change changeWith(double afterNs, double error) {
    return {"", TimeEstimate{1000}, TimeEstimate{afterNs}, Noise{.error = error, .freedom = 10}};
}

TEST(Changes, ANoiseLongerThanBothTimesIsNoFigure) {
    for (const double afterNs : {1000.0, 1500.0, 30'000.0}) {
        EXPECT_EQ(changeWith(afterNs, 3).noiseNs(), std::nullopt) << afterNs;
        EXPECT_EQ(changeWith(afterNs, 3).trend(), Trend::CannotTell) << afterNs;
    }
}

TEST(Changes, AWideNoiseStillLetsALargerChangeThrough) {
    const Change change = changeWith(30'000, 1);
    EXPECT_NEAR(change.noiseNs().value_or(0), 8283, 5);
    EXPECT_EQ(change.trend(), Trend::Slower);
}

}  // namespace
}  // namespace warpglass::compare

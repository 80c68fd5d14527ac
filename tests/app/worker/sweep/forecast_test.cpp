#include "app/worker/sweep/forecast.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "app/worker/sweep/counter_plan.h"
#include "tests/catalogue.h"

namespace warpglass {
namespace {

using namespace worker;
using namespace ::testing;

struct MadeUpCard {
    GpuModel model;
    HardwarePeaks ceilings;
};

/// Like a GeForce GTX 1650: 4 GB, and a thirty-second of the speed in double.
const MadeUpCard slowCard{{.memoryBytes = 4e9, .computeCapability = "7.5"},
                          {110e9, {{Arithmetic::Fp32, 2.9e12}, {Arithmetic::Fp64, 0.09e12}}}};
const MadeUpCard fastCard{{.memoryBytes = 80e9, .computeCapability = "9.0"},
                          {3e12,
                           {{Arithmetic::Fp32, 60e12},
                            {Arithmetic::Fp64, 33e12},
                            {Arithmetic::Tf32Tensor, 400e12},
                            {Arithmetic::Fp64Tensor, 63e12}}}};

/// What a sweep does with a forecast, on a card where each kernel takes a fixed multiple of its least time.
struct MadeUpSweep {
    MadeUpSweep(const MadeUpCard& card, const Request& request, double slowdown) {
        const Experiment& experiment = catalogue().named(request.experiment);
        const Forecast ideal(experiment, request, &card.model, card.ceilings);
        Forecast forecast = ideal;
        const auto measure = [&](const Point& point) {
            constexpr double launchNs = 5000;
            const double ns = launchNs + slowdown * ideal.timeNs(point);
            forecast.learn(point, ns);
            longestSeconds = std::max(longestSeconds, ns / 1e9);
        };
        const std::vector<Point> points = planPoints(experiment.descriptor, request);
        pilots = forecast.pilotsFor(points);
        std::ranges::for_each(pilots, measure);
        for (const Point& point : points) {
            const std::string why = forecast.whySkipped(point);
            why.empty() ? measure(point) : skipped.push_back(toString(point) + ": " + why);
        }
    }

    std::vector<Point> pilots;
    std::vector<std::string> skipped;
    double longestSeconds = 0;
};

Request matmul(const std::string& sizes, const std::string& precision, double budgetSeconds) {
    Request request = presetRequest(catalogue().named("matmul").descriptor);
    request.variants = {"sequential", "naive"};
    request.values["n"] = sizes;
    request.values["precision"] = precision;
    request.options.budgetSeconds = budgetSeconds;
    return request;
}

TEST(Forecast, NoPresetLaunchesForASecondOnASlowCard) {
    for (const Experiment& experiment : catalogue().all()) {
        if (experiment.sizeParameter.empty()) continue;
        for (const Preset& preset : experiment.descriptor.presets) {
            for (const double slowdown : {1.0, 12.0, 60.0}) {
                EXPECT_LT(
                    MadeUpSweep(slowCard, presetRequest(experiment.descriptor, preset.name), slowdown).longestSeconds,
                    1)
                    << experiment.descriptor.name << ' ' << preset.name << ' ' << slowdown;
            }
        }
    }
}

TEST(Forecast, EveryDefaultRunFitsASlowCardWithADisplay) {
    constexpr double takenByDisplayBytes = 1e9;
    for (const Experiment& experiment : catalogue().all()) {
        const Request request = presetRequest(experiment.descriptor);
        const MadeUpSweep sweep(slowCard, request, 12);
        EXPECT_THAT(sweep.skipped, IsEmpty());
        EXPECT_THAT(sweep.pilots, IsEmpty());
        for (const Point& point : planPoints(experiment.descriptor, request))
            EXPECT_LT(experiment.work(point).deviceBytes, slowCard.model.memoryBytes - takenByDisplayBytes);
    }
}

TEST(Forecast, AFastCardLosesNoPointOfAPreset) {
    for (const Experiment& experiment : catalogue().all()) {
        for (const Preset& preset : experiment.descriptor.presets)
            EXPECT_THAT(MadeUpSweep(fastCard, presetRequest(experiment.descriptor, preset.name), 12).skipped,
                        IsEmpty());
    }
}

TEST(Forecast, APresetSaysHowToMeasureWhatItLeftOut) {
    const Request request = presetRequest(catalogue().named("matmul").descriptor, "class");
    EXPECT_THAT(MadeUpSweep(slowCard, request, 1).skipped,
                Contains(AllOf(StartsWith("cublas "), HasSubstr("n=8192"), HasSubstr("double"),
                               EndsWith("about 12 s on this GPU, and a preset keeps its launches short. To measure it, "
                                        "set n yourself, and raise the budget"))));
}

TEST(Forecast, ASizeThatTheUserAskedForIsHeldToTheBudgetAlone) {
    const MadeUpSweep roomy(slowCard, matmul("8192", "float", 5), 12);
    EXPECT_THAT(roomy.skipped, IsEmpty());
    EXPECT_NEAR(roomy.longestSeconds, 4.55, 0.01);

    const MadeUpSweep tight(slowCard, matmul("8192", "float", 2), 12);
    ASSERT_THAT(tight.pilots, SizeIs(1));
    EXPECT_EQ(tight.pilots.front().integer("n"), 1024);
    EXPECT_THAT(
        tight.skipped,
        ElementsAre(EndsWith("about 4.6 s on this GPU, and the budget is 2 s. Raise the budget to measure it")));
    EXPECT_LT(tight.longestSeconds, 0.02);
}

TEST(Forecast, TheCeilingsAloneRuleOutWhatNoKernelCouldDoInTime) {
    const MadeUpSweep sweep(slowCard, matmul("16384", "double", 5), 1);
    EXPECT_THAT(sweep.pilots, IsEmpty());
    EXPECT_THAT(sweep.skipped, ElementsAre(HasSubstr("at least 98 s")));
}

TEST(Forecast, TheTimeOfALaunchTooSmallToFillTheGpuIsNotScaledUp) {
    EXPECT_THAT(MadeUpSweep(fastCard, matmul("1,16,8192", "float", 0.5), 12).skipped, IsEmpty());
}

TEST(Forecast, AKernelOfOneThreadDropsOutBeforeItLaunchesForSeconds) {
    Request request = presetRequest(catalogue().named("vector-add").descriptor);
    request.variants = {"one-thread"};
    const MadeUpSweep sweep(fastCard, request, 14'000);
    EXPECT_THAT(sweep.skipped, ElementsAre(HasSubstr("about 3.8 s")));
    EXPECT_LT(sweep.longestSeconds, 0.5);
}

TEST(Forecast, NothingIsSkippedWithoutCeilingsOrOnTheCpu) {
    EXPECT_THAT(MadeUpSweep({slowCard.model, {}}, matmul("16384", "double", 1), 1).skipped, IsEmpty());
    Request onCpu = matmul("16384", "double", 1);
    onCpu.variants = {"arrayfire"};
    onCpu.values["backend"] = "cpu";
    EXPECT_THAT(MadeUpSweep(slowCard, onCpu, 1).skipped, IsEmpty());
}

TEST(HardwarePeaks, NameNoTensorCoresThatTheCardLacks) {
    const Experiment& experiment = catalogue().named("matmul");
    const std::vector<Point> points = planPoints(experiment.descriptor, presetRequest(experiment.descriptor, "class"));
    const auto kindsOn = [&](const char* capability) {
        return ceilingsFor({.computeCapability = capability}, experiment, points, 0).value().kinds;
    };
    using enum Arithmetic;
    EXPECT_THAT(kindsOn("7.5"), UnorderedElementsAre(Fp32, Fp64));
    for (const char* capability : {"8.6", "8.9", "12.0"})
        EXPECT_THAT(kindsOn(capability), UnorderedElementsAre(Fp32, Fp64, Tf32Tensor));
    for (const char* capability : {"8.0", "9.0", "10.0"})
        EXPECT_THAT(kindsOn(capability), UnorderedElementsAre(Fp32, Fp64, Tf32Tensor, Fp64Tensor));
}

}  // namespace
}  // namespace warpglass

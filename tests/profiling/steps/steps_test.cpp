// How steps are found, and which of them are steady.

#include <gmock/gmock.h>

#include "profiling/steps/job_tables.h"
#include "tests/profiling/findings/queued_loop.h"

namespace warpglass {
namespace {

using namespace steps;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using enum StepPhase;

class Steps : public testing::Test, public QueuedLoop {
protected:
    Rank rank() const { return surveyJob(trace()).ranks.at(0); }

    std::vector<StepPhase> phases() const {
        std::vector<StepPhase> all;
        for (const Step& step : rank().steps) all.push_back(step.phase);
        return all;
    }

    void layers() {
        transfer(CopyKind::HostToDevice, MemoryKind::Pinned, 100'000);
        for (int layer = 0; layer < 6; ++layer) {
            launch(100, "attend");
            launch(50, "normalise");
        }
        launch(70, "loss");
    }
};

TEST_F(Steps, WorkBelongsToTheStepThatLaunchedItAndAStepLastsUntilItIsDone) {
    for (int step = 5; step < 9; ++step) within("ProfilerStep#" + std::to_string(step), [&] { launch(1000); });
    const Rank found = rank();
    EXPECT_THAT(found.steps, ElementsAre(Field(&Step::number, 5), Field(&Step::number, 6), Field(&Step::number, 7),
                                         Field(&Step::number, 8)));
    EXPECT_THAT(found.steps, Each(Field(&Step::work, Field(&TimeSplit::computeNs, ns(1000)))));
    EXPECT_EQ(found.steps[2].span.lengthNs(), ns(1000)) << "the host needs only 6 µs";
}

TEST_F(Steps, ACopyThatRunsBesideTheStepBeforeIsNotExposed) {
    for (std::uint32_t step = 0; step < 5; ++step) {
        const std::int64_t at = std::int64_t{step} * 1000;
        range("ProfilerStep#" + std::to_string(step), at, 1000);
        call("cudaMemcpyAsync", at, 4, 2 * step + 1);
        call("cudaLaunchKernel", at + 5, 4, 2 * step + 2);
        copy(CopyKind::HostToDevice, MemoryKind::Pinned, 1'000'000, at + 10, 400, 2 * step + 1);
        kernel(at + 500, 1000, 2 * step + 2);
    }
    const Step step = rank().steps.at(2);
    EXPECT_EQ(step.work.copyNs, ns(400));
    EXPECT_THAT(step.time, testing::FieldsAre(ns(1000), 0, 0, 0));
}

TEST_F(Steps, TheWarmUpAndSlowStepsAreSetApart) {
    within("train", [&] {
        for (const std::int64_t length : {9000, 3000, 1000, 1010, 990, 5000, 1000, 1005, 995, 1000}) {
            within("iteration " + std::to_string(now), [&] {
                launch(length);
                wait();
            });
        }
    });
    EXPECT_THAT(phases(), ElementsAre(WarmUp, WarmUp, Steady, Steady, Steady, Slow, Steady, Steady, Steady, Steady));
    EXPECT_EQ(stepSourceNote(rank()), "Each step begins with the range 'iteration'.");
}

TEST_F(Steps, RangesThatTakeTurnsMakeOneStepFromTheFirstOfThem) {
    for (int step = 0; step < 6; ++step) {
        work("load", 3000);
        within("forward", [&] {
            launch(200);
            wait();
        });
    }
    EXPECT_EQ(rank().stepName, "load");
    EXPECT_EQ(rank().steps.front().work.events, 1);
    EXPECT_EQ(all().at(0).place, "load");
}

TEST_F(Steps, ARareRangeIsNoStepHoweverLong) {
    for (int step = 1; step <= 30; ++step) {
        within("forward", [&] { launch(1000); });
        if (step % 10 == 0) work("save_checkpoint", 300'000);
    }
    EXPECT_EQ(rank().stepName, "forward");
    EXPECT_EQ(all().at(0).place, "save_checkpoint");
}

TEST_F(Steps, ALongSlowPhaseIsNoWarmUp) {
    for (int step = 0; step < 40; ++step) within("step", [&] { launch(step < 18 ? 2000 : 1000); });
    EXPECT_EQ(std::ranges::count(phases(), WarmUp), 8);
}

TEST_F(Steps, WithNoRangeThePeriodIsTheWholeStepAndNotALayer) {
    for (int weight = 0; weight < 9; ++weight) launch(5, "fill");
    for (int step = 0; step < 12; ++step) layers();
    const Rank found = rank();
    ASSERT_EQ(found.steps.size(), 12);
    EXPECT_THAT(found.steps, Each(Field(&Step::work, Field(&TimeSplit::events, 14))));
    EXPECT_EQ(found.steps.back().phase, Incomplete);
    EXPECT_THAT(stepSourceNote(found), HasSubstr("repeats in the sequence"));
}

TEST_F(Steps, WorkThatRunsOnceInManyStepsDoesNotLengthenThePeriod) {
    for (int step = 1; step <= 200; ++step) {
        layers();
        if (step % 10 == 0) launch(5, "accuracy");
    }
    EXPECT_EQ(rank().steps.size(), 200);
}

TEST_F(Steps, OneSmallLoopAmongOtherWorkIsNoStep) {
    launch(50'000, "solve");
    for (int round = 0; round < 20; ++round) within("polish", [&] { launch(10); });
    EXPECT_THAT(rank().steps, IsEmpty());
    EXPECT_THAT(jobTable("steps", surveyJob(trace()))->note, HasSubstr("No steps were found"));
}

TEST(CallRoles, ALaunchIsKnownUnderEachOfItsNames) {
    for (const char* call : {"cudaLaunchKernel_v7000", "__cudaLaunchKernel_v13000", "cuLaunchKernelEx_ptsz"})
        EXPECT_EQ(roleOf(call), CallRole::Launch) << call;
}

TEST(StepMarks, PastTheLimitAreMergedInPairs) {
    StepMarks marks;
    const auto repeats = static_cast<std::int64_t>(3 * StepMarks::maxSteps);
    for (std::int64_t i = 0; i < repeats; ++i) marks.add({10 * i + 1, 10 * i + 9});
    EXPECT_EQ(marks.repeatsPerStep(), 4);
    ASSERT_EQ(marks.marks().size(), repeats / 4);
    EXPECT_EQ(marks.marks().back().number, repeats - 3);
    EXPECT_EQ(marks.marks()[1].startNs, 41);
}

}  // namespace
}  // namespace warpglass

// What a comparison concludes, and what its gate does.

#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "app/analysis/compare/comparison.h"
#include "app/analysis/reports/report_document.h"
#include "app/analysis/results/timing.h"
#include "app/recording/open_file.h"
#include "profiling/formats/nsys_stats/stats_text.h"
#include "profiling/trace/batch_builder.h"
#include "support/statistics.h"
#include "tests/app/fixtures.h"
#include "tests/refusal.h"

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace compare;
using namespace formats;
using namespace ::testing;
using Recorded = analysis::Run;

std::string said(const Comparison& comparison) {
    return plainText(answer(comparison));
}

std::vector<std::string> failures(const Repeats& before, const Repeats& after) {
    return gateOf(compareRuns(before, after), 5).failures;
}

Trend firstTrend(const Repeats& before, const Repeats& after) {
    return compareRuns(before, after).reports.at(0).changes.at(0).trend();
}

/// A point on the CPU, with one sample in each round.
PointResult inRounds(std::int64_t n, const std::vector<double>& roundsNs, double waitShare = 0, double cpuSpeed = 100) {
    PointResult point = timedPoint("cpu", n, 1);
    point.measurement.samplesNs = roundsNs;
    point.measurement.rounds.assign(roundsNs.size(), {.samples = 1, .waitShare = waitShare, .cpuSpeed = cpuSpeed});
    return point;
}

Recorded steadyRun(double ms, double waitShare = 0, double cpuSpeed = 100) {
    std::vector<double> roundsNs;
    for (const int percent : {99, 101, 100, 98, 102, 100, 101, 99}) roundsNs.push_back(ms * 1e4 * percent);
    return runOf(toyRun({inRounds(10, roundsNs, waitShare, cpuSpeed)}));
}

struct Loop {
    std::int64_t kernelNs = 1000;
    std::int64_t gapNs = 1000;
    int steps = 40;
    std::int64_t startUpNs = 0;  ///< after the first step
    std::uint32_t streams = 1;   ///< each runs every step, at the same time
    EventKind kind = EventKind::Kernel;
    std::optional<int> rank;
    std::int64_t startNs = 1000;
    RunEnd ending{.outcome = Outcome::Finished, .exitStatus = 0};
};

Recorded traceOf(const Loop& loop) {
    BatchBuilder builder;
    for (int step = 0; step < loop.steps; ++step) {
        const std::int64_t startNs =
            loop.startNs + (step * (loop.kernelNs + loop.gapNs)) + (step > 0 ? loop.startUpNs : 0);
        for (std::uint32_t stream = 0; stream < loop.streams; ++stream)
            builder.add({.kind = loop.kind, .name = builder.intern("step")}, {.onGpu = true, .stream = stream}, startNs,
                        startNs + loop.kernelNs);
    }
    return runOf({ProgramHeader{.rank = loop.rank}, builder.take(), loop.ending});
}

Recorded tableOf(const std::string& rows) {
    return {std::make_shared<Recording>(
        warpglass::recordingOf(parseStatsText("Total Time (ns),Instances,StdDev (ns),Name\n" + rows), "").recording)};
}

Repeats sideOf(const std::vector<Recorded>& files) {
    return {files, "side"};
}

TEST(Statistics, StudentsTAgreesWithThePrintedTables) {
    EXPECT_NEAR(studentsT(1), 12.706, 1e-3);
    EXPECT_NEAR(studentsT(2), 4.303, 1e-3);
    EXPECT_NEAR(studentsT(5, 0.01), 4.032, 1e-3);
    EXPECT_NEAR(studentsT(10, 0.001), 4.587, 1e-3);
}

TEST(Unfinished, AnExperimentGetsNoVerdictAndFailsTheGate) {
    const Recorded whole = runOf(toySweep());
    const std::vector<std::pair<std::optional<RunEnd>, std::string>> ends{
        {RunEnd{Outcome::Stopped}, "was stopped after 2 of 9 points"},
        {RunEnd{Outcome::Failed, "The link dropped"}, "failed after 2 of 9 points (The link dropped)"},
        {std::nullopt, "was cut off after 2 of 9 points, or is still going"}};
    for (const auto& [ending, why] : ends) {
        std::vector<Message> messages{toyHeader(), timedPoint("cpu", 10, 1000), timedPoint("plain", 10, 4000)};
        if (ending) messages.emplace_back(*ending);
        EXPECT_EQ(said(compareRuns(whole, runOf(messages))), "No verdict: the later run " + why + ".");
        EXPECT_THAT(failures(whole, runOf(messages)), ElementsAre("the later run " + why));
        EXPECT_THAT(failures(runOf(messages), whole), ElementsAre("the earlier run " + why));
    }
    EXPECT_THAT(failures(whole, runOf({toyHeader(), RunEnd{Outcome::Stopped}})), ElementsAre(HasSubstr("0 of 9")));
}

TEST(Unfinished, TheStatusBarSaysSo) {
    const Recorded stopped = runOf({toyHeader(), timedPoint("cpu", 10, 1000), RunEnd{Outcome::Stopped}});
    EXPECT_THAT(makeViewState({stopped}, {}).checks.at(0),
                FieldsAre("Unfinished run", "It was stopped after 1 of 9 points.", Severity::Warning));
    EXPECT_EQ(makeViewState({runOf(toySweep())}, {}).checks.at(0).text, "✓ Result verified");
}

TEST(Unfinished, AProgramThatGivesUpEarlyIsNotFaster) {
    for (const RunEnd& ending : {RunEnd{Outcome::Finished, "", 134, 6}, RunEnd{Outcome::Finished, "", 1},
                                 RunEnd{Outcome::Failed, "The program had a GPU fault", 0}}) {
        const Comparison comparison =
            compareRuns(traceOf({}), traceOf({.kernelNs = 2000, .steps = 10, .ending = ending}));
        EXPECT_THAT(said(comparison), StartsWith("No verdict: the later run"));
        EXPECT_EQ(comparison.reports.at(0).changes.at(0).trend(), Trend::CannotTell);
        EXPECT_THAT(gateOf(comparison, 1000).failures, SizeIs(1));
        EXPECT_THAT(documentOf(comparison).cautions, Contains(HasSubstr("The run after did not finish")));
    }
    EXPECT_THAT(said(compareRuns(traceOf({}), traceOf({.steps = 10}))), HasSubstr("40 operations before and 10 after"));
}

TEST(Unfinished, OneRankOrOneRepeatIsEnough) {
    const RunEnd crash{Outcome::Finished, "", 3};
    EXPECT_THAT(failures(traceOf({}), sideOf({traceOf({.rank = 0}), traceOf({.rank = 1, .ending = crash})})),
                ElementsAre("the later run ended with exit status 3"));
    EXPECT_THAT(failures(traceOf({}), sideOf({traceOf({}), traceOf({.ending = crash})})),
                ElementsAre("later run 2 of 2 ended with exit status 3"));
}

TEST(Elapsed, LeadsAndGatesWhateverTheKernelsDo) {
    const Recorded widerGaps = traceOf({.kernelNs = 950, .gapNs = 2000});
    EXPECT_THAT(said(compareRuns(traceOf({}), widerGaps)),
                StartsWith("No, 1.47× slower: elapsed time goes 79 µs → 116 µs"));
    EXPECT_THAT(failures(traceOf({}), widerGaps), ElementsAre(StartsWith("the elapsed time is slower")));
    const Recorded narrowerGaps = traceOf({.kernelNs = 1100, .gapNs = 100});
    EXPECT_THAT(said(compareRuns(traceOf({}), narrowerGaps)), StartsWith("Yes, 1.65× faster"));
    EXPECT_THAT(failures(traceOf({}), narrowerGaps), IsEmpty());
    EXPECT_THAT(gateOf(compareRuns(traceOf({}), narrowerGaps, {}, {"cuda_gpu_kern_sum"}), 5).failures, SizeIs(1));
}

TEST(Elapsed, CountsOverlappingStreamsOnce) {
    const Comparison comparison = compareRuns(traceOf({}), traceOf({.streams = 3}));
    EXPECT_EQ(comparison.elapsed->ns(), 0);
    EXPECT_EQ(comparison.overall->after->ns, 40'000);
    EXPECT_THAT(gateOf(comparison, 5).failures, IsEmpty());
}

TEST(Elapsed, CountsGraphsThatWereTracedWhole) {
    const Comparison comparison =
        compareRuns(traceOf({.kind = EventKind::Graph}), traceOf({.kernelNs = 3000, .kind = EventKind::Graph}));
    EXPECT_THAT(said(comparison), AllOf(StartsWith("No, 2.01× slower"), HasSubstr("busy time goes 40 µs → 120 µs")));
    EXPECT_THAT(gateOf(comparison, 5).failures, Contains(StartsWith("[CUDA graphs, traced whole] is slower")));
}

TEST(Elapsed, AStartUpThatVariesProvesNothingAndHidesNoSlowKernel) {
    const Recorded before = traceOf({.startUpNs = 300'000'000});
    const Comparison same = compareRuns(before, traceOf({.startUpNs = 900'000'000}));
    EXPECT_THAT(said(same), AllOf(StartsWith("Cannot tell"), HasSubstr("Several runs a side would settle it")));
    EXPECT_THAT(gateOf(same, 5), FieldsAre(IsEmpty(), ElementsAre(HasSubstr("cannot tell whether the elapsed time"))));
    EXPECT_THAT(failures(before, traceOf({.kernelNs = 2000, .startUpNs = 400'000'000})),
                ElementsAre(StartsWith("step is slower")));
}

TEST(Gate, DoesNotLetThroughWhatItHasNoEvidenceOn) {
    const Comparison once = compareRuns(traceOf({.steps = 1}), traceOf({.kernelNs = 10'000, .steps = 1}));
    EXPECT_THAT(said(once), AllOf(StartsWith("Cannot tell"), HasSubstr("noise was not measured")));
    EXPECT_THAT(gateOf(once, 5).failures, ElementsAre(StartsWith("cannot tell whether step")));
    EXPECT_THAT(failures(tableOf("9000,9,1,main\n10,1,0,tiny\n"), tableOf("9000,9,1,main\n20,1,0,tiny\n")), IsEmpty());
}

TEST(Gate, LetsCopiesVaryWithTheHostButNotDouble) {
    const auto copying = [](std::int64_t ns, std::int64_t startUpNs) {
        return traceOf({.kernelNs = ns, .startUpNs = startUpNs, .kind = EventKind::Copy});
    };
    EXPECT_THAT(failures(copying(1000, 100'000'000), copying(1400, 200'000'000)), IsEmpty());
    EXPECT_THAT(failures(copying(1000, 100'000'000), copying(3000, 200'000'000)), SizeIs(1));
}

TEST(Repeats, AreToldFromThePartsOfOneRun) {
    const auto runsIn = [](const std::vector<Recorded>& files) { return sideOf(files).recordings.size(); };
    const Recorded copies = tableOf("5,1,0,[CUDA memset]\n");
    EXPECT_EQ(runsIn({tableOf("100,1,0,k\n"), copies}), 1);
    EXPECT_EQ(runsIn({tableOf("100,1,0,k\n"), tableOf("101,1,0,k\n"), copies}), 2);
    EXPECT_EQ(runsIn({traceOf({.rank = 0}), traceOf({.rank = 1}), traceOf({.rank = 0}), traceOf({.rank = 1})}), 2);
    EXPECT_EQ(runsIn({traceOf({}), traceOf({.startNs = 1'000'000'000})}), 2);
    EXPECT_EQ(sideOf({steadyRun(1), steadyRun(1)}).label, "side (and 1 more, as 2 runs)");
    EXPECT_THAT(refusal([&] { sideOf({steadyRun(1), copies}); }), HasSubstr("cannot be on one side"));
}

TEST(Repeats, SettleWhatOneRunASideCannot) {
    const auto startingIn = [](std::int64_t ms) {
        return sideOf({traceOf({.startUpNs = (ms - 10) * 1'000'000}), traceOf({.startUpNs = ms * 1'000'000}),
                       traceOf({.startUpNs = (ms + 10) * 1'000'000})});
    };
    EXPECT_THAT(said(compareRuns(startingIn(300), startingIn(600))),
                AllOf(StartsWith("No, 2× slower"), EndsWith("between the runs of each side.")));
    EXPECT_THAT(failures(startingIn(100), startingIn(110)), IsEmpty());
    // Each of these is steady within itself.
    EXPECT_EQ(firstTrend(sideOf({steadyRun(10), steadyRun(14)}), sideOf({steadyRun(12), steadyRun(15)})),
              Trend::WithinNoise);
}

TEST(PointNoise, AllowsForTheNumberOfRowsAndStillSeesADoubling) {
    std::mt19937 random(1);
    std::lognormal_distribution<double> noise(0, 0.05);
    const auto run = [&](double firstFactor) {
        std::vector<Message> points;
        for (int n = 1; n <= 30; ++n) {
            const double ns = 1e6 * (n == 1 ? firstFactor : 1) * std::sqrt(noise(random));
            std::vector<double> roundsNs(8);
            for (double& roundNs : roundsNs) roundNs = ns * noise(random);
            points.emplace_back(inRounds(n, roundsNs));
        }
        return runOf(toyRun(points));
    };
    int alarms = 0;
    int caught = 0;
    for (int pair = 0; pair < 20; ++pair) {
        const Recorded before = run(1);
        alarms += failures(before, run(1)).empty() ? 0 : 1;
        caught += firstTrend(before, run(2)) == Trend::Slower ? 1 : 0;
    }
    EXPECT_LE(alarms, 1);
    EXPECT_GE(caught, 19);
}

TEST(PointNoise, ABusierMachineIsNoSlowerCode) {
    for (const Recorded& later : {steadyRun(30, 2.0 / 3), steadyRun(500, 1), steadyRun(15, 0, 66)}) {
        EXPECT_EQ(firstTrend(steadyRun(10), later), Trend::CannotTell);
        EXPECT_EQ(firstTrend(later, steadyRun(10)), Trend::CannotTell);
        EXPECT_THAT(gateOf(compareRuns(steadyRun(10), later), 5),
                    FieldsAre(IsEmpty(), ElementsAre(HasSubstr("quiet machine"))));
    }
    EXPECT_EQ(firstTrend(steadyRun(10), steadyRun(60, 2.0 / 3)), Trend::Slower);
    EXPECT_EQ(firstTrend(steadyRun(20, 0.5), steadyRun(40, 0.5)), Trend::Slower);
}

TEST(PointNoise, WithoutRoundsOnlyTheGpusClockGivesAVerdict) {
    const auto old = [](const std::string& variant, double ns) { return runOf(toyRun({timedPoint(variant, 10, ns)})); };
    EXPECT_THAT(said(compareRuns(old("plain", 1000), old("plain", 2000))),
                AllOf(HasSubstr("1 is slower"), HasSubstr("among samples taken in a row")));
    EXPECT_EQ(firstTrend(old("cpu", 1000), old("cpu", 2000)), Trend::CannotTell);
    EXPECT_THAT(failures(old("cpu", 1000), old("cpu", 2000)), ElementsAre(HasSubstr("no rounds")));
}

TEST(PointNoise, WithinOneRunGrowsWithTheSpreadOfItsRounds) {
    EXPECT_LT(uncertainty(inRounds(1, {100, 101, 99, 100, 100, 101}), Timing::Region).value(), 0.05);
    EXPECT_GT(uncertainty(inRounds(1, {90, 130, 95, 125, 110, 110}), Timing::Region).value(), 0.05);
    EXPECT_FALSE(uncertainty(inRounds(1, {100}), Timing::Region).has_value());
}

TEST(SkippedPoints, AreNotMeasuredAndFailUnlessTheyWereNearTheirBudget) {
    const auto skipping = [](double beforeNs, const std::string& reason) {
        const PointResult other = timedPoint("plain", 10, 1000);
        return compareRuns(runOf(toyRun({timedPoint("cpu", 10, beforeNs), other})),
                           runOf(toyRun({withStatus(timedPoint("cpu", 10, 1), Status::Skipped, reason), other})));
    };
    const std::string overBudget = "One run would take about 5.20 s, and the budget is 5 s";
    const Comparison near = skipping(4e9, overBudget);
    EXPECT_EQ(near.reports.at(0).changes.at(0).trend(), Trend::NotMeasured);
    EXPECT_THAT(said(near), AllOf(HasSubstr("1 point was not measured"), Not(HasSubstr("broke"))));
    EXPECT_THAT(gateOf(near, 5), FieldsAre(IsEmpty(), SizeIs(1)));
    EXPECT_THAT(gateOf(skipping(1e6, overBudget), 5).failures, ElementsAre(HasSubstr("took 1 ms before")));
    EXPECT_THAT(gateOf(skipping(4e9, "No GPU"), 5).failures, ElementsAre(HasSubstr("No GPU")));
}

}  // namespace
}  // namespace warpglass::testing

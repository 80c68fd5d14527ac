#include <cmath>
#include <map>
#include <random>

#include <gmock/gmock.h>

#include "app/analysis/charts/chart_factory.h"
#include "app/analysis/explain/explanation.h"
#include "app/analysis/hardware/kernel_profile.h"
#include "app/analysis/hardware/roofline_limit.h"
#include "app/analysis/reports/report_registry.h"
#include "app/recording/storage_paths.h"
#include "profiling/trace/batch_builder.h"
#include "profiling/trace/counter_names.h"
#include "support/user_error.h"
#include "tests/app/fixtures.h"
#include "tests/app/programs.h"

#if __has_include(<cuda_occupancy.h>)
#include <cuda_occupancy.h>
#endif

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace ::testing;
using Limiter = Occupancy::Limiter;
using Values = std::map<std::string, double>;

GpuModel hopper() {
    return {"NVIDIA Toy", 80e9, "9.0", 132, 50e6, {2048, 32, 65'536, 233'472, 1024}};
}

/// Its memory moves 1,000 bytes a nanosecond, and it does 10,000 FLOP in one, or 100,000 on tensor cores.
RunHeader header() {
    RunHeader made = toyHeader();
    made.machine.gpus = {hopper()};
    made.request.options.counters = true;
    made.ceilings = {1e12, {{Arithmetic::Fp32, 1e13}, {Arithmetic::Tf32Tensor, 1e14}}};
    return made;
}

PointResult pointOf(const std::string& variant, std::int64_t n, double ns, Work work) {
    PointResult result = timedPoint(variant, n, ns);
    result.work = work;
    result.work.amount = work.bytes;
    return result;
}

Operation launchOf(std::uint32_t threads, std::uint32_t registers, std::uint32_t sharedBytes = 0) {
    return {.kind = EventKind::Kernel,
            .grid = {10'000, 1, 1},
            .block = {threads, 1, 1},
            .registersPerThread = registers,
            .sharedBytes = sharedBytes};
}

/// One pass: an upload that is still running when the timed region begins, and then the kernel `sum`.
Batch passOf(Operation kernel, std::int64_t ns) {
    BatchBuilder batch;
    const Operation call{.name = batch.intern("call")};
    batch.add(call, {}, 10, 20, 1);
    batch.add({.kind = EventKind::Copy, .bytes = 1000, .copyKind = CopyKind::HostToDevice}, {.onGpu = true}, 101,
              101 + ns, 1);
    batch.add({.kind = EventKind::Range, .name = batch.intern("compute")}, {}, 100, 200 + 2 * ns);
    batch.add(call, {}, 110, 120, 2);
    kernel.name = batch.intern("toy::sum(float*)");
    batch.add(kernel, {.onGpu = true}, 150 + ns, 150 + 2 * ns, 2);
    return batch.take();
}

/// Of a kernel that moves 1 GB, with nothing amiss.
Values counted(const Values& changes) {
    Values values = changes;
    values.merge(Values{{metric::durationNs, 1e6},
                        {metric::occupancy, 90},
                        {metric::computeUse, 20},
                        {metric::memoryUse, 85},
                        {metric::dramUse, 20},
                        {metric::dramBytes, 1e9},
                        {metric::loadSectors, 4},
                        {metric::storeSectors, 4},
                        {metric::loadConflicts, 0},
                        {metric::storeConflicts, 0},
                        {metric::sharedWavefronts, 1000}});
    return values;
}

Explanation explained(double ns, const Values& changes, const Operation& kernel = launchOf(256, 32),
                      double bytes = 1e9) {
    const PointResult result = pointOf("plain", 10, ns, {.bytes = bytes});
    const PointCounters counters{result.point, {{"toy::sum(float*)", counted(changes)}}};
    return explain(resultSetOf(toyRun({result, passOf(kernel, std::llround(ns)), counters}, header())), {});
}

RooflineLimit boundFor(double ns, const Work& work) {
    return rooflineLimitOf(*recordingOf(toyRun({pointOf("plain", 10, ns, work)}, header())).points()[0]).value();
}

TEST(Bounds, AreTheLargerOfTheTwoTimes) {
    EXPECT_EQ(describe(boundFor(4e6, {.flops = 1e9, .bytes = 1e9})), "25 % of the memory limit");
    EXPECT_EQ(describe(boundFor(2e7, {.flops = 1e11, .bytes = 1e9})), "50 % of the FP32 limit");
    EXPECT_EQ(describe(boundFor(2e8, {.flops = 1e12, .bytes = 1e9, .arithmetic = Arithmetic::Tf32Tensor})),
              "5 % of the TF32 tensor limit");
}

TEST(Bounds, OnlyTheCacheExplainsMuchMoreThanTheCeiling) {
    EXPECT_FALSE(boundFor(1e4, {.bytes = 1e7}).fromCache);
    EXPECT_TRUE(boundFor(0.97e4, {.bytes = 1e7}).fromCache);
    EXPECT_FALSE(boundFor(0.97e6, {.bytes = 1e9}).fromCache);
    EXPECT_TRUE(boundFor(0.88e6, {.bytes = 1e9}).fromCache);
    EXPECT_TRUE(boundFor(0.8e6, {.bytes = 1e9}).beaten);
}

ResultSet sweepResults(const RunHeader& with = header()) {
    return resultSetOf(toyRun({pointOf("cpu", 100, 1e7, {.flops = 1e11, .bytes = 1e9}),
                               pointOf("plain", 10, 500, {.flops = 1e6, .bytes = 1e6}),
                               pointOf("plain", 100, 4e7, {.flops = 1e11, .bytes = 1e9})},
                              with));
}

TEST(Roofline, PlacesEachGpuVariantUnderItsCeilings) {
    const ResultSet resultSet = sweepResults();
    const Chart chart = makeChart(resultSet, fitSlice(resultSet, {.focus = {{"n", 100}}}), View::Roofline);
    const auto& [roofs, series, xLabel, bestIntensity] = std::get<RooflineChart>(chart.body);
    EXPECT_THAT(roofs, ElementsAre(FieldsAre("Memory 1 TB/s", "FP32 10 TFLOP/s", 1e12, 1e13)));
    ASSERT_EQ(series.size(), 1);
    EXPECT_EQ(series[0].label, "Plain · 25 %");
    EXPECT_DOUBLE_EQ(series[0].mark.x, 100);
    EXPECT_DOUBLE_EQ(series[0].mark.value, 2.5e12);
    EXPECT_THAT(series[0].trail, ElementsAre(Field(&Mark::x, 1), Field(&Mark::x, 100)));
    EXPECT_THAT(chart.footnote, HasSubstr("CPU variants are left out"));
}

/// Of a kernel with 100 GFLOP, which must move 1 GB.
ResultSet countedResults(const std::vector<Values>& launches, bool partial = false) {
    const PointResult result = pointOf("plain", 10, 4e7, {.flops = 1e11, .bytes = 1e9});
    PointCounters counters{.point = result.point, .partial = partial};
    for (const Values& values : launches) counters.launches.push_back({"toy::sum(float*)", values});
    return resultSetOf(toyRun({result, passOf(launchOf(256, 32), 40'000'000), counters}, header()));
}

RooflineChart rooflineOf(const ResultSet& resultSet) {
    return std::get<RooflineChart>(makeChart(resultSet, fitSlice(resultSet), View::Roofline).body);
}

TEST(Roofline, StandsOnCountedBytesAndExplainGivesTheSameFigure) {
    const ResultSet wasteful = countedResults({counted({{metric::dramBytes, 2e10}})});
    EXPECT_EQ(rooflineOf(wasteful).series.at(0).mark.x, 5);
    EXPECT_EQ(rooflineOf(wasteful).xLabel, "FLOP per byte that DRAM moved");
    EXPECT_THAT(explain(wasteful, {}).summary, EndsWith("DRAM moved 20 GB, which makes 5 FLOP/B."));

    const ResultSet cached = countedResults({counted({{metric::dramBytes, 1e8}})});
    EXPECT_EQ(rooflineOf(cached).series.at(0).mark.x, 1000);
    EXPECT_THAT(explain(cached, {}).summary, EndsWith("the rest stayed in the cache."));
}

TEST(Roofline, WithoutAWholeCountTheAxisSaysThatItsBytesAreTheLeastPossible) {
    Values noDram = counted({});
    noDram.erase(metric::dramBytes);
    for (const ResultSet& resultSet :
         {countedResults({}), countedResults({counted({})}, /*partial=*/true), countedResults({noDram}),
          countedResults({counted({}), noDram}), countedResults({counted({{metric::dramBytes, std::nan("")}})}),
          countedResults({counted({{metric::dramBytes, 0}})})}) {
        EXPECT_EQ(rooflineOf(resultSet).series.at(0).mark.x, 100);
        EXPECT_THAT(rooflineOf(resultSet).xLabel, HasSubstr("least possible"));
        EXPECT_THAT(explain(resultSet, {}).reasons,
                    Not(Contains(Field(&Explanation::Reason::title, "Each byte moves once"))));
    }
}

TEST(Roofline, WorkWithoutArithmeticGetsBarsOfBandwidth) {
    const ResultSet resultSet = resultSetOf(toyRun({pointOf("plain", 10, 2e6, {.bytes = 1e9})}, header()));
    const Chart chart = makeChart(resultSet, fitSlice(resultSet), View::Roofline);
    EXPECT_THAT(std::get<RowChart>(chart.body).bars, ElementsAre(Field(&RowChart::Bar::valueText, "1 TB/s"),
                                                                 Field(&RowChart::Bar::valueText, "500 GB/s · 50 %")));
}

TEST(Roofline, TheSweepShowsTheLimitAndWhatBeatsIt) {
    const ResultSet resultSet = sweepResults();
    const Chart chart = makeChart(resultSet, fitSlice(resultSet), View::Time);
    const auto& sweep = std::get<SweepChart>(chart.body);
    ASSERT_EQ(sweep.limits.size(), 1);
    EXPECT_EQ(sweep.limits[0].label, "Memory/FP32 limit");
    EXPECT_THAT(sweep.limits[0].marks, ElementsAre(Field(&Mark::value, 1000), Field(&Mark::value, 1e7)));
    EXPECT_THAT(sweep.series.back().marks, ElementsAre(Field(&Mark::fromCache, true), Field(&Mark::fromCache, false)));
    EXPECT_THAT(chart.footnote, HasSubstr("served from cache"));
    const Chart withCopies = makeChart(resultSet, fitSlice(resultSet, {.timing = Timing::EndToEnd}), View::Time);
    EXPECT_THAT(std::get<SweepChart>(withCopies.body).limits, IsEmpty());
}

TEST(Roofline, MissingOrSenselessCeilingsLeaveAReason) {
    for (const double bandwidth : {0.0, -1.0, std::nan(""), 1e300}) {
        RunHeader broken = header();
        broken.ceilings.bytesPerSecond = bandwidth;
        const ResultSet resultSet = sweepResults(broken);
        EXPECT_THAT(std::get<Chart::Empty>(makeChart(resultSet, fitSlice(resultSet), View::Roofline).body).reason,
                    HasSubstr("without measuring its GPU's ceilings"));
        EXPECT_THAT(report(resultSet, "roofline", resultSet.points()).note,
                    HasSubstr("ceilings. Run the experiment again"));
    }
}

TEST(TheoreticalOccupancy, NamesWhatRunsOutFirst) {
    const auto of = [](const Operation& kernel) { return occupancyOf(kernel, hopper()).value(); };
    EXPECT_THAT(of(launchOf(256, 32)), FieldsAre(8, 64, 64, Limiter::None));
    EXPECT_THAT(of(launchOf(256, 33)), FieldsAre(6, 48, 64, Limiter::Registers));
    EXPECT_THAT(of(launchOf(128, 32, 48 * 1024)), FieldsAre(4, 16, 64, Limiter::SharedMemory));
    EXPECT_THAT(of(launchOf(32, 32)), FieldsAre(32, 32, 64, Limiter::BlockCount));
    EXPECT_THAT(of(launchOf(768, 32)), FieldsAre(2, 48, 64, Limiter::BlockSize));
    EXPECT_FALSE(occupancyOf(launchOf(0, 32), hopper()));
    EXPECT_FALSE(occupancyOf(launchOf(256, 32), {}));
}

TEST(TheoreticalOccupancy, AgreesWithTheToolkitsCalculator) {
#if __has_include(<cuda_occupancy.h>)
    const std::map<int, Multiprocessor> rooms{{75, {1024, 16, 65'536, 65'536, 0}},
                                              {80, {2048, 32, 65'536, 167'936, 1024}},
                                              {86, {1536, 16, 65'536, 102'400, 1024}},
                                              {90, hopper().multiprocessor}};
    std::mt19937 random(1);
    const auto upTo = [&](std::uint32_t most) { return 1 + static_cast<std::uint32_t>(random() % most); };
    for (const auto& [capability, room] : rooms) {
        cudaOccDeviceProp device;
        device.computeMajor = capability / 10, device.computeMinor = capability % 10;
        device.maxThreadsPerBlock = 1024, device.maxThreadsPerMultiprocessor = room.threads;
        device.regsPerBlock = device.regsPerMultiprocessor = room.registers;
        device.warpSize = 32, device.numSms = 1;
        device.sharedMemPerBlock = device.sharedMemPerBlockOptin = 49'152;
        device.sharedMemPerMultiprocessor = room.sharedBytes;
        device.reservedSharedMemPerBlock = room.reservedSharedBytesPerBlock;
        const GpuModel gpu{.computeCapability = std::to_string(capability / 10) + ".0", .multiprocessor = room};
        for (int round = 0; round < 2000; ++round) {
            const Operation kernel = launchOf(upTo(1024), upTo(255), upTo(round % 2 == 0 ? 48'000 : 4000) - 1);
            cudaOccFuncAttributes function;
            function.maxThreadsPerBlock = 1024;
            function.numRegs = static_cast<int>(kernel.registersPerThread);
            function.sharedSizeBytes = kernel.sharedBytes;
            const cudaOccDeviceState state;
            cudaOccResult theirs{};
            ASSERT_EQ(cudaOccMaxActiveBlocksPerMultiprocessor(&theirs, &device, &function, &state,
                                                              static_cast<int>(kernel.block[0]), 0),
                      CUDA_OCC_SUCCESS);
            ASSERT_EQ(occupancyOf(kernel, gpu).value_or(Occupancy()).blocks, theirs.activeBlocksPerMultiprocessor)
                << capability << ' ' << kernel.block[0] << ' ' << kernel.registersPerThread << ' '
                << kernel.sharedBytes;
        }
    }
#else
    GTEST_SKIP() << "needs the CUDA Toolkit";
#endif
}

TEST(Explaining, TheHeadlineNamesTheMainCause) {
    EXPECT_EQ(explained(1.02e6, {}).headline, "Just as fast as this GPU's memory allows");
    EXPECT_EQ(explained(1.2e6, {{metric::storeSectors, 32}}).headline, "Nearly as fast as this GPU's memory allows");
    EXPECT_EQ(explained(0.88e6, {}).headline, "Served from cache");
    EXPECT_EQ(explained(0.5e6, {}).headline, "Beats the roofline");
    const auto slow = [](const Values& changes) { return explained(4e6, changes).headline; };
    EXPECT_EQ(slow({{metric::storeSectors, 32}}), "Held back by uncoalesced stores");
    EXPECT_EQ(slow({{metric::loadSectors, 32}}), "Held back by uncoalesced loads");
    EXPECT_EQ(slow({{metric::loadConflicts, 900}}), "Held back by bank conflicts");
    EXPECT_EQ(slow({{metric::dramBytes, 3e9}}), "Held back by moving the data more than once");
    EXPECT_EQ(slow({{metric::memoryUse, 10}}), "Held back by waiting");
    EXPECT_EQ(slow({{metric::memoryUse, 1}, {metric::computeUse, 1}}), "Held back by threads that queue");
    EXPECT_EQ(slow({{metric::computeUse, 95}, {metric::loadSectors, 32}}), "Held back by the number of instructions");
    EXPECT_EQ(slow({{metric::loadSectors, 16}}), "Held back by traffic on the chip");
    EXPECT_EQ(explained(3000, {}, launchOf(256, 32), 1000).headline, "Held back by the cost of launching");
    Operation few = launchOf(256, 32);
    few.grid = {4, 4, 1};
    EXPECT_EQ(explained(4e6, {}, few).headline, "Held back by too few blocks");
    EXPECT_EQ(explained(4e9, {{metric::memoryUse, 1}, {metric::computeUse, 1}}, few).headline, "Held back by waiting");
}

TEST(Explaining, SharedMemoryIsSetAgainstTheAtomicsThatItReplaces) {
    const ResultSet resultSet(
        {{std::make_shared<Recording>(readRecording(*demoPath("regression")).recording)}},
        {{"shared", "cublas"}, {{"points", {30'000'000}}, {"x-offset", {0.0}}, {"block", {256}}}});
    const Explanation::Reason gain = explain(resultSet, resultSet.points().at(0)).reasons.at(0);
    EXPECT_THAT(gain.title, EndsWith("× the speed of Global atomics"));
    EXPECT_THAT(gain.text, AllOf(HasSubstr("one atomic for each block"), HasSubstr("one thread at a time")));
    EXPECT_THAT(explain(resultSet, resultSet.points().at(1)).reasons,
                Not(Contains(Field(&Explanation::Reason::title, HasSubstr("the speed of")))))
        << "cuBLAS is the first of its group";
}

TEST(Explaining, AKernelShowsItsResources) {
    Operation kernel = launchOf(128, 168, 4096);
    kernel.localBytesPerThread = 400;
    const Explanation explanation = explained(4e6, {}, kernel);
    ASSERT_EQ(explanation.kernels.size(), 1);
    std::map<std::string, std::string> shown;
    for (const Explanation::Fact& fact : explanation.kernels[0].facts)
        shown[fact.label] = fact.value + ", " + fact.caption;
    EXPECT_THAT(shown, IsSupersetOf({Pair("Registers", "168, per thread"), Pair("Shared memory", "4.1 kB, per block"),
                                     Pair("Spills", "400 B, per thread"), Pair("Occupancy", "19 %, limit: registers"),
                                     Pair("DRAM bytes", "1 GB, 20 % of peak")}));
    EXPECT_THAT(explanation.reasons, IsSupersetOf({Field(&Explanation::Reason::title, "Spills"),
                                                   Field(&Explanation::Reason::title, "Low occupancy")}));
    EXPECT_EQ(explanation.note, "");
}

TEST(CountersReport, AddsUpLaunchesAndSurvivesSaving) {
    const PointResult first = pointOf("plain", 10, 4e6, {.bytes = 1e9});
    const PointCounters counters{first.point,
                                 {{"sum", counted({{metric::occupancy, 10}, {metric::loadSectors, std::nan("")}})},
                                  {"sum", counted({{metric::occupancy, 50}, {metric::durationNs, 3e6}})}},
                                 /*partial=*/true};
    const Recording live = recordingOf(toyRun({first, timedPoint("cpu", 10, 100), counters}, header()));
    const TemporaryFolder folder;
    const ResultSet resultSet(
        {{std::make_shared<Recording>(readRecording(folder.write("r.wglass", live.encoded())).recording)}});
    const Table table = report(resultSet, "counters", resultSet.points());
    ASSERT_EQ(table.rows.size(), 1);
    const auto cell = [&](const char* column) { return numberIn(table.rows[0].at(table.columnIndex(column).value())); };
    EXPECT_EQ(cell("launches"), 2);
    EXPECT_EQ(cell("dram_bytes"), 2e9);
    EXPECT_EQ(cell("achieved_occupancy_percent"), 40);
    EXPECT_EQ(cell("load_sectors_per_request"), 4);
    EXPECT_EQ(table.note, "Only the first 2 launches were counted.");
    EXPECT_EQ(resultSet.runs()[0].recording->header().ceilings.peaks.at(1).arithmetic, Arithmetic::Tf32Tensor);
    EXPECT_THROW(recordingOf(toyRun({counters})), UserError);
}

TEST(CountersReport, WithoutCountersItSaysWhyAndGivesTheCommand) {
    PointResult result = timedPoint("plain", 10, 100);
    result.point.settings["block"] = "a; b";
    const ResultSet refused =
        resultSetOf(toyRun({result, PointCounters{.point = result.point, .problem = "Ask root"}}, header()));
    EXPECT_THAT(
        report(refused, "counters", refused.points()).note,
        AllOf(StartsWith("Ask root. Nsight Compute reads the same with: ncu "), HasSubstr(metric::dramBytes),
              EndsWith("warpglass run toy --variant plain --set 'block=a; b' --set n=10 --samples 1 --no-trace")));
    const ResultSet unasked = resultSetOf(toySweep());
    EXPECT_THAT(report(unasked, "counters", unasked.points()).note, HasSubstr("run with --counters"));
}

}  // namespace
}  // namespace warpglass::testing

// Memory, GPU samples and pauses: in tables, in lanes and in findings.

#include <gmock/gmock.h>

#include "profiling/readings/memory_use.h"
#include "profiling/readings/reading_tables.h"
#include "profiling/timeline/gpu_utilisation.h"
#include "profiling/timeline/indexer.h"
#include "profiling/trace/filtering.h"
#include "profiling/trace/joining.h"
#include "profiling/wire/activity_coding.h"
#include "tests/profiling/findings/queued_loop.h"

namespace warpglass {
namespace {

class MeteredLoop : public QueuedLoop {
public:
    void allocate(std::uint64_t address, std::uint64_t bytes) {
        const auto id = static_cast<std::uint32_t>(1'000'000 + readings.memory.size());
        readings.memory.push_back({clockNs(now + 1), 1, 0, MemoryKind::Device, false, address, bytes, id});
        hostCall("cudaMalloc_v3020", 2, id);
    }

    void release(std::uint64_t address, std::uint64_t bytes) {
        readings.memory.push_back({clockNs(++now), 1, 0, MemoryKind::Device, true, address, bytes});
    }

    void pause(std::int64_t length) {
        readings.pauses.push_back({clockNs(now), clockNs(now + length), 1});
        now += length;
    }

    /// From the start until now, every 100 µs.
    void sample(std::uint32_t activePermille, std::uint32_t dramPermille) {
        for (std::int64_t at = 0; at < end(); at += 100)
            readings.samples.push_back(
                {clockNs(at), clockNs(at + 100), 1, 0, activePermille, dramPermille, 1'000'000, 30'000, 10'000});
    }

    void step(const auto& also) {
        within("step", [&] {
            also();
            launch(1000);
            launch(500, "other");
            wait();
        });
    }
};

MeteredLoop withPeak() {
    MeteredLoop loop;
    loop.allocate(1, 100);
    loop.within("scratch 1", [&] {
        loop.allocate(2, 300);
        loop.allocate(3, 300);
    });
    loop.release(2, 300);
    loop.release(3, 300);
    loop.allocate(2, 500);
    loop.launch(1000);
    loop.sample(500, 200);
    return loop;
}

TEST(Readings, MemoryHasItsPeakWhatMadeItAndWhatWasNeverFreed) {
    const Trace trace = withPeak().trace();
    const auto rowsOf = [&](std::string_view name) { return readings::readingTable(name, trace).value().rows; };
    const auto n = [](std::int64_t value) { return Cell(value); };
    EXPECT_EQ(rowsOf("memory"), (std::vector<Row>{{n(1), "device", n(0), n(700), n(6000), n(4), n(2), n(600)}}));
    EXPECT_EQ(rowsOf("memory_at_peak"),
              (std::vector<Row>{{n(1), "device", n(0), n(600), n(2), n(300), "cudaMalloc", "scratch", n(4000)},
                                {n(1), "device", n(0), n(100), n(1), n(100), "cudaMalloc", "", n(1000)}}));
    EXPECT_EQ(rowsOf("memory_never_freed").at(0).at(3), n(500));
    EXPECT_THAT(rowsOf("gpu_metrics").at(0),
                testing::ElementsAre(n(1), n(0), "mean", 50.0, 20.0, 1e10, 3e8, 1e8, 1.1e6));
    EXPECT_THAT(readings::readingTable("gpu_metrics", {}).value().note, testing::HasSubstr("--gpu-metrics"));
}

TEST(Readings, OutlastSavingJoiningAndFiltering) {
    MeteredLoop loop = withPeak();
    loop.pause(5);
    const Batch batch{.readings = loop.readings};
    EXPECT_EQ(wire::decodeBatch(wire::encodeBatch(batch)), batch);

    Trace job = loop.trace();
    joinTraces(job, shifted(loop.trace(), 1000));
    const std::vector<readings::MemoryUse> uses = readings::memoryUseOf(job);
    ASSERT_EQ(uses.size(), 2);
    EXPECT_EQ(uses[1].peakNs, uses[0].peakNs + 1000);
    EXPECT_EQ(job.pausesOf(2).at(0).endNs, job.pausesOf(1).at(0).endNs + 1000);
    EventFilter filter;
    filter.processes = {2};
    EXPECT_THAT(readings::memoryUseOf(filtered(job, filter)),
                testing::ElementsAre(testing::Field(&readings::MemoryUse::process, 2)));
}

TEST(Readings, TheTimelineHasALaneForEachQuantity) {
    const auto lanes = timeline::Indexer().update(withPeak().trace());
    const auto levelOf = [&](timeline::GaugeKind kind) {
        return lanes->gauges().at({1, kind, 0}).levelIn({ScriptedTrace::clockNs(0), ScriptedTrace::clockNs(2200)});
    };
    EXPECT_EQ(levelOf(timeline::GaugeKind::DeviceMemory).peak, 700);
    EXPECT_NEAR(levelOf(timeline::GaugeKind::Multiprocessors).mean, 0.25, 1e-6);  // sampled for half of that time
    EXPECT_NEAR(levelOf(timeline::GaugeKind::Pcie).peak, 4e8, 100);
}

TEST(Readings, ALongLaneKeepsItsMeanAndItsPeak) {
    timeline::Gauge gauge;
    constexpr std::int64_t values = 5 * timeline::Gauge::maxSteps;
    for (std::int64_t i = 0; i <= values; ++i) gauge.set(10 * i, i == 777 ? 9.0 : static_cast<double>(i % 2));
    EXPECT_NEAR(gauge.levelIn({0, 10 * values}).mean, 0.5, 1e-4);
    EXPECT_EQ(gauge.levelIn({7000, 8000}).peak, 9);
    EXPECT_EQ(gauge.levelIn({9000, 10 * values}).peak, 1);
}

TEST(Readings, MemoryThatGrowsInEveryStepIsAFindingAndACacheThatFillsIsNot) {
    for (const int growingSteps : {40, 10}) {
        MeteredLoop loop;
        for (int step = 0; step < 40; ++step)
            loop.step([&] {
                if (step < growingSteps) loop.allocate(step + 1, 1'000'000);
            });
        const std::string evidence = loop.by("memory-growth").evidence;
        EXPECT_EQ(evidence.empty(), growingSteps < 40);
        if (growingSteps == 40) {
            EXPECT_THAT(evidence, testing::HasSubstr("40 allocations of 40 MB in all"));
            EXPECT_THAT(evidence, testing::HasSubstr("cudaMalloc in step, in pieces of 1 MB"));
        }
    }
}

TEST(Readings, SamplesTellThatAStalledGpuWasWorkingForAnother) {
    MeteredLoop loop;
    loop.launch(1000);
    loop.call("cudaLaunchKernel", 10, 4, 77);
    loop.kernel(9000, 1000, 77);
    loop.now = 10'000;
    EXPECT_THAT(loop.by("stalled-queue").fix, testing::HasSubstr("does not show what for"));
    loop.sample(950, 800);
    EXPECT_THAT(loop.by("stalled-queue").fix, testing::HasSubstr("another process"));
    EXPECT_THAT(loop.by("stalled-queue").evidence, testing::HasSubstr("multiprocessors were 95 % active"));
    EXPECT_THAT(findingsTable(loop.account()).note, testing::HasSubstr("DRAM is the limit"));
}

TEST(Readings, APauseIsNeitherIdleTimeNorPartOfAStep) {
    MeteredLoop loop;
    for (int step = 0; step < 20; ++step) {
        if (step > 0) loop.pause(10'000);
        loop.step([] {});
    }
    const Trace trace = loop.trace();
    const steps::Job job = steps::surveyJob(trace);
    EXPECT_THAT(steps::steadyDurationsNs(job.ranks.at(0)),
                testing::AllOf(testing::SizeIs(20), testing::Each(testing::Lt(1.52e6))));
    EXPECT_THAT(loop.all(), testing::IsEmpty());
    EXPECT_THAT(loop.account().parts, testing::Contains(testing::Field(&findings::Part::label, "Not recorded")));
    const timeline::GpuUtilisation activity = timeline::utilisationOf(trace, timeline::spanOf(trace), 1);
    EXPECT_GT(activity.busyShare(activity.devices.at(0)), 0.99);
}

TEST(Readings, AStepThatAPauseCutsIsIncomplete) {
    MeteredLoop loop;
    for (int step = 0; step < 20; ++step) {
        if (step == 10) {
            loop.pause(10'000);
            loop.launch(500, "other");
            loop.wait();
        }
        loop.step([] {});
    }
    const steps::Job job = steps::surveyJob(loop.trace());
    EXPECT_EQ(job.ranks.at(0).steps.at(9).phase, steps::StepPhase::Incomplete);
    EXPECT_THAT(steps::steadyDurationsNs(job.ranks[0]),
                testing::AllOf(testing::SizeIs(19), testing::Each(testing::Lt(1.52e6))));
}

}  // namespace
}  // namespace warpglass

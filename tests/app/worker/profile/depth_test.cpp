// Counters, memory, GPU metrics and parts of a run, of a real CUDA program.

#include <set>

#include "app/worker/profile/profiled_run.h"
#include "profiling/readings/gpu_load.h"
#include "profiling/readings/memory_use.h"
#include "profiling/trace/counter_names.h"
#include "profiling/trace/joining.h"
#include "tests/app/worker/profile/profiled.h"

namespace warpglass::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pair;

class InDepthOnGpu : public Profiled {
protected:
    void SetUp() override {
        const std::optional<Machine> machine = worker::describeForProfile([] { return true; });
        if (!machine || machine->gpus.empty()) GTEST_SKIP() << "needs an NVIDIA GPU";
        mayCount = machine->permissionProblem.empty();
    }

    Recording run(const Words& steps, const Words& options = {}) const {
        const Exit exit = profile(subject("subject-depth", steps), options);
        EXPECT_EQ(exit.status, 0) << exit.errors;
        return recorded();
    }

    static std::map<std::string, int> launchesIn(const Recording& recording) {
        std::map<std::string, int> counts;
        if (const auto* const launches = recording.countedLaunches()) {
            for (const CountedLaunch& launch : *launches) ++counts[launch.kernel];
        }
        return counts;
    }

    bool mayCount = false;
};

TEST_F(InDepthOnGpu, ReplaysKeepTheResultsAndCountEachKernelsWork) {
    if (!mayCount) GTEST_SKIP() << "needs permission to read counters";
    const Recording recording = run({"replayed"}, {"--counters"});
    EXPECT_THAT(recording.notices(), IsEmpty());
    ASSERT_THAT(launchesIn(recording), ElementsAre(Pair("addTwice", 3), Pair("fill", 1), Pair("scatter", 1)));
    EXPECT_EQ(recording.trace().eventCount(), 0);
    const std::map<std::string, double>& values = recording.countedLaunches()->at(2).values;
    constexpr double elements = 1 << 25;
    EXPECT_EQ(values.at(metric::flopsOn(metric::fp32)), 2 * elements);
    EXPECT_NEAR(values.at(metric::dramBytes), 12 * elements, 3 * elements);
    EXPECT_EQ(values.at(metric::threadsPerBlock), 256);

    ASSERT_NE(recording.programLines(), nullptr);
    const auto& [kernels, files] = *recording.programLines();
    ASSERT_EQ(kernels.size(), 3);
    for (const lines::KernelLines& kernel : kernels) {
        EXPECT_GT(kernel.samples, 1000) << kernel.kernel;
        EXPECT_GT(kernel.warpInstructions, 0) << kernel.kernel;
    }
    const auto worst = std::ranges::max(kernels.back().lines, {},
                                        [](const lines::LineProfile& line) { return line.worstGlobal.excess(); });
    EXPECT_EQ(worst.file, "depth_scatter.cu");
    EXPECT_EQ(worst.worstGlobal.used, 8 * worst.worstGlobal.ideal);
}

TEST_F(InDepthOnGpu, AKernelThatCannotBeReplayedIsLeftAloneWithItsReason) {
    if (!mayCount) GTEST_SKIP() << "needs permission to read counters";
    const Recording recording = run({"unreplayable", "reset"}, {"--counters"});
    EXPECT_THAT(launchesIn(recording), ElementsAre(Pair("tick", 1)));
    EXPECT_THAT(recording.notices(), Contains(HasSubstr("awaitHost: using host memory")));
    EXPECT_THAT(recording.notices(), Contains(HasSubstr("fill: launched only while a CUDA graph")));
}

TEST_F(InDepthOnGpu, ThePeakOfMemoryIsTheProgramsOwnCount) {
    const Recording recording = run({"memory"});
    const std::vector<readings::MemoryUse> uses = readings::memoryUseOf(recording.trace());
    ASSERT_EQ(uses.size(), 2);
    EXPECT_EQ(uses[0].peakBytes, 10'000'000);
    EXPECT_EQ(uses[1].peakBytes, 700'000'000);
    EXPECT_EQ(readings::bytesOf(uses[1].neverFreed), 100'000'000);
    const readings::AllocationSite largest = readings::sitesOf(recording.trace(), uses[1].atPeak).at(0);
    EXPECT_EQ(largest.call, "cudaMallocAsync");
    EXPECT_EQ(largest.range, "scratch");
}

TEST_F(InDepthOnGpu, EachKernelIsJoinedToOneCall) {
    const Recording recording = run({"ranges"});
    std::map<std::uint32_t, std::multiset<std::string>> namesByCorrelation;
    for (const auto& batch : recording.trace().loaded()) {
        for (const Event& event : batch->events)
            namesByCorrelation[event.correlation].insert((*batch)[(*batch)[event.operation].name]);
    }
    const auto isPair = [](const auto& entry) {
        return entry.second.count("tick") == 1 && entry.second.count("cudaLaunchKernel_v7000") == 1 &&
               !entry.second.contains("cuLaunchKernel");
    };
    EXPECT_EQ(std::ranges::count_if(namesByCorrelation, isPair), 635);
}

TEST_F(InDepthOnGpu, AResetFreesAllMemory) {
    const std::vector<readings::MemoryUse> uses = readings::memoryUseOf(run({"memory", "reset", "memory"}).trace());
    EXPECT_EQ(uses.at(1).peakBytes, 700'000'000);
    EXPECT_EQ(readings::bytesOf(uses.at(1).neverFreed), 100'000'000);
}

TEST_F(InDepthOnGpu, ARangeHasExactlyTheKernelsThatItLaunched) {
    const Recording recording = run({"ranges"}, {"--range", "wanted"});
    EXPECT_THAT(recording.notices(), IsEmpty());
    EXPECT_EQ(countOf(recording, EventKind::Kernel), 35);
    EXPECT_EQ(countOf(recording, EventKind::Range), 5);
    EXPECT_EQ(recording.trace().pausesOf(*processesOf(recording.trace()).begin()).size(), 4);
}

TEST_F(InDepthOnGpu, TheProgramStartsAndStopsTheRecording) {
    EXPECT_EQ(countOf(run({"profiler"}, {"--paused"}), EventKind::Kernel), 7);
    EXPECT_THAT(recorded().notices(), IsEmpty());
    EXPECT_EQ(countOf(run({"profiler"}), EventKind::Kernel), 107);
    EXPECT_THAT(recorded().notices(), ElementsAre(HasSubstr("--paused")));
}

TEST_F(InDepthOnGpu, SamplesShowWhatTheKernelsAndTheCopiesMovedWhileTheyRan) {
    if (!mayCount) GTEST_SKIP() << "needs permission to read counters";
    const Recording recording = run({"busy"}, {"--gpu-metrics"});
    EXPECT_THAT(recording.notices(), IsEmpty());
    const auto loadDuring = [&](EventKind kind) {
        steps::Span span{steps::allTime.endNs, 0};
        for (const auto& batch : recording.trace().loaded()) {
            for (const Event& event : batch->events) {
                if ((*batch)[event.operation].kind == kind)
                    span = {std::min(span.startNs, event.startNs), std::max(span.endNs, event.endNs)};
            }
        }
        const auto loads = readings::gpuLoadsIn(recording.trace(), span);
        return loads.empty() ? readings::GpuLoad() : loads.begin()->second;
    };
    constexpr double mebibyte = 1 << 20;
    const readings::GpuLoad kernels = loadDuring(EventKind::Kernel);
    const readings::GpuLoad copies = loadDuring(EventKind::Copy);
    EXPECT_GT(kernels.activeShare.mean, 0.85);
    EXPECT_NEAR(kernels.dramBytesPerSecond.mean * kernels.sampledNs / 1e9 / mebibyte, 38'400, 4000);
    EXPECT_LT(copies.activeShare.mean, 0.05);
    EXPECT_NEAR(copies.pcieInBytesPerSecond.mean * copies.sampledNs / 1e9 / mebibyte, 550,
                100);  // with the link's own bytes
}

}  // namespace
}  // namespace warpglass::testing

#include <cstdlib>
#include <set>

#include "app/recording/open_file.h"
#include "app/recording/trace_export.h"
#include "app/worker/profile/profiled_run.h"
#include "profiling/cupti/buffers.h"
#include "profiling/cupti/collector.h"
#include "profiling/trace/batch_builder.h"
#include "profiling/trace/process_facts.h"
#include "support/posix/files.h"
#include "tests/app/worker/profile/profiled.h"

namespace warpglass::testing {
namespace {

using namespace worker;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Injection = Profiled;

TEST_F(Injection, RecordsEveryKindOfNvtxRange) {
    ASSERT_EQ(profile(subject("subject-nvtx")).status, 0);
    std::map<std::pair<std::string, RangeStyle>, Event> ranges;
    std::set<std::uint32_t> processes;
    const Recording recording = recorded();
    for (const auto& batch : recording.trace().loaded()) {
        for (const Event& event : batch->events) {
            const Operation& operation = (*batch)[event.operation];
            if (operation.kind == EventKind::Range) ranges[{(*batch)[operation.name], operation.style}] = event;
            processes.insert((*batch)[event.lane].process);
        }
    }
    const auto pushed = [&](const std::string& name) { return ranges.at({name, RangeStyle::PushPop}); };
    EXPECT_EQ(countOf(recording, EventKind::Range), 6);
    EXPECT_LE(pushed("wide é€😀").endNs, pushed("outer").endNs);
    EXPECT_LE(pushed("outer").endNs, pushed("library:registered").endNs);
    EXPECT_LE(ranges.at({"handed over", RangeStyle::StartEnd}).endNs, pushed("left open").startNs);
    EXPECT_LE(ranges.at({"library:registered", RangeStyle::StartEnd}).endNs, pushed("left open").endNs);
    EXPECT_EQ(processes.size(), 2);
}

TEST_F(Injection, MarksAreKeptMaskedAndOutlastExports) {
    ASSERT_EQ(profile(subject("subject-nvtx")).status, 0);
    const auto marksIn = [](const Trace& trace) {
        std::multiset<std::string> names;
        for (const auto& batch : trace.loaded()) {
            for (const Event& event : batch->events) {
                const Operation& operation = (*batch)[event.operation];
                if (operation.kind == EventKind::Mark && event.durationNs() == 0)
                    names.insert((*batch)[operation.name]);
            }
        }
        return names;
    };
    Recording recording = recorded();
    BatchBuilder kernel;  // other tools' formats need some CUDA activity
    kernel.add({.kind = EventKind::Kernel, .name = kernel.intern("k")}, {.onGpu = true}, recording.trace().startNs(),
               recording.trace().endNs());
    recording.add(kernel.take());
    const auto expected = ElementsAre("library:registered", "saved with token=***");
    EXPECT_THAT(marksIn(recording.trace()), expected);
    for (const char* name : {"run.sqlite", "run.json"}) {
        saveTrace(exportedTrace(recording), folder / name);
        EXPECT_THAT(marksIn(openFile(folder / name).recording.trace()), expected) << name;
    }
}

TEST_F(Injection, EachProcessOfAJobGivesItsOwnRank) {
    const std::string script =
        R"(for rank in 1 0; do TORCHELASTIC_RUN_ID=job RANK=$rank WORLD_SIZE=4 SLURM_PROCID=7 "$0"; done)";
    ASSERT_EQ(profile({"sh", "-c", script, subject("subject-nvtx").front()}).status, 0);
    std::set<std::uint32_t> ranks;
    for (const auto& [process, facts] : factsOf(recorded().trace())) {
        ranks.insert(facts.rank.value());
        EXPECT_EQ(facts.rankCount, 4);
        EXPECT_EQ(facts.node, 0);
    }
    EXPECT_THAT(ranks, ElementsAre(0, 1));

    ASSERT_EQ(profile({"env", "RANK=3", "SLURM_PROCID=0", subject("subject-nvtx").front()}).status, 0);
    EXPECT_THAT(factsOf(recorded().trace()), IsEmpty()) << "a batch script is no job of ranks";
}

const std::filesystem::path injected = "lib/libwarpglass-inject.so";

TEST_F(Injection, NeedsOnlyTheCLibraryAndShowsOnlyItsEntryPoints) {
    const auto ask = [&](const std::string& pipeline) {
        return runToEnd(folder, {"/bin/sh", "-c", pipeline, programFolder().parent_path() / injected}).output;
    };
    const std::string needed = ask(R"(objdump -p "$0" | awk '$1 == "NEEDED" { print $2 }')");
    if (needed.find("libclang_rt") != std::string::npos) GTEST_SKIP() << "a sanitizer brings its own libraries";
    EXPECT_THAT(needed, ::testing::MatchesRegex(R"(((lib(c|m|dl|rt|pthread)|ld-linux[^.]*)\.so\.[0-9]+)"
                                                "\n)+"));
    EXPECT_EQ(ask(R"(nm -D --defined-only "$0" | awk '{ print $3 }')"),
              "InitializeInjection\nInitializeInjectionNvtx2\n");
}

TEST_F(Injection, SaysWhyTheTracerDoesNotLoad) {
    for (const char* name : {"bin", "lib"}) std::filesystem::create_directory(folder / name);
    std::filesystem::copy_file(programFolder() / "warpglass-worker", folder / "bin/warpglass-worker");
    folder.write(injected, std::string(100, 'x'));
    Words words = profiling({"true"});
    words.front() = folder / "bin/warpglass-worker";
    EXPECT_THAT(runToEnd(folder, words).errors,
                ::testing::ContainsRegex("tracer cannot be loaded .*invalid ELF header"));
}

class WithPretendCupti : public Profiled {
protected:
    /// Whatever CUPTI does, the program must run.
    Recording trace(const std::string& state, const std::string& library = "libpretend-cupti.so") const {
        const Words options{"--env", "PRETEND_CUPTI=" + state, "--env", "WARPGLASS_CUPTI=" + subject(library).front()};
        EXPECT_EQ(profile(subject("subject-nvtx", {"driver"}), options).status, 0);
        return recorded();
    }
};

TEST_F(WithPretendCupti, ItsRecordsArrive) {
    const Recording recording = trace("well");
    EXPECT_EQ(countOf(recording, EventKind::ApiCall), 1);
    EXPECT_THAT(recording.notices(), IsEmpty());
}

TEST_F(WithPretendCupti, EachCauseOfMissingRecordsIsNamed) {
    EXPECT_THAT(trace("well", "absent.so").notices(), ElementsAre(HasSubstr("CUPTI cannot be loaded")));
    EXPECT_THAT(trace("watched").notices(), ElementsAre(HasSubstr("Another profiler is watching")));
    profile(subject("subject-scripted", {"good"}),
            {"--env", "PRETEND_CUPTI=robbed", "--env", "WARPGLASS_CUPTI=" + subject("libpretend-cupti.so").front()});
    EXPECT_THAT(recorded().notices(), ElementsAre(HasSubstr("took CUPTI's records")));
    EXPECT_THAT(trace("full").notices(), ElementsAre(HasSubstr("lack of room: 7")));
}

TEST_F(WithPretendCupti, NothingIsRecordedBeforeTheDelayAndWeSaySo) {
    profile(subject("subject-scripted", {"good"}),
            {"--delay", "1000", "--env", "WARPGLASS_CUPTI=" + subject("libpretend-cupti.so").front()});
    EXPECT_EQ(recorded().trace().eventCount(), 0);
    EXPECT_THAT(recorded().notices(), ElementsAre(HasSubstr("ended before the delay")));
}

TEST_F(WithPretendCupti, TheProgramsOwnProfilerIsRefusedAndWeSaySo) {
    const Words options{"--env", "WARPGLASS_CUPTI=" + subject("libpretend-cupti.so").front()};
    EXPECT_EQ(profile(subject("subject-scripted", {"subscribe", "good"}), options).output, "39\n");
    EXPECT_THAT(recorded().notices(), ElementsAre(HasSubstr("own profiler, such as torch.profiler, gets no GPU")));
    EXPECT_EQ(countOf(recorded(), EventKind::Kernel), 1);
}

/// A process loads one CUPTI for good, so each is tried in a child.
TEST_F(WithPretendCupti, OneBefore126IsNeverFinalized) {
    const auto attach = [](const char* state) {
        setenv("PRETEND_CUPTI", state, 1);
        setenv("WARPGLASS_CUPTI", subject("libpretend-cupti.so").front().c_str(), 1);
        {
            const cupti::Collector attached;
        }
        std::_Exit(cupti::detaches() ? 1 : 0);
    };
    EXPECT_EXIT(attach("12.1"), ::testing::ExitedWithCode(0), "");
    EXPECT_EXIT(attach("well"), ::testing::ExitedWithCode(1), "");
}

TEST(BufferSize, RisesAtOnceAndFallsByHalves) {
    using namespace cupti;
    EXPECT_EQ(nextBufferBytes(smallestBufferBytes, 100'000), 131'072);
    EXPECT_EQ(nextBufferBytes(smallestBufferBytes, 1'000'000'000), largestBufferBytes);
    EXPECT_EQ(nextBufferBytes(largestBufferBytes, 0), largestBufferBytes / 2);
    EXPECT_EQ(nextBufferBytes(smallestBufferBytes, 0), smallestBufferBytes);
}

class InjectionOnGpu : public Profiled {
protected:
    void SetUp() override {
        if (describeForProfile([] { return true; })->gpus.empty()) GTEST_SKIP() << "needs an NVIDIA GPU";
    }

    Recording trace(const std::string& task) const {
        const Exit exit = profile(subject("subject-cuda", {task}));
        EXPECT_EQ(exit.status, 0) << exit.errors;
        EXPECT_THAT(recorded().notices(), IsEmpty());
        return recorded();
    }

    void expectRoundsOfWork(const std::string& task, std::size_t rounds) const {
        const Recording recording = trace(task);
        EXPECT_EQ(countOf(recording, EventKind::Kernel), 100 * rounds);
        EXPECT_EQ(countOf(recording, EventKind::Copy), rounds);
        EXPECT_EQ(countOf(recording, EventKind::Memset), rounds);
        EXPECT_GE(countOf(recording, EventKind::ApiCall), 104 * rounds);
    }
};

TEST_F(InjectionOnGpu, ChildrenThatLeaveByExitLoseNothing) {
    expectRoundsOfWork("children", 3);
}

TEST_F(InjectionOnGpu, FollowsEveryThread) {
    expectRoundsOfWork("threads", 2);
}

TEST_F(InjectionOnGpu, AResetLosesNothing) {
    expectRoundsOfWork("reset", 2);
}

TEST_F(InjectionOnGpu, ShowsTheKernelsOfAGraph) {
    EXPECT_EQ(countOf(trace("graph"), &Operation::inGraph), 15);
}

TEST_F(InjectionOnGpu, KeepsPrefetchesOfMemoryThatIsFreed) {
    const auto prefetched = [](const Operation& operation) {
        return operation.copyKind == CopyKind::UnifiedHostToDevice;
    };
    EXPECT_GT(countOf(trace("prefetch"), prefetched), 0);
}

TEST_F(InjectionOnGpu, FollowsPageMigrations) {
    const Recording recording = trace("migrate");
    for (const CopyKind kind : {CopyKind::UnifiedHostToDevice, CopyKind::UnifiedDeviceToHost})
        EXPECT_GT(countOf(recording, [&](const Operation& operation) { return operation.copyKind == kind; }), 0);
}

}  // namespace
}  // namespace warpglass::testing

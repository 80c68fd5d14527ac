// When a process is recorded, and which of its launches are replayed.

#include "profiling/inject/capture.h"

#include "app/worker/profile/trace_socket.h"
#include "profiling/inject/launch_choice.h"
#include "profiling/inject/ranges.h"
#include "profiling/trace/counter_names.h"
#include "tests/app/worker/profile/profiled.h"

namespace warpglass::testing {
namespace {

using namespace inject;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;

constexpr std::int64_t second = 1'000'000'000;
std::int64_t captureClockNs = 0;

std::int64_t captureClock() {
    return captureClockNs;
}

TEST(Capture, TheDelayAndTheDurationCountFromTheFirstCudaCall) {
    captureClockNs = 0;
    Capture capture({.delaySeconds = 2, .durationSeconds = 3}, captureClock);
    std::vector<bool> states;
    captureClockNs = 10 * second;
    capture.cudaStarts();
    capture.follow([&](bool recording) { states.push_back(recording); });
    EXPECT_EQ(capture.advance(), 12 * second);
    EXPECT_THAT(capture.whyNothing(), HasSubstr("ended before the delay"));
    captureClockNs = 12 * second;
    EXPECT_EQ(capture.advance(), 15 * second);
    captureClockNs = 15 * second;
    capture.advance();
    EXPECT_THAT(states, ElementsAre(false, true, false));
    EXPECT_THAT(capture.takePauses(), IsEmpty());
    EXPECT_EQ(capture.whyNothing(), "");
}

TEST(Capture, OnlyTheTimeBetweenTwoRecordedPartsIsAPause) {
    captureClockNs = 0;
    Capture capture({.paused = true}, captureClock);
    capture.cudaStarts();
    EXPECT_THAT(capture.whyNothing(), HasSubstr("did not call cudaProfilerStart"));
    for (const bool paused : {false, true, false, true}) {
        captureClockNs += second;
        capture.setPaused(paused);
    }
    EXPECT_THAT(capture.takePauses(), ElementsAre(Pause{2 * second, 3 * second, static_cast<std::uint32_t>(getpid())}));
}

TEST(Capture, ARangeKeepsItselfAndWhatIsInsideInAnyDomain) {
    Capture capture({.range = "step"}, captureClock);
    capture.cudaStarts();
    Ranges ranges(capture);
    const std::string domain = "library";
    ranges.push(nullptr, "epoch");
    ranges.mark(nullptr, "step");
    EXPECT_THAT(capture.whyNothing(), HasSubstr("no NVTX range called 'step'"));
    ranges.push(&domain, "step");
    ranges.push(nullptr, "step");
    ranges.pop(nullptr);
    ranges.mark(nullptr, "inside");
    ranges.pop(&domain);
    ranges.push(nullptr, "other");
    ranges.pop(nullptr);
    const auto [ended, open] = ranges.take();
    EXPECT_THAT(ended.names, ElementsAre("step", "inside", "library:step"));
    EXPECT_THAT(open.events, IsEmpty());
}

using CaptureOptionsGiven = Profiled;

TEST_F(CaptureOptionsGiven, ThatMakeNoSenseAreRefusedBeforeTheProgramRuns) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{"--delay", "-1"}, "The delay must be"},
        {{"--duration", "nan"}, "The duration must be"},
        {{"--counters", "--kernel", "a("}, "not a regular expression"},
        {{"--counters", "--count", "0"}, "Between 1 and 1000"},
        {{"--counters", "--gpu-metrics"}, "once for each"},
        {{"--kernel", "a"}, "--counters"}};
    for (const auto& [options, reason] : cases) {
        const Exit exit = profile(pretend({"touch=" + (folder / "ran").string()}), options);
        EXPECT_EQ(exit.status, 2);
        EXPECT_THAT(exit.errors, HasSubstr(reason));
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
}

/// A process's choice of launches, and the worker that it sends to.
class ChosenLaunches : public ::testing::Test {
protected:
    ChosenLaunches() { recording.add(ProgramHeader()); }

    LaunchChoice& choose(const CaptureOptions& options) {
        return choice.emplace(capture.emplace(options, captureClock), sender);
    }

    void receive() {
        for (int round = 0; round < 3; ++round) socket.read();
    }

    Recording recording;
    worker::TraceSocket socket{[this](Message message, std::string_view) { recording.add(std::move(message)); }};
    Sender sender{socket.path()};
    std::optional<Capture> capture;
    std::optional<LaunchChoice> choice;
};

TEST_F(ChosenLaunches, AreSomeOfEachKernelThatMatchesByItsWholeOrItsBareName) {
    LaunchChoice& chosen = choose({.counters = true, .kernel = "^scale$|<7>", .skip = 1, .count = 2});
    for (int launch = 0; launch < 5; ++launch) {
        for (const std::string kernel : {"void scale<1>(float*)", "void other<7>()", "rescale()"}) {
            if (chosen.wants(kernel)) chosen.counted({kernel, {{metric::durationNs, launch}, {"unused", 1}}});
        }
    }
    receive();
    const Table& launches = recording.tables().at(0);
    ASSERT_EQ(launches.rows.size(), 4);
    EXPECT_EQ(launches.rows[3][1], Cell("void other<7>()"));
    EXPECT_EQ(launches.rows[3].back(), Cell(std::int64_t{2}));
    EXPECT_THAT(recording.countedLaunches()->front().values, ElementsAre(Key(metric::durationNs)));
    EXPECT_THAT(chosen.shortcomings(), IsEmpty());
}

TEST_F(ChosenLaunches, EachKernelWithNoCountersHasItsReason) {
    LaunchChoice& chosen = choose({.counters = true, .skip = 1});
    for (const char* const kernel : {"once()", "ncclAllReduce()", "ncclAllReduce()"}) {
        if (chosen.wants(kernel)) chosen.leftAlone(kernel, cupti::Obstacle::UsesOtherGpu);
    }
    chosen.launchedGraph();
    EXPECT_THAT(chosen.shortcomings(), ElementsAre("No counters of once: every launch was skipped",
                                                   "No counters of ncclAllReduce: talking to another GPU",
                                                   HasSubstr("CUDA graphs ran as they are")));

    EXPECT_FALSE(choose({.counters = true, .kernel = "typo"}).wants("saxpy(int)"));
    EXPECT_THAT(choice->shortcomings(), ElementsAre("No kernel's name matches 'typo'. The program launched saxpy"));
}

TEST_F(ChosenLaunches, LinesKeepTheirFilesTextButNoPathAndOutlastSaving) {
    const TemporaryFolder folder;
    const std::string path = folder.write("a.cu", "first\nsecond\n");
    LaunchChoice& chosen = choose({.counters = true});
    chosen.counted({"k()", {{metric::durationNs, 5}}});
    chosen.profiledLines({{"k()", false, {{"/cuda/include/math.h", 9}, {path, 2}}, {{"wait", 7}}},
                          {"k()", false, {{"/gone/a.cu", 1}}, {}, {.warpInstructions = 3, .global = {3, 96, 12}}}});
    receive();
    const Recording saved = readRecording(folder.write("saved.wglass", recording.encoded())).recording;
    EXPECT_EQ(saved.tables(), recording.tables());
    const auto& [kernels, files] = *saved.programLines();
    EXPECT_EQ(files, (Sources{{"a.cu", "first\nsecond\n"}}));
    ASSERT_EQ(kernels.at(0).lines.size(), 2);
    EXPECT_EQ(kernels[0].lines[0].file, "a (2).cu");
    EXPECT_EQ(kernels[0].lines[0].worstGlobal.used, 96);
    EXPECT_EQ(kernels[0].lines[1].line, 2);
    EXPECT_EQ(kernels[0].lines[1].ownSamples, 7);
}

}  // namespace
}  // namespace warpglass::testing

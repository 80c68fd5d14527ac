#include <gmock/gmock.h>

#include "profiling/table/csv.h"
#include "support/build.h"
#include "support/posix/child_process.h"
#include "tests/app/cli/worker_calls.h"
#include "tests/app/fixtures.h"
#include "tests/catalogue.h"

namespace warpglass::testing {
namespace {

using namespace wire;
using namespace ::testing;

const std::string shortRun = "run regression --variant cpu --set points=100,200 --samples 3 ";
const std::string longRun =
    "run regression --variant cpu --set points=100,2M --samples 50000 --budget 3600 -o r.wglass";
const Words hiddenGpus{"CUDA_VISIBLE_DEVICES=-1"};

class CommandLine : public WorkerCalls {
protected:
    void expectRefused(const std::string& arguments, const std::string& cause) const {
        EXPECT_THAT(call(arguments), FieldsAre(2, "", AllOf(MatchesRegex("warpglass: [^\n]*\n"), HasSubstr(cause))))
            << arguments;
    }

    Recording recorded(const std::string& name = "r.wglass") const { return readRecording(folder / name).recording; }

    /// Returns once the first point is done. The second takes minutes.
    RunningProgram& startLongRun() {
        running.emplace(folder, splitWords("warpglass-worker " + longRun));
        EXPECT_TRUE(eventually([&] { return running->errorsSoFar().find("[1/2]") != std::string::npos; }));
        worker = childOf(running->id());
        runner = childOf(worker);
        return *running;
    }

    std::optional<RunningProgram> running;
    pid_t worker = 0;
    pid_t runner = 0;
};

TEST_F(CommandLine, DiffGatesOnlyWhenAsked) {
    const std::string header = "Total Time (ns),Instances,StdDev (ns),Name\n";
    folder.write("old.csv", header + "1000,10,0,k\n");
    folder.write("new.csv", header + "1100,10,0,k\n");
    folder.write("calls.csv", header + "5,1,0,[CUDA memset]\n");
    EXPECT_THAT(call("diff old.csv new.csv"),
                FieldsAre(0, StartsWith("Is new.csv faster than old.csv?\nNo, 1.1× slower"), ""));
    EXPECT_THAT(call("diff old.csv new.csv --fail-above 5 -f json"),
                FieldsAre(1, HasSubstr(R"("verdict": "slower")"), HasSubstr("k is slower")));
    EXPECT_THAT(call("diff old.csv calls.csv --after new.csv calls.csv --fail-above 15% -f markdown"),
                FieldsAre(0, HasSubstr("| `[CUDA memset]` | 5 ns |"), ""));
    EXPECT_EQ(call("diff demo:regression demo:regression --variant fused --fail-above 0").status, 0);
    expectRefused("diff old.csv", "two files");
    expectRefused("diff old.csv calls.csv", "no table of times in common");
    expectRefused("diff old.csv new.csv --fail-above nan", "0 or more");
    expectRefused("diff old.csv new.csv --variant fused", "no variants");
}

TEST_F(CommandLine, DiffTakesRepeats) {
    for (const int ns : {1000, 1010, 1020, 2000, 2010, 2020})
        folder.write(std::to_string(ns) + ".csv", "Total Time (ns),Instances,Name\n" + std::to_string(ns) + ",1,k\n");
    EXPECT_THAT(call("diff 1000.csv 2000.csv").output, HasSubstr("Cannot tell"));
    EXPECT_THAT(call("diff 1000.csv 1010.csv 1020.csv --after 2000.csv 2010.csv 2020.csv --fail-above 5"),
                FieldsAre(1, HasSubstr("(and 2 more, as 3 runs)?\nNo, 1.99× slower"), HasSubstr("k is slower")));
}

TEST_F(CommandLine, AStoppedRunIsSaidToBeUnfinishedAndPassesNoGate) {
    folder.write("whole.wglass", fileOf(toySweep()));
    folder.write("part.wglass", fileOf({toyHeader(), timedPoint("cpu", 10, 1000), RunEnd{Outcome::Stopped}}));
    const auto says = HasSubstr("was stopped after 1 of 9 points");
    EXPECT_THAT(call("stats part.wglass"), FieldsAre(0, _, says));
    EXPECT_THAT(call("diff whole.wglass part.wglass --fail-above 5"), FieldsAre(1, HasSubstr("No verdict"), says));
}

TEST_F(CommandLine, APublishedMeanStandsBesideNoMeanOfFewerValues) {
    const std::string report = "stats demo:inversion-published -r published -f csv --variant templated";
    EXPECT_THAT(call(report).output, ContainsRegex("templated,mean,6.5,[0-9]"));
    EXPECT_THAT(call(report + " --set n=20").output, HasSubstr("templated,mean,6.5,\n"));
}

TEST_F(CommandLine, NoOutputCostsAnInputAnything) {
    folder.write("run_cuda_gpu_kern_sum.csv", "Total Time (ns),Instances,Name,Notes\n1000,10,k,mine\n");
    expectRefused("stats run_cuda_gpu_kern_sum.csv -o run", "is being read");
    folder.write("self.wglass", fileOf(toySweep()));
    expectRefused("export self.wglass --set n=10 -o self.wglass", "is being read");
    folder.write("self.json", fileOf(toySweep()));
    expectRefused("export self.json -o self.json", "is being read");
    folder.write("self.wglass", fileOf(toySweep()) + "damage, and whatever could be saved after it");
    expectRefused("export self.wglass -o self.wglass", "is being read");
}

TEST_F(CommandLine, ARecordingOfADamagedFileSaysSo) {
    folder.write("cut.json", R"([{"ph":"X","cat":"kernel","name":"k","pid":0,"tid":7,"ts":1,"dur":2},{"ph":"X","ca)");
    EXPECT_EQ(call("export cut.json -o cut.wglass").status, 2);
    EXPECT_THAT(call("stats cut.wglass"), FieldsAre(2, HasSubstr("Kernels"), HasSubstr("made from a damaged file")));
}

TEST_F(CommandLine, ListsEveryExperiment) {
    const Exit all = call("list");
    EXPECT_EQ(all.status, 0);
    for (const Experiment& experiment : catalogue().all()) {
        const Descriptor& descriptor = experiment.descriptor;
        EXPECT_THAT(all.output, HasSubstr(descriptor.question));
        EXPECT_THAT(call("list " + descriptor.name),
                    FieldsAre(0, AllOf(HasSubstr(descriptor.variants.back().method), HasSubstr("quick")), ""));
    }
    EXPECT_THAT(call("--version"), FieldsAre(0, "Warpglass " + std::string(build::version) + "\n", ""));
    EXPECT_THAT(call("run --help"), FieldsAre(0, HasSubstr("--cold-start"), ""));
}

TEST_F(CommandLine, DoctorSaysWhatIsMissingAndHowToMendIt) {
    const Exit doctor = call("doctor", {hiddenGpus[0], "WARPGLASS_CUPTI=/nonexistent"});
    EXPECT_EQ(doctor.status, 0);
    EXPECT_THAT(doctor.output, ContainsRegex("CPU +ok"));
    EXPECT_THAT(doctor.output, ContainsRegex("GPU +missing +[^\n]*(driver|nvidia-smi|CUDA Toolkit)"));
    EXPECT_THAT(doctor.output,
                ContainsRegex(build::hasCuda ? "CUPTI +missing [^\n]*/nonexistent[^\n]*set WARPGLASS_CUPTI"
                                             : "CUPTI +missing [^\n]*CUDA Toolkit"));
}

TEST_F(CommandLine, ARunIsShownAndKeptInTheHistory) {
    const Exit run = call(shortRun);
    EXPECT_THAT(run,
                FieldsAre(0, HasSubstr("CPU loop takes"), ContainsRegex(R"(\[2/2\] cpu points=200 [^:]*: .*, ok)")));
    ASSERT_THAT(folder.files(), ElementsAre(MatchesRegex("data/warpglass/runs/.*regression.*wglass")));
    EXPECT_THAT(run.errors, HasSubstr("Recorded in " + (folder / folder.files()[0]).string()));
    EXPECT_THAT(
        parseCsv(call("stats --format csv " + folder.files()[0]).output),
        ElementsAre(Contains("median_ns"), IsSupersetOf({"cpu", "100", "ok", "3"}), IsSupersetOf({"200", "ok"})));
}

TEST_F(CommandLine, TheRecordedCommandRepeatsTheRun) {
    ASSERT_EQ(call("run regression --preset published --variant cpu --set points=100 --set x-offset=-0.5 --no-trace -o "
                   "r.wglass")
                  .status,
              0);
    const Recording first = recorded();
    EXPECT_TRUE(first.points().at(0)->measurement.coldNs);
    const std::string command = first.header().command;
    ASSERT_EQ(call(command.substr(command.find(' ')) + " -o r%r.wglass", {"OMPI_COMM_WORLD_RANK=3"}).status, 0);
    EXPECT_EQ(recorded("r3.wglass").header().request, first.header().request);
}

TEST_F(CommandLine, WithoutAGpuItsVariantsAreSkippedWithOneMessage) {
    const Exit run = call(shortRun + "--variant shared -o r.wglass", hiddenGpus);
    const Recording recording = recorded();
    EXPECT_EQ(run.status, 0);
    ASSERT_THAT(recording.notices(), ElementsAre(Not(IsEmpty())));
    EXPECT_THAT(run.errors, HasSubstr(recording.notices()[0]));
    EXPECT_THAT(run.errors, ContainsRegex(R"(\[3/4\] cpu [^:]*: [^:]*, ok.\[4/4\] shared [^:]*: skipped: No GPU)"));
}

TEST_F(CommandLine, ABadArgumentGetsOneLineAndLeavesNoFile) {
    const std::map<std::string, std::string> causes{
        {"", "subcommand is required"},
        {"list nope", "There is no experiment 'nope'"},
        {"run", "experiment is required"},
        {"run regression --fast", "--fast"},
        {"run regression --preset nope", "has no preset 'nope'"},
        {"run regression --variant cpu,nope", "has no variant 'nope'"},
        {"run regression --baseline nope", "has no variant 'nope'"},
        {"run regression --set points", "has no ="},
        {"run regression --set points=1,000,000", "a comma separates values"},
        {"run regression --set 'points=1\n0'", "is not a number"},
        {"run regression --set seed=1 --set seed=2", "seed is set twice"},
        {"run regression --samples many", "--samples"},
        {"run regression --budget 0", "budget: 0 is not allowed"},
        {"run regression --cache tepid", "tepid"},
        {"run regression -o no/r.wglass", "Cannot write no/r.wglass: No such file or directory"},
        {"run regression -o .", "Cannot write .: Is a directory"},
        {"stats none.wglass", "Cannot read none.wglass"},
        {"stats demo:nope", "There is no demo:nope"}};
    for (const auto& [arguments, cause] : causes) expectRefused(arguments, cause);
    EXPECT_THAT(folder.files(), IsEmpty());
}

TEST_F(CommandLine, ALauncherStartsTheWorker) {
    EXPECT_EQ(call(shortRun + "-o r.wglass --launcher \"env 'PATH=" + programFolder().string() + "'\"").status, 0);
    EXPECT_EQ(recorded().points().size(), 2);
}

TEST_F(CommandLine, ALauncherThatFailsIsNamedAndTheOldFileKept) {
    const std::string old = readFile(folder.write("r.wglass", preamble() + encode(toyHeader())));
    const std::string run = shortRun + "-o r.wglass --launcher ";
    expectRefused(run + "/nonexistent", "Cannot start /nonexistent");
    expectRefused(run + "'env PATH=/nonexistent'", "The worker was not found there");
    expectRefused(run + "echo", "The launcher ended before a worker started (warpglass-worker serve)");
    EXPECT_EQ(readFile(folder / "r.wglass"), old);
}

TEST_F(CommandLine, CtrlCStopsTheRunAndShowsWhatItHas) {
    kill(startLongRun().id(), SIGINT);
    EXPECT_THAT(running->wait(), FieldsAre(130, HasSubstr("CPU loop takes"), HasSubstr("Recorded in r.wglass")));
    EXPECT_EQ(recorded().ending().value().outcome, Outcome::Stopped);
    EXPECT_TRUE(ends(worker) && ends(runner));
}

TEST_F(CommandLine, AKilledRunLeavesItsPointsAndNoProcess) {
    kill(startLongRun().id(), SIGKILL);
    EXPECT_TRUE(ends(worker) && ends(runner));
    EXPECT_THAT(call("stats r.wglass"), FieldsAre(0, ContainsRegex("cpu +100 +ok"), HasSubstr("is incomplete")));
}

TEST_F(CommandLine, AFailedPointGivesStatusOne) {
    startLongRun();
    ASSERT_TRUE(eventually([&] { return !recorded().points().at(0)->trace.batches.empty(); }));
    kill(runner, SIGKILL);
    EXPECT_THAT(running->wait(), FieldsAre(1, _, HasSubstr("failed: The runner was killed")));
}

TEST_F(CommandLine, AFullDiskStillShowsTheResults) {
    const Exit onDevice = call(shortRun + "-o /dev/full");
    EXPECT_THAT(onDevice, FieldsAre(2, HasSubstr("CPU loop takes"), EndsWith("/dev/full: No space left on device\n")));
    const Exit overLimit = [&] {
        const FileSizeLimit limit(2000);
        return call(shortRun + "-o r.wglass");
    }();
    EXPECT_THAT(overLimit, FieldsAre(2, HasSubstr("CPU loop takes"), EndsWith("r.wglass: File too large\n")));
    EXPECT_THAT(folder.files(), IsEmpty());
}

class Stats : public CommandLine {
protected:
    const std::filesystem::path file = folder.write("toy.wglass", fileOf(toySweep()));
};

TEST_F(Stats, PrintsOneTableAndNothingElse) {
    EXPECT_THAT(call("stats --variant tuned --set n=1k toy.wglass --report cuda_gpu_kern_sum --format csv"),
                FieldsAre(0,
                          "Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name\n"
                          "100.0,10000,1,10000.0,10000.0,10000,10000,0.0,tuned::add(float*)\n",
                          ""));
    EXPECT_THAT(call("stats toy.wglass --variant tuned --set n=1k --baseline plain --format json").output,
                AllOf(StartsWith("["), HasSubstr("\"speedup\": 2.0,")));
}

TEST_F(Stats, WritesAFileForEachReport) {
    EXPECT_THAT(call("stats toy.wglass -o out"), FieldsAre(0, "", ""));
    EXPECT_THAT(folder.files(),
                ElementsAre("out_cuda_api_sum.csv", "out_cuda_gpu_kern_sum.csv", "out_cuda_gpu_mem_size_sum.csv",
                            "out_cuda_gpu_mem_time_sum.csv", "out_results.csv", "toy.wglass"));
    EXPECT_EQ(readFile(folder / "out_results.csv"), call("stats toy.wglass --format csv").output);
}

TEST_F(Stats, ReportsAFullDiskForFilesAndForItsOutput) {
    const std::string old = call("stats toy.wglass --variant cpu -r results -f csv").output;
    folder.write("out_results.csv", old);
    const auto onFullDisk = [&](const std::string& arguments) {
        const FileSizeLimit limit(500);
        return call(arguments);
    };
    EXPECT_THAT(onFullDisk("stats toy.wglass -o out"), FieldsAre(2, "", HasSubstr("out_results.csv: File too large")));
    EXPECT_EQ(readFile(folder / "out_results.csv"), old);
    EXPECT_THAT(folder.files(), ElementsAre("out_results.csv", "toy.wglass"));
    EXPECT_THAT(onFullDisk("stats toy.wglass -f csv"), FieldsAre(2, _, HasSubstr("Cannot write the output")));
}

TEST_F(Stats, SaysWhatWasRecordedInstead) {
    expectRefused("stats toy.wglass --variant sloppy", "These were: cpu, plain, tuned");
    expectRefused("stats toy.wglass --set n=5", "n=5 was not recorded. These were: 10,100,1000");
    expectRefused("stats toy.wglass --report nope", "There is no report 'nope'");
}

TEST_F(Stats, ShowsWhatCameBeforeTheDamageWithStatusTwo) {
    folder.write("toy.wglass", readFile(file) + "rubbish, and more of it");
    EXPECT_THAT(call("stats toy.wglass"), FieldsAre(2, HasSubstr("tuned"), HasSubstr("toy.wglass is damaged at byte")));
}

}  // namespace
}  // namespace warpglass::testing

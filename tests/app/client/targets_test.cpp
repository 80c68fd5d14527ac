// Saved targets, launchers that need no network, and the ranks of a job.

#include <cstdlib>

#include "app/client/launch_plan.h"
#include "app/client/saved_targets.h"
#include "app/recording/open_file.h"
#include "profiling/trace/batch_builder.h"
#include "profiling/trace/joining.h"
#include "support/shell.h"
#include "tests/app/cli/worker_calls.h"
#include "tests/app/client/reaching.h"
#include "tests/app/fixtures.h"
#include "tests/refusal.h"

namespace warpglass::testing {
namespace {

using namespace client;
using namespace protocol;
using namespace wire;
using namespace ::testing;

const std::filesystem::path fixtures = WARPGLASS_FIXTURES;

class SavedTargets : public WorkerCalls {
protected:
    SavedTargets() {
        setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);
        makeFolders(folder / "warpglass");
    }

    void store(std::string_view text) const { folder.write("warpglass/targets.json", text); }
};

TEST_F(SavedTargets, TheReleasedFileOpensWholeAlsoAsAnEditorSavesIt) {
    const std::string released = readFile(fixtures / "targets-1.json");
    std::string edited = "\xEF\xBB\xBF";
    for (const char letter : released) edited += letter == '\n' ? "\r\n" : std::string(1, letter);
    for (const std::string& text : {released, edited}) {
        store(text);
        EXPECT_THAT(savedTargets(),
                    ElementsAre(Target{"lab", "ssh lab"},
                                Target{"École's cluster", "ssh login srun -p gpu --gres=gpu:1",
                                       "~/warp glass/bin/warpglass-worker", "module load \"cuda/12.4\""}));
    }
}

TEST_F(SavedTargets, AreSavedReplacedAndRemovedFromTheCommandLine) {
    EXPECT_THAT(call("targets").output, HasSubstr("There are none"));
    call("targets --save a --launcher 'ssh one' --setup 'module load cuda'");
    call("targets --save b --launcher ' ssh two ' --worker /w");
    EXPECT_THAT(call("targets --save a --launcher 'ssh three'").output,
                ContainsRegex("a +ssh three\n +b +ssh two +/w"));
    EXPECT_EQ(resolveTarget({.name = "b", .setup = "true"}), (Target{"b", "ssh two", "/w", "true"}));
    EXPECT_EQ(call("targets --remove a").status, 0);
    EXPECT_THAT(call("doctor --target a"), FieldsAre(2, "", "warpglass: There is no target 'a'. There are: b\n"));
}

TEST_F(SavedTargets, OneThatCannotWorkIsRefused) {
    saveTarget({"lab", "ssh lab"}, "");
    const auto refusalOf = [](const Target& target) { return refusal([&] { saveTarget(target, ""); }); };
    EXPECT_EQ(refusalOf({" ", "ssh lab"}), "A target needs a name");
    EXPECT_THAT(refusalOf({"x"}), HasSubstr("needs a launcher"));
    EXPECT_THAT(refusalOf({"x", "ssh 'lab"}), HasSubstr("open quote"));
    EXPECT_THAT(refusalOf({"x", "ssh -p 22"}), HasSubstr("names no host"));
    EXPECT_THAT(refusalOf({"lab", "ssh other"}), HasSubstr("called 'lab' already"));
    EXPECT_THAT(call("targets --launcher env").errors, HasSubstr("--save NAME"));
    EXPECT_THAT(savedTargets(), ElementsAre(Target{"lab", "ssh lab"}));
}

TEST_F(SavedTargets, ADamagedFileIsNamedAndNeverOverwritten) {
    for (const std::string& text : Words{R"({"targets": [{"name": "lab",)", R"({"targets": [{"name": 5}]})", "[]",
                                         std::string(100'000, '['), std::string(2'000'000, ' ')}) {
        store(text);
        EXPECT_THAT(refusal([] { saveTarget({"lab", "ssh lab"}, ""); }), StartsWith(targetsFile().string()));
        EXPECT_EQ(readFile(targetsFile()), text);
    }
}

TEST(LaunchPlan, APlainLauncherGetsTheWorkersCommandAndNoScript) {
    const LaunchPlan plan = planLaunch({.launcher = "docker exec -i 'my box'"});
    EXPECT_THAT(plan.command, ElementsAre("docker", "exec", "-i", "my box", "warpglass-worker", "serve"));
    EXPECT_EQ(plan.script, "");
}

TEST(LaunchPlan, OnlySshAloneIsSureToJoinNoQueue) {
    for (const char* launcher : {"", "ssh lab", "/usr/bin/ssh -4p 22 -ikey -J gate lab -l me", "ssh gate ssh -- lab"})
        EXPECT_FALSE(mayJoinQueue({.launcher = launcher})) << launcher;
    for (const char* launcher : {"srun", "ssh lab srun -p gpu", "ssh -v lab 'srun -p gpu'", "./wrapper", "ssh 'lab"})
        EXPECT_TRUE(mayJoinQueue({.launcher = launcher})) << launcher;
}

class Launching : public Reaching {
protected:
    Target workerThatSays(std::string_view bytes) const {
        return {.launcher = script("replays", "cat " + folder.write("answer", bytes).string() + "; cat >/dev/null")};
    }
};

TEST_F(Launching, AQuestionForAPersonEndsTheWait) {
    for (const std::string question : {"Password: ", "Continue (yes/no)?"}) {
        EXPECT_THAT(obstacleOf({.launcher = script("asks", "printf '" + question + "' >&2; read -r answer")}),
                    AllOf(HasSubstr("never asks for a password"), HasSubstr(question.substr(0, 8))));
    }
}

TEST_F(Launching, ALauncherHasNoTerminalToAskAt) {
    // The sixth field is the session, and the seventh its terminal.
    EXPECT_THAT(obstacleOf({.launcher = script("tells", R"(set -- $(cat /proc/$$/stat); echo "$(($6 - $$)) $7")")}),
                EndsWith("(0 0)"));
}

TEST_F(Launching, WhatIsNoWorkerIsRefusedWithItsOwnWords) {
    EXPECT_THAT(obstacleOf({.launcher = "yes"}), HasSubstr("more than 1 MiB"));
    EXPECT_THAT(obstacleOf(workerThatSays("\x89WGLASS\r\n")), HasSubstr("Leave out -t"));
    EXPECT_THAT(obstacleOf({.launcher = "false"}), EndsWith("(it ended with status 1)"));
    EXPECT_THAT(obstacleOf({.launcher = script("odd", R"(printf 'No \033[2Jway\n---\n' >&2)")}),
                EndsWith("(No  [2Jway)"));
    EXPECT_THAT(obstacleOf({.worker = folder / "absent"}), StartsWith("The worker was not found there"));
    EXPECT_THAT(obstacleOf({.worker = folder.path()}), HasSubstr("cannot be run"));
    EXPECT_THAT(obstacleOf({.worker = folder.write("warpglass-worker", "")}), HasSubstr("cannot be run"));
}

TEST_F(Launching, TheCommandLineShowsAQueueAndCtrlCLeavesIt) {
    RunningProgram waiting(folder, {"warpglass-worker", "run", "regression", "--launcher", queue()});
    ASSERT_TRUE(eventually([&] { return !waiting.errorsSoFar().empty(); }));
    kill(waiting.id(), SIGINT);
    EXPECT_THAT(waiting.wait(), FieldsAre(130, "", "warpglass: Waiting, until Ctrl+C: job 7 <queued>\n"));
    EXPECT_TRUE(ends(std::stoi(readFile(folder / "queued"))));
}

TEST_F(Launching, AJobThatSlurmEndsSaysWhy) {
    client.emplace(
        workerThatSays(preamble() + encode(Greeting{protocolVersion}) +
                       "slurmstepd: error: *** STEP 4.0 ON node CANCELLED AT 16:04 DUE TO TIME LIMIT ***\n"));
    EXPECT_THAT(run(cpuRequest("100")).ending()->explanation(), StartsWith("The Slurm job reached its time limit"));
}

TEST_F(Launching, AWorkerOfAnotherVersionIsRefusedWithWhatToDo) {
    for (const int revision : {protocolVersion - 1, protocolVersion + 1}) {
        client.emplace(workerThatSays(preamble() + encode(Greeting{revision}) + encode(toyHeader())));
        const Recording recording = run(cpuRequest("100"));
        EXPECT_FALSE(recording.started());
        EXPECT_THAT(recording.ending()->reason, AllOf(HasSubstr("another version"), HasSubstr("scripts/build-worker")));
    }
}

class Ranks : public Reaching {
protected:
    Exit call(const std::string& arguments, const Words& environment = {}) const {
        return runToEnd(folder, splitWords("warpglass-worker " + arguments), environment);
    }

    const std::string subject = quotedForShell({programFolder() / "subject-pretend"});
};

TEST_F(Ranks, EachLaunchersRankNamesTheFileAndTheFilesOpenAsOne) {
    for (const Words& environment : std::vector<Words>{
             {"SLURM_PROCID=0"}, {"PMI_RANK=1"}, {"PMIX_RANK=2"}, {"OMPI_COMM_WORLD_RANK=3", "SLURM_PROCID=0"}})
        call("profile -o %r-%r.wglass -- " + subject + " kernels=5", environment);
    ASSERT_THAT(folder.files(), ElementsAre("0-0.wglass", "1-1.wglass", "2-2.wglass", "3-3.wglass"));
    EXPECT_EQ(readRecording(folder / "2-2.wglass").recording.programHeader().rank, 2);
    EXPECT_THAT(call("stats 0-0.wglass 1-1.wglass 2-2.wglass 3-3.wglass -r cuda_gpu_kern_sum -f csv").output,
                ContainsRegex("100.0,[0-9]+,20,"));
}

TEST_F(Ranks, ThoseOfAnExperimentOpenAsOneResultSet) {
    for (const char* rank : {"SLURM_PROCID=0", "SLURM_PROCID=1"})
        EXPECT_EQ(call("run regression --variant cpu --set points=100,200 --samples 2 -o r%r.wglass", {rank}).status,
                  0);
    const Exit stats = call("stats r0.wglass r1.wglass");
    EXPECT_THAT(stats, FieldsAre(0, ContainsRegex("(cpu +100 +ok.* r0\n.*)cpu +200 +ok[^\n]* r1\n"), ""));
}

TEST_F(Ranks, TwoNeverWriteOneFile) {
    RunningProgram first(
        folder, splitWords("warpglass-worker profile -o one.wglass -- " + subject + " kernels=5 touch=begun await=go"));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "begun"); }));
    EXPECT_THAT(call("profile -o one.wglass -- true"), FieldsAre(2, "", HasSubstr("put %r in the name")));
    folder.write("go", "");
    first.wait();
    EXPECT_EQ(readRecording(folder / "one.wglass").recording.trace().eventCount(), 5);
}

TEST_F(Ranks, NodesWithTheirOwnClocksAndProcessNumbersLineUp) {
    constexpr std::int64_t secondNs = 1'000'000'000;
    const auto writeRank = [&](int rank, std::int64_t bootNs, std::int64_t kernelNs) {
        BatchBuilder batch;
        batch.add({.kind = EventKind::Kernel, .name = batch.intern("k")}, {.process = 7, .onGpu = true},
                  kernelNs - bootNs, kernelNs - bootNs + 10);
        return folder.write(std::to_string(rank), preamble() +
                                                      encode(ProgramHeader{.rank = rank, .clockOriginNs = bootNs}) +
                                                      encode(batch.take()) + encode(RunEnd{Outcome::Finished}));
    };
    const std::vector paths{writeRank(0, 100 * secondNs, 900 * secondNs),
                            writeRank(1, 500 * secondNs, 900 * secondNs + 3)};
    const Trace trace = openAsOne(paths).recording.trace();
    EXPECT_EQ(trace.endNs() - trace.startNs(), 3 + 10);
    EXPECT_EQ(processesOf(trace).size(), 2);
}

}  // namespace
}  // namespace warpglass::testing

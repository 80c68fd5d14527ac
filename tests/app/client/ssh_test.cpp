// Through a real OpenSSH server, and a real Slurm where scripts/with-slurm has started one.

#include <cstdlib>
#include <thread>
#include <unistd.h>

#include "support/shell.h"
#include "tests/app/client/reaching.h"
#include "tests/app/client/ssh_server.h"

namespace warpglass::testing {
namespace {

using namespace client;
using namespace ::testing;

const Words awkward{"two words", "it's", "\"quoted\"", "$HOME `id` $(id)", "a;b&c|d", "back\\slash!", "", "*", "é\n~"};
constexpr double shortTimeoutSeconds = 4;

pid_t parentOf(pid_t process) {
    const std::string status = readFile("/proc/" + std::to_string(process) + "/status");
    return std::stoi(status.substr(status.find("PPid:") + 5));
}

class OverSsh : public Reaching {
protected:
    void SetUp() override {
        if (!SshServer::installed()) GTEST_SKIP() << "There is no OpenSSH server";
        server.emplace();
    }

    void TearDown() override { client.reset(); }

    /// The worker has an awkward path, the set-up line has quotes, and the program's arguments have everything.
    void expectAllToArriveIntact(const std::string& launcher) {
        std::error_code linkedAlready;
        std::filesystem::create_symlink(ownWorker(), server->home() / "the lab's \"$worker\"", linkedAlready);
        client.emplace(Target{.launcher = launcher,
                              .worker = "~/the lab's \"$worker\"",
                              .setup = R"(module load cuda && export WORDS="it's  \"$LOADED\"" # remark)"});
        Words command{"sh", "-c", R"(printf '[%s]' "$WORDS" "$@")", "sh"};
        std::string expected = "[it's  \"cuda\"]";
        for (const std::string& word : awkward) {
            command.push_back(word);
            expected += "[" + word + "]";
        }
        EXPECT_EQ(profile(command), expected) << launcher << '\n' << ending.explanation();
    }

    void expectOnePointKeptAndNoNameSaved(const Recording& recording) const {
        EXPECT_THAT(recording.ending()->explanation(), StartsWith("The link to the worker was lost (the connection "));
        const Recording saved = readRecording(file()).recording;
        EXPECT_EQ(saved.ending()->outcome, Outcome::Failed);
        EXPECT_EQ(saved.ending()->explanation(), "The link to the worker was lost");
        ASSERT_EQ(saved.points().size(), 1);
        EXPECT_EQ(saved.points().front()->status, Status::Ok);
    }

    std::optional<SshServer> server;
};

TEST_F(OverSsh, TheCommandLineRunsAndProfilesOnASavedTargetPastItsBanners) {
    const auto call = [&](Words words) {
        words.insert(words.begin(), "warpglass-worker");
        return runToEnd(folder, words, {"XDG_CONFIG_HOME=" + folder.path().string()});
    };
    ASSERT_EQ(call({"targets", "--save", "my lab", "--launcher", server->launcher()}).status, 0);
    EXPECT_THAT(call({"doctor", "--target", "my lab"}),
                FieldsAre(0, ContainsRegex("Worker +ok"), Not(HasSubstr("quota"))));
    EXPECT_THAT(call(splitWords("run regression --variant cpu --set points=100,200 --samples 2 --target 'my lab'")),
                FieldsAre(0, ContainsRegex("cpu +200 +ok"), HasSubstr("[2/2]")));

    const std::string subject = programFolder() / "subject-pretend";
    EXPECT_THAT(call({"profile", "--target", "my lab", "-o", file(), "--folder", "~/", "--", "sh", "-c",
                      "\"$0\" kernels=7; ls banner; exit 3", subject}),
                FieldsAre(3, "banner\n", HasSubstr("pretend")));
    EXPECT_EQ(readRecording(file()).recording.trace().eventCount(), 7);
}

TEST_F(OverSsh, OneWorkerServesRunAfterRunAndOutlastsStopAndIdleness) {
    client.emplace(Target{.launcher = server->launcher()}, shortTimeoutSeconds);
    const pid_t worker = workerId();
    const Recording stopped = runLong([] { return false; });
    EXPECT_EQ(stopped.ending()->outcome, Outcome::Stopped);
    EXPECT_EQ(stopped.points().size(), 1);
    std::this_thread::sleep_for(std::chrono::duration<double>(shortTimeoutSeconds + 1.5));
    EXPECT_EQ(workerId(), worker);
    client.reset();
    EXPECT_TRUE(ends(worker));
}

TEST_F(OverSsh, ALinkCutMidRunKeepsTheFinishedPointsAndLeavesNothingRunning) {
    client.emplace(Target{.launcher = server->launcher()});
    const pid_t worker = workerId();
    pid_t runner = 0;
    expectOnePointKeptAndNoNameSaved(runLong([&] {
        runner = childOf(worker);
        return kill(parentOf(worker), SIGKILL) == 0;
    }));
    EXPECT_TRUE(ends(worker) && ends(runner));
    EXPECT_EQ(run(cpuRequest("100")).ending()->outcome, Outcome::Finished);
}

TEST_F(OverSsh, BothEndsGiveUpALinkThatGoesSilent) {
    client.emplace(Target{.launcher = server->launcher()}, shortTimeoutSeconds);
    const pid_t worker = workerId();
    const pid_t session = parentOf(worker);
    pid_t runner = 0;
    // A stopped sshd closes nothing and carries nothing.
    expectOnePointKeptAndNoNameSaved(runLong([&] {
        runner = childOf(worker);
        return kill(session, SIGSTOP) == 0;
    }));
    EXPECT_TRUE(ends(worker) && ends(runner));
    kill(session, SIGKILL);
}

TEST_F(OverSsh, ASilentLinkEndsAProgramThatFloodsItAndThatProgramsChildren) {
    client.emplace(Target{.launcher = server->launcher()}, shortTimeoutSeconds);
    const pid_t worker = workerId();
    const pid_t session = parentOf(worker);
    const std::string output = profile({"sh", "-c", "sleep 600 & echo $!; sleep 0.3; head -c 2M /dev/urandom; wait"},
                                       [&](const std::string& /*soFar*/) { kill(session, SIGSTOP); });
    EXPECT_EQ(ending.reason, "The link to the worker was lost");
    EXPECT_TRUE(ends(worker) && ends(std::stoi(output)));
    kill(session, SIGKILL);
}

TEST_F(OverSsh, SpacesAndQuotesArriveIntactByEveryRoute) {
    const std::string ssh = server->launcher();
    const Words launchers{ssh, ssh + " -q nice -n 1", ssh + " " + ssh, ssh + " " + ssh + " env A=b"};
    for (const std::string& launcher : launchers) expectAllToArriveIntact(launcher);
}

TEST_F(OverSsh, TheLoginShellMayBeCsh) {
    if (!std::filesystem::exists("/usr/bin/tcsh")) GTEST_SKIP() << "There is no tcsh";
    server.emplace("ForceCommand exec tcsh -c \"$SSH_ORIGINAL_COMMAND\"");
    for (const char* rest : {"", " nice"}) expectAllToArriveIntact(server->launcher() + rest);
}

TEST_F(OverSsh, ALauncherMeansWhatItWouldInATerminal) {
    const std::string ssh = server->launcher();
    const Words launchers{ssh + R"( "cd / && env WORD='a  b'")", ssh + " " + ssh + R"( env "\"WORD='a  b'\"")"};
    for (const std::string& launcher : launchers) {
        client.emplace(Target{.launcher = launcher});
        EXPECT_EQ(profile({"printenv", "WORD"}), "a  b\n") << ending.explanation();
    }
}

TEST_F(OverSsh, StopTakesAJobOutOfTheQueueThere) {
    for (const std::string& hops : {server->launcher(), server->launcher() + " " + server->launcher()}) {
        client.emplace(Target{.launcher = hops + " " + queue()});
        stopWhenWaiting("job 7 <queued>", [] {});
        EXPECT_TRUE(ends(std::stoi(readFile(folder / "queued"))));
    }
}

TEST_F(OverSsh, EachObstacleIsNamed) {
    const std::string ssh = server->launcher();
    EXPECT_THAT(obstacleOf({.launcher = ssh, .worker = "~/absent/worker"}),
                AllOf(StartsWith("The worker was not found there"), HasSubstr("absent/worker")));
    EXPECT_THAT(obstacleOf({.launcher = ssh + " env PATH=/nonexistent"}), HasSubstr("scripts/build-worker"));
    EXPECT_THAT(obstacleOf({.launcher = ssh, .setup = "module load cdua"}),
                AllOf(StartsWith("The set-up line failed"), HasSubstr("No module cdua")));
    EXPECT_THAT(obstacleOf({.launcher = ssh + " srnu"}), HasSubstr("srnu: command not found"));
    EXPECT_THAT(obstacleOf({.launcher = server->launcher("-o UserKnownHostsFile=/dev/null")}),
                StartsWith("ssh does not know this host's key"));
}

TEST_F(OverSsh, APasswordIsNeitherAskedForNorTried) {
    server.emplace("PasswordAuthentication yes\nPubkeyAuthentication no");
    EXPECT_THAT(obstacleOf({.launcher = server->launcher()}),
                AllOf(HasSubstr("ssh-copy-id"), HasSubstr("Permission denied (password)")));
    EXPECT_THAT(server->log(), Not(HasSubstr("Failed")));
}

class OnSlurm : public OverSsh {
protected:
    void SetUp() override {
        if (std::getenv("SLURM_CONF") == nullptr || outputOf("scontrol ping").find("is UP") == std::string::npos)
            GTEST_SKIP() << "No Slurm answers. scripts/with-slurm starts one";
        OverSsh::SetUp();
    }

    static std::string outputOf(const std::string& command) {
        ChildProcess shell({"sh", "-c", command});
        std::string output;
        while (const std::optional<std::string> more = shell.read(std::chrono::seconds(1))) output += *more;
        return output;
    }

    std::string jobs(const std::string& column) const { return outputOf("squeue -h -o " + column + " -n " + jobName); }

    /// Here, and on a login node.
    Words launchers(const std::string& options) const {
        const std::string srun = "srun -J " + jobName + " " + options;
        return {srun, server->launcher() + " " + srun};
    }

    const std::string jobName = "warpglass-test-" + std::to_string(getpid());
};

TEST_F(OnSlurm, OneAllocationServesRunAfterRunAndIsGivenBack) {
    for (const std::string& launcher : launchers("--ntasks 2 --overcommit")) {
        client.emplace(Target{.launcher = launcher, .worker = ownWorker()});
        EXPECT_EQ(run(cpuRequest("100,200")).points().size(), 2);
        const std::string job = jobs("%A");
        EXPECT_EQ(runLong([] { return false; }).ending()->outcome, Outcome::Stopped);
        EXPECT_EQ(profile({"printenv", "SLURM_JOB_ID"}), job);
        client.reset();
        EXPECT_TRUE(eventually([&] { return jobs("%A").empty(); }));
    }
    expectAllToArriveIntact(launchers("").back());
}

TEST_F(OnSlurm, AQueuedJobIsShownAndStopCancelsIt) {
    for (const std::string& launcher : launchers("--begin now+1hour")) {
        client.emplace(Target{.launcher = launcher});
        stopWhenWaiting("queued and waiting for resources", [&] { EXPECT_EQ(jobs("%T"), "PENDING\n"); });
        EXPECT_TRUE(eventually([&] { return jobs("%A").empty(); }));
    }
}

TEST_F(OnSlurm, ARefusedOrCancelledJobIsNamed) {
    EXPECT_THAT(obstacleOf({.launcher = launchers("-p absent").back()}),
                AllOf(StartsWith("Slurm refused the job"), HasSubstr("Invalid partition")));
    client.emplace(Target{.launcher = launchers("").back()});
    const Recording recording = runLong([&] { return outputOf("scancel -n " + jobName).empty(); });
    EXPECT_EQ(recording.ending()->reason, "The Slurm job was cancelled");
    EXPECT_EQ(recording.points().size(), 1);
}

TEST_F(OnSlurm, ASilentLinkGivesTheAllocationBack) {
    client.emplace(Target{.launcher = server->launcher() + " 'echo $PPID >~/session;' " + launchers("").front()},
                   shortTimeoutSeconds);
    const auto session = [&] { return std::stoi(readFile(server->home() / "session")); };
    expectOnePointKeptAndNoNameSaved(runLong([&] { return kill(session(), SIGSTOP) == 0; }));
    EXPECT_TRUE(eventually([&] { return jobs("%A").empty(); }));
    kill(session(), SIGKILL);
}

TEST_F(OnSlurm, EachRankWritesItsOwnRecording) {
    outputOf("cd " + folder.path().string() + " && srun -n2 --overcommit " +
             quotedForShell(
                 {ownWorker(), "profile", "-o", "f%r.wglass", "--", programFolder() / "subject-pretend", "kernels=5"}));
    EXPECT_THAT(
        runToEnd(folder, splitWords("warpglass-worker stats f0.wglass f1.wglass -r cuda_gpu_kern_sum -f csv")).output,
        ContainsRegex("100.0,[0-9]+,10,"));
}

}  // namespace
}  // namespace warpglass::testing

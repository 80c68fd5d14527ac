#include <unistd.h>

#include <gmock/gmock.h>

#include "app/client/worker_client.h"
#include "app/recording/repeat_command.h"
#include "tests/app/fixtures.h"
#include "tests/app/programs.h"

namespace warpglass::testing {
namespace {

using namespace client;
using namespace ::testing;

TEST(RepeatingCommand, SpellsOutValuesAndEveryOptionThatMatters) {
    const Descriptor toy = toyDescriptor();
    Request request = presetRequest(toy, "published");
    EXPECT_EQ(
        commandFor(toy, request),
        "warpglass run toy --preset published --variant cpu,plain,tuned --set block=32 --set n=1000 --cold-start");
    request.variants = {"cpu"};
    request.values = {{"n", " 1, 2,3 ,4,131072"}};
    request.options = {3, 0.5, 2, Cache::Warm, false, false, 1, 9};
    EXPECT_EQ(commandFor(toy, request),
              "warpglass run toy --preset published --variant cpu --set 'n=1..4,2^17' --samples 3 --budget 0.5 "
              "--passes 2 --cache warm --no-cold-start --no-trace --device 1 --timeout 9");
}

Request cpuRequest(const std::string& points, const Options& options) {
    return {.experiment = "regression", .variants = {"cpu"}, .values = {{"points", points}}, .options = options};
}

/// The real worker and runner. Every test ends by showing that the same client can still run.
class Faults : public Test {
protected:
    static constexpr double shortTimeoutSeconds = 5;

    /// Runs three points. The second would take minutes, and `fault` strikes once while it is being timed.
    /// The fault returns false to ask for a Stop.
    void runWith(const std::function<bool()>& fault, double timeoutSeconds = 0) {
        const Options options{.samples = 50'000, .budgetSeconds = 3600, .timeoutSeconds = timeoutSeconds};
        std::optional<bool> shouldContinue;
        run(cpuRequest("100,2M,200", options), [&](const Progress& progress) {
            if (!shouldContinue && progress.stage == "timing" && progress.point.integer("points") == 2'000'000) {
                worker = childOf(getpid());
                runner = childOf(worker);
                const rlimit noCoreFile{};
                prlimit(runner, RLIMIT_CORE, &noCoreFile, nullptr);
                shouldContinue = fault();
            }
            return shouldContinue.value_or(true);
        });
        ASSERT_TRUE(shouldContinue.has_value());
        EXPECT_TRUE(ends(runner));
    }

    /// Takes the outcome from the file, since that is what outlasts a fault.
    void run(const Request& request, const WorkerClient::Watcher& watch = [](const Progress&) { return true; }) {
        Recorder recorder(folder / "run.wglass");
        client->run(request, recorder, watch);
        const Recording saved =
            recorder.recording().started() ? readRecording(folder / "run.wglass").recording : recorder.recording();
        ending = saved.ending().value();
        points.clear();
        for (const auto& point : saved.points())
            points.push_back(point->timed() ? statusName(point->status) : point->reason);
    }

    void TearDown() override {
        run(cpuRequest("100", {.samples = 1}));
        EXPECT_THAT(ending, FieldsAre(Outcome::Finished, "", std::nullopt, 0, false, ""));
        EXPECT_THAT(points, ElementsAre("ok"));
        const pid_t lastWorker = childOf(getpid());
        client.reset();
        EXPECT_TRUE(ends(lastWorker));
    }

    const TemporaryFolder folder;
    std::optional<WorkerClient> client{std::in_place};
    pid_t worker = 0;
    pid_t runner = 0;
    RunEnd ending;
    Words points;  ///< the status of each that was timed, and the reason of each that was not
};

TEST_F(Faults, StopKeepsTheFinishedPoints) {
    runWith([] { return false; });
    EXPECT_EQ(ending.outcome, Outcome::Stopped);
    EXPECT_THAT(points, ElementsAre("ok"));
}

TEST_F(Faults, StopEndsAWorkerThatDoesNotListen) {
    runWith([&] { return kill(worker, SIGSTOP) != 0; });
    EXPECT_EQ(ending.outcome, Outcome::Stopped);
    EXPECT_TRUE(ends(worker));
}

TEST_F(Faults, AKilledRunnerCostsOnePoint) {
    runWith([&] { return kill(runner, SIGKILL) == 0; });
    EXPECT_THAT(points, ElementsAre("ok", StartsWith("The runner was killed (Killed)"), "ok"));
    EXPECT_EQ(childOf(getpid()), worker);
}

TEST_F(Faults, ACrashedRunnerCostsOnePoint) {
    runWith([&] { return kill(runner, SIGSEGV) == 0; });
    EXPECT_THAT(points, ElementsAre("ok", StartsWith("The runner was killed (Segmentation fault)"), "ok"));
    EXPECT_EQ(ending.outcome, Outcome::Finished);
}

TEST_F(Faults, AHungRunnerCostsOnePoint) {
    runWith([&] { return kill(runner, SIGSTOP) == 0; }, shortTimeoutSeconds);
    EXPECT_THAT(points, ElementsAre("ok", "The runner timed out after 5 s without a response", "ok"));
    EXPECT_EQ(childOf(getpid()), worker);
}

TEST_F(Faults, AKilledWorkerEndsTheRun) {
    runWith([&] { return kill(worker, SIGKILL) == 0; });
    EXPECT_THAT(ending, FieldsAre(Outcome::Failed, "The worker was killed (Killed)", std::nullopt, 0, false, ""));
    EXPECT_THAT(points, ElementsAre("ok"));
}

TEST_F(Faults, AHungWorkerEndsTheRun) {
    runWith([&] { return kill(worker, SIGSTOP) == 0; }, shortTimeoutSeconds);
    EXPECT_THAT(ending, FieldsAre(Outcome::Failed, "The worker timed out after 5 s without a response", std::nullopt, 0,
                                  false, ""));
    EXPECT_THAT(points, ElementsAre("ok"));
    EXPECT_TRUE(ends(worker));
}

TEST_F(Faults, AWorkerThatDiedBetweenRunsIsReplacedUnnoticed) {
    EXPECT_GT(client->describe({.loadCupti = false}, [](const Progress&) { return true; }).cores, 0);
    worker = childOf(getpid());
    kill(worker, SIGKILL);
    EXPECT_TRUE(ends(worker));
}

TEST_F(Faults, ABadRequestIsAnsweredWithItsCause) {
    run(cpuRequest("5", {}));
    EXPECT_THAT(ending,
                FieldsAre(Outcome::Failed, "points: 5 is not allowed. It takes 10 to 2G", std::nullopt, 0, false, ""));
    EXPECT_THAT(folder.files(), IsEmpty());
}

}  // namespace
}  // namespace warpglass::testing

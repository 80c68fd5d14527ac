#include <gmock/gmock.h>

#include "app/analysis/hardware/doctor_report.h"
#include "app/analysis/hardware/self_test.h"
#include "profiling/table/text.h"
#include "tests/app/cli/worker_calls.h"
#include "tests/app/fixtures.h"
#include "tests/catalogue.h"

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace ::testing;

SelfTestReport reportOn(const std::vector<Message>& messages, const Words& personalWords = {}) {
    const std::vector<SelfTestRun> runs{{"toy", recordingOf(messages)}};
    return selfTestReport({}, runs, personalWords);
}

TEST(Doctor, SaysOkOnlyOfAGpuThatRanAKernel) {
    const Machine machine{
        .gpus = {{.name = "A", .ranKernel = true}, {.name = "B", .launchProblem = "No code"}, {.name = "C"}},
        .versions = {{"CUDA", "13.0"}, {"cuBLAS", "not installed"}}};
    EXPECT_THAT(toText(doctorReport(machine)),
                AllOf(ContainsRegex("GPU 0 +ok +A"), ContainsRegex("GPU 1 +failed +B[^\n]*No code"),
                      ContainsRegex("GPU 2 +untested +C"), ContainsRegex("Toolkit +limited[^\n]*no cuBLAS")));
}

TEST(SelfTest, HasOneSmallPointForEveryCompiledInVariant) {
    for (const Experiment& experiment : catalogue().all()) {
        if (experiment.shipsAsFolder()) continue;
        const std::vector<Point> points = planPoints(experiment.descriptor, selfTestRequest(experiment));
        EXPECT_EQ(points.size(), experiment.descriptor.variants.size()) << experiment.descriptor.name;
        for (const Point& point : points) EXPECT_LT(experiment.work(point).deviceBytes, 1e7) << toString(point);
    }
}

TEST(SelfTest, PassesOnlyIfEveryPointIsRightAndTraced) {
    const PointResult plain = timedPoint("plain", 10, 1000);
    const Batch kernel = kernelBatch({{"add", 900}});
    EXPECT_THAT(reportOn(toyRun({plain, kernel, withStatus(timedPoint("sloppy", 10, 1000), Status::Wrong, "Off"),
                                 kernel, withStatus(timedPoint("tuned", 10, 1), Status::Skipped, "No TF32")})),
                FieldsAre(AllOf(HasSubstr("toy tuned\n    Skipped: No TF32"),
                                EndsWith("The self-test passed: 2 variants passed, and 1 skipped.\n")),
                          true));
    EXPECT_THAT(reportOn(toyRun({plain})), FieldsAre(HasSubstr("FAILED: The trace shows no work"), false));
    EXPECT_THAT(reportOn(toyRun({withStatus(plain, Status::Wrong, "Off by one"), kernel})),
                FieldsAre(HasSubstr("toy plain\n    FAILED: Off by one"), false));
    EXPECT_THAT(reportOn({toyHeader(), plain, kernel, RunEnd{Outcome::Failed, "The worker died"}}),
                FieldsAre(HasSubstr("did not finish. The worker died"), false));
}

TEST(SelfTest, NamesNoFolderUserOrHost) {
    const std::string reason =
        "[node7.lab.example:4711] ada on lab9.example: /home/ada/My Work/lib/libx.so: no file\nsecond line";
    const PointResult failed = withStatus(timedPoint("plain", 10, 1), Status::Failed, reason);
    EXPECT_THAT(reportOn(toyRun({failed}), {"ada", "lab9"}).text, HasSubstr("FAILED: … on …: …/libx.so: no file\n\n"));
}

using DoctorCommand = WorkerCalls;

TEST_F(DoctorCommand, WithNoGpuTheSelfTestRunsTheCpuVariantsAndSaysSo) {
    const Exit exit = call("doctor --self-test", {"CUDA_VISIBLE_DEVICES=-1"});
    EXPECT_EQ(exit.status, 0) << exit.output;
    EXPECT_THAT(exit.output, AllOf(ContainsRegex("regression +1 +0 +5 +0"), HasSubstr("Nothing was tested on a GPU")));
    EXPECT_THAT(folder.files(), IsEmpty());
}

class DoctorOnGpu : public DoctorCommand {
protected:
    void SetUp() override {
        if (!hasGpu()) GTEST_SKIP() << "needs an NVIDIA GPU";
    }
};

TEST_F(DoctorOnGpu, AGpuThatCannotLoadOurKernelsIsNotOk) {
    EXPECT_THAT(call("doctor").output, AllOf(ContainsRegex("GPU 0 +ok"), ContainsRegex("CUPTI +ok")));
    const Words noCode{"CUDA_FORCE_PTX_JIT=1", "CUDA_DISABLE_PTX_JIT=1", "CUDA_CACHE_DISABLE=1"};
    EXPECT_THAT(call("doctor", noCode).output, ContainsRegex("GPU 0 +failed[^\n]*uild"));
}

TEST_F(DoctorOnGpu, TheSelfTestPasses) {
    EXPECT_THAT(call("doctor --self-test"), FieldsAre(0, HasSubstr("The self-test passed"), _));
}

}  // namespace
}  // namespace warpglass::testing

// The window on the real worker.

#include <csignal>
#include <unistd.h>

#include <QAbstractButton>
#include <QImage>
#include <QMessageBox>
#include <QThread>
#include <QTimer>
#include <gmock/gmock.h>

#include "app/recording/storage_paths.h"
#include "app/views/tables/table_view.h"
#include "support/posix/files.h"
#include "tests/app/views/driver.h"
#include "tests/processes.h"

namespace warpglass {
namespace {

using namespace models;
using testing::contentsOf;
using ::testing::Each;
using ::testing::ElementsAre;
using testing::firstChildOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Running : public testing::WindowDriver {
protected:
    /// The first point ends within a moment, and the second goes on for minutes.
    void startLongRun() {
        askForCpuPoints("10,10M,11");
        click("measuring");
        type("samples", "20000");
        type("budget", "600");
        click("run");
        ASSERT_TRUE(eventually([&] {
            return finishedPoints() == 1 && text("doing").ends_with("timing") && text("doing").starts_with("1 of 3");
        }));
    }

    static void blockHistory() {
        makeFolders(historyFolder().parent_path());
        std::filesystem::remove_all(historyFolder());
        writeWholeFile(historyFolder(), "a file, where the folder should be");
    }

    void expectThatRunWorksAgain() {
        askForCpuPoints("100");
        runToEnd();
        EXPECT_THAT(statuses(), ElementsAre(Status::Ok));
        EXPECT_EQ(text("message"), "");
    }

    std::size_t finishedPoints() const {
        return session->runs.showsOwnRun() ? session->navigator.experimentRun()->points().size() : 0;
    }

    std::vector<Status> statuses() const {
        std::vector<Status> all;
        for (const auto& point : session->navigator.experimentRun()->points()) all.push_back(point->status);
        return all;
    }
};

TEST_F(Running, ARunIsKeptAndReopensWithItsForm) {
    askForCpuPoints("1k,2k");
    runToEnd();
    const std::filesystem::path path = session->navigator.shown().path;
    quit();
    start();
    ASSERT_TRUE(session->history.indexOf(path).isValid());
    session->navigator.open({path});
    settle();
    EXPECT_THAT(column("results", "Data points"), ElementsAre("1,000", "2,000"));
    EXPECT_EQ(find("points").property("currentText"), "1k,2k");
}

TEST_F(Running, AddingMeasuresOnlyTheMissingPoints) {
    askForCpuPoints("1k,2k");
    runToEnd();
    const std::vector<double> before = session->navigator.experimentRun()->points()[0]->measurement.samplesNs;
    type("points", "1k,2k,3k");
    click("addToRun");
    awaitEnd();
    const Recording saved = readRecording(session->navigator.shown().path).recording;
    EXPECT_EQ(recordingsIn(historyFolder()).size(), 1);
    ASSERT_EQ(saved.points().size(), 3);
    EXPECT_EQ(saved.points()[0]->measurement.samplesNs, before);
    EXPECT_EQ(saved.header().pointCount, 1);
}

TEST_F(Running, StopKeepsTheFinishedPoints) {
    startLongRun();
    click("stop");
    awaitEnd();
    EXPECT_EQ(readRecording(session->navigator.shown().path).recording.ending().value().outcome, Outcome::Stopped);
    EXPECT_THAT(statuses(), ElementsAre(Status::Ok));
    expectThatRunWorksAgain();
}

TEST_F(Running, ACrashedRunnerFailsOnePointAndTheSweepGoesOn) {
    startLongRun();
    const pid_t runner = firstChildOf(firstChildOf(getpid()));
    ASSERT_GT(runner, 1);
    kill(runner, SIGSEGV);
    awaitEnd();
    EXPECT_THAT(statuses(), ElementsAre(Status::Ok, Status::Failed, Status::Ok));
    EXPECT_THAT(text("message"), HasSubstr("Segmentation fault"));
    expectThatRunWorksAgain();
}

TEST_F(Running, AKilledWorkerLeavesTheWindowAlive) {
    startLongRun();
    const pid_t worker = firstChildOf(getpid());
    ASSERT_GT(worker, 1);
    kill(worker, SIGKILL);
    awaitEnd();
    EXPECT_THAT(statuses(), ElementsAre(Status::Ok));
    EXPECT_THAT(text("message"), StartsWith("The worker was killed"));
    expectThatRunWorksAgain();
}

TEST_F(Running, ClosingMidRunLeavesNoProcessAndAWholeFile) {
    startLongRun();
    const std::filesystem::path path = session->navigator.shown().path;
    quit();
    EXPECT_EQ(firstChildOf(getpid()), 0);
    EXPECT_THAT(readRecording(path).warning, HasSubstr("its run was stopped after"));
    start();
}

TEST_F(Running, ARunThatCannotBeWrittenIsKeptUntilItIsSavedElsewhere) {
    blockHistory();
    askForCpuPoints("100");
    runToEnd();
    EXPECT_THAT(text("message"), StartsWith("Cannot write"));
    const std::filesystem::path first = session->navigator.shown().path;
    askForCpuPoints("100,200");
    runToEnd();
    saveThrough("saveRecording", pathOf("second.wglass"));
    EXPECT_EQ(readRecording(pathOf("second.wglass").toStdString()).recording.points().size(), 2);

    QTimer::singleShot(0, window.get(), [&] {
        auto* const question = window->findChild<QMessageBox*>();
        ASSERT_NE(question, nullptr);
        EXPECT_THAT(question->text().toStdString(), HasSubstr("1 run"));
        question->button(QMessageBox::Cancel)->click();
    });
    ASSERT_FALSE(window->close());
    session->navigator.open({first});
    settle();
    saveThrough("saveRecording", pathOf("first.wglass"));
    EXPECT_EQ(readRecording(pathOf("first.wglass").toStdString()).recording.points().size(), 1);
    EXPECT_TRUE(window->close());
}

TEST_F(Running, TwoRunsWithinASecondGetTwoNamesEvenIfNeitherIsWritten) {
    const std::filesystem::path first = newHistoryPath("regression");
    QThread::usleep(2);
    EXPECT_NE(newHistoryPath("regression"), first);
}

TEST_F(Running, AStarThatCannotBeWrittenIsReported) {
    blockHistory();
    session->history.setData(session->history.index(0), true, RunHistoryModel::StarRole);
    EXPECT_THAT(text("message"), HasSubstr("Names, stars and notes"));
}

TEST_F(Running, TwoWindowsKeepTheirOwnRunsAndEachOthersStars) {
    const auto runAndStar = [&](const QString& points) {
        askForCpuPoints(points);
        runToEnd();
        session->history.setData(session->history.indexOf(session->navigator.shown().path), true,
                                 RunHistoryModel::StarRole);
        return session->navigator.shown().path;
    };
    auto otherSession = std::move(session);
    auto otherWindow = std::move(window);
    start();
    const std::filesystem::path first = runAndStar("100");
    std::swap(session, otherSession);
    std::swap(window, otherWindow);
    const std::filesystem::path second = runAndStar("100,200");
    otherWindow.reset();
    otherSession.reset();
    quit();

    start();
    for (const auto& [path, pointCount] : {std::pair(first, 1), std::pair(second, 2)}) {
        EXPECT_TRUE(session->history.indexOf(path).data(RunHistoryModel::StarRole).toBool());
        EXPECT_EQ(readRecording(path).recording.points().size(), pointCount);
    }
}

class RunningOnGpu : public Running {
protected:
    void SetUp() override {
        start();
        if (!session->targets.hasGpu()) GTEST_SKIP() << "needs an NVIDIA GPU";
    }
};

TEST_F(RunningOnGpu, PointsArriveLiveAndAreSortedAndExported) {
    choosePreset("quick");
    click("run");
    ASSERT_TRUE(eventually([&] {
        return finishedPoints() >= 12 && session->runs.showsOwnRun() &&
               column("results", "Status").size() <= finishedPoints();
    }));
    EXPECT_TRUE(session->runs.running());
    EXPECT_LT(column("results", "Status").size(), 35);
    screenshot("running");
    awaitEnd();
    EXPECT_EQ(column("results", "Status").size(), 35);
    EXPECT_THAT(column("results", "Status"), Each("ok"));

    clickRow("results", 32);
    EXPECT_EQ(text("selected"), "Shared memory, data points = 1M");
    openTab("cuda_gpu_kern_sum");
    clickHeader("cuda_gpu_kern_sum", "Kernel");
    EXPECT_THAT(
        column("cuda_gpu_kern_sum", "Kernel"),
        ElementsAre("calculatePartialCoefficients", "calculatePartialMSE", "calculatePartialSums", "makePredictions"));
    EXPECT_THAT(column("cuda_gpu_kern_sum", "Instances"), Each("1"));

    saveThrough("exportTable", pathOf("kernels.csv"));
    EXPECT_THAT(
        contentsOf(pathOf("kernels.csv")),
        StartsWith("Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name\n"));
    saveThrough("exportChart", pathOf("chart.png"));
    EXPECT_EQ(QImage(pathOf("chart.png")).size(), QSize(1600, 900));
    screenshot("finished");
}

TEST_F(RunningOnGpu, StopEndsASlowKernelAndTheNextRunWorks) {
    choosePreset("quick");
    tickOnly({"no-shared"});
    type("points", "1k,100M");
    click("run");
    ASSERT_TRUE(eventually([&] { return text("doing").starts_with("1 of 2") && text("doing").ends_with("checking"); }));
    const qint64 startMs = QDateTime::currentMSecsSinceEpoch();
    click("stop");
    awaitEnd();
    RecordProperty("stopMs", static_cast<int>(QDateTime::currentMSecsSinceEpoch() - startMs));
    EXPECT_THAT(statuses(), ElementsAre(Status::Ok));
    type("points", "1k");
    runToEnd();
    EXPECT_THAT(statuses(), ElementsAre(Status::Ok));
}

}  // namespace
}  // namespace warpglass

// Choosing, editing and checking targets in the window.

#include <QDir>
#include <QMenu>
#include <QPushButton>
#include <QTextBrowser>
#include <QToolButton>
#include <gmock/gmock.h>

#include "app/client/saved_targets.h"
#include "app/protocol/protocol_version.h"
#include "app/views/window/main_window.h"
#include "support/posix/files.h"
#include "support/shell.h"
#include "tests/app/views/driver.h"

namespace warpglass {
namespace {

using namespace analysis;
using namespace client;
using namespace models;
using namespace protocol;
using namespace views;
using namespace wire;
using namespace ::testing;

class Targets : public testing::WindowDriver {
protected:
    /// A launcher that runs these lines, and then the worker.
    Target saveLauncher(const std::string& name, const std::string& lines) {
        const std::string path = pathOf(QString::fromStdString(name)).toStdString();
        writeWholeFile(path, lines + "\nexec \"$@\"\n");
        Target target{name, quotedForShell({"sh", path}), programFolder() / "warpglass-worker"};
        saveTarget(target, name);
        return target;
    }

    /// It waits for the file "free", and adds a line to the file "jobs" each time that it starts.
    Target saveCluster() {
        return saveLauncher("cluster", quotedForShell({"cd", pathOf("").toStdString()}) +
                                           "; echo $$ >>jobs; echo 'job <b>7</b> queued' >&2\n"
                                           "until [ -e free ]; do sleep 0.1; done");
    }

    QStringList jobs() const {
        return QString::fromStdString(testing::contentsOf(pathOf("jobs"))).split('\n', Qt::SkipEmptyParts);
    }
    bool jobEnds() const {
        return eventually([&] { return !QDir("/proc/" + jobs().last()).exists(); });
    }

    void pick(const QString& start) {
        QMenu& menu = *find<QToolButton>("target").menu();
        emit menu.aboutToShow();
        for (QAction* action : menu.actions()) {
            if (action->text().startsWith(start)) return action->trigger();
        }
        FAIL() << "The menu has no " << start.toStdString();
    }

    std::string chosen() const { return find<QToolButton>("target").accessibleName().toStdString(); }
    std::string found() const { return find<QTextBrowser>("checkResult").toPlainText().toStdString(); }

    std::string check() {
        click("check");
        EXPECT_TRUE(eventually([&] { return find<QPushButton>("check").text() == "&Check"; }));
        return found();
    }
};

TEST_F(Targets, OneIsAddedCheckedFixedUsedAndRemoved) {
    pick("Add Another Machine");
    type("targetLauncher", "env");
    EXPECT_THAT(check(), HasSubstr("A target needs a name"));
    type("targetName", "lab & <i>co");
    type("targetWorker", "/<b>absent");
    EXPECT_THAT(check(), AllOf(HasSubstr("The worker was not found there"), HasSubstr("/<b>absent")));
    const std::string worker = programFolder() / "warpglass-worker";
    type("targetWorker", QString::fromStdString(worker));
    EXPECT_THAT(check(), AllOf(HasSubstr("CPU"), HasSubstr("Worker")));
    EXPECT_TRUE(session->targets.target().isThisMachine());
    screenshot("targets");

    click("useTarget");
    EXPECT_THAT(savedTargets(), ElementsAre(Target{"lab & <i>co", "env", worker}));
    ASSERT_TRUE(
        eventually([&] { return session->targets.machine() && window->findChild<QWidget*>("targets") == nullptr; }));
    EXPECT_THAT(chosen(), StartsWith("lab & <i>co · "));

    pick("Edit Targets");
    click("removeTarget");
    EXPECT_THAT(savedTargets(), IsEmpty());
    EXPECT_TRUE(session->targets.target().isThisMachine());
}

TEST_F(Targets, ClosingSavesWhatWasTyped) {
    pick("Add Another Machine");
    type("targetName", "lab");
    type("targetLauncher", "ssh lab");
    find<QPushButton>("closeTargets").click();
    EXPECT_THAT(savedTargets(), ElementsAre(Target{"lab", "ssh lab"}));
}

TEST_F(Targets, AQueueIsShownAndCancelledAndOneJobServesCheckAndRuns) {
    saveCluster();
    window->resize(1280, 720);
    pick("cluster");
    ASSERT_TRUE(eventually([&] { return !session->connection.waiting().isEmpty(); }));
    EXPECT_TRUE(eventually([&] { return find("doing").width() >= 140; }));
    screenshot("queued");
    EXPECT_EQ(window->width(), 1280);
    EXPECT_EQ(text("message"), "Waiting for cluster (job <b>7</b> queued). Stop cancels it.");
    click("stop");
    EXPECT_TRUE(jobEnds());
    EXPECT_TRUE(eventually([&] { return chosen() == "cluster · not connected" && text("message").empty(); }));

    writeWholeFile(pathOf("free").toStdString(), "");
    askForCpuPoints("100");
    runToEnd();
    EXPECT_THAT(column("results", "Status"), Contains(HasSubstr("ok")));
    EXPECT_TRUE(session->targets.machine());
    runToEnd();
    pick("Edit Targets");
    EXPECT_THAT(check(), HasSubstr("Worker"));
    EXPECT_EQ(jobs().size(), 2);
    pick("This machine");
    EXPECT_TRUE(jobEnds());
}

TEST_F(Targets, TheChoiceIsRememberedAndStartingJoinsNoQueue) {
    const Target cluster = saveCluster();
    pick("cluster");
    ASSERT_TRUE(eventually([&] { return jobs().size() == 1; }));
    quit();
    EXPECT_TRUE(jobEnds());

    session = std::make_unique<Session>(catalogue());
    auto again = std::make_unique<MainWindow>(*session);
    again->resume({});
    window = std::move(again);
    EXPECT_EQ(session->targets.target(), cluster);
    EXPECT_FALSE(session->connection.connecting());
    settle();
    EXPECT_EQ(chosen(), "cluster · not connected");
    EXPECT_EQ(jobs().size(), 1);
}

TEST_F(Targets, OneOfSeveralGpusIsChosenUntilTheMachineChanges) {
    const std::string answer = pathOf("answer").toStdString();
    writeWholeFile(answer, preamble() + encode(Greeting{protocolVersion}) +
                               encode(Machine{.gpus = {{"NVIDIA T4", 16e9}, {"NVIDIA L40S", 48e9}}}));
    saveLauncher("two", quotedForShell({"cat", answer}) + "; exec cat 3>&1 >/dev/null");
    pick("two");
    ASSERT_TRUE(eventually([&] { return session->targets.hasGpu() && chosen() == "two · GPU 0: T4"; }));
    pick("GPU 1: NVIDIA L40S, 48");
    session->navigator.chooseExperiment("matmul");
    settle();
    choosePreset("published");
    EXPECT_EQ(session->form.request().options.device, 1);
    EXPECT_EQ(chosen(), "two · GPU 1: L40S");
    pick("This machine");
    EXPECT_EQ(session->form.request().options.device, 0);
}

}  // namespace
}  // namespace warpglass

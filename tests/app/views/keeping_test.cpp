// The window loses nothing that the user made, and writes down no credential.

#include <QAction>
#include <QFileDialog>
#include <QMessageBox>
#include <QTimer>
#include <gmock/gmock.h>

#include "app/qt_strings.h"
#include "app/recording/recorder.h"
#include "app/recording/storage_paths.h"
#include "app/views/window/cleanup_dialog.h"
#include "support/posix/files.h"
#include "tests/app/views/driver.h"

namespace warpglass {
namespace {

using namespace analysis;
using namespace models;
using namespace ::testing;
namespace fs = std::filesystem;

class Keeping : public testing::WindowDriver {
protected:
    void runCpuPoints(const QString& points) {
        askForCpuPoints(points);
        runToEnd();
    }

    fs::path profile(const QString& command) {
        session->navigator.chooseProgram();
        session->program.setForm({command});
        session->runs.run();
        awaitEnd();
        return session->navigator.shown().path;
    }

    static std::vector<std::int64_t> sizesIn(const fs::path& path) {
        std::vector<std::int64_t> sizes;
        const Recording saved = readRecording(path).recording;
        for (const auto& point : saved.points()) sizes.push_back(point->point.integer("points"));
        return sizes;
    }
};

TEST_F(Keeping, AddingToARunThatAnotherProcessIsMakingKeepsThePointsOfBoth) {
    runCpuPoints("100,200,300");
    const RecordingPtr model = session->navigator.experimentRun();
    const fs::path path = newHistoryPath("regression");
    auto terminal = std::make_unique<Recorder>(path);
    terminal->add(model->header());
    terminal->add(PointResult(static_cast<const PointResult&>(*model->points()[0])));
    session->navigator.open({path});
    settle();
    type("points", "100,200,300,400");
    click("addToRun");
    ASSERT_TRUE(eventually([&] { return text("message").starts_with("Another Warpglass is still recording"); }));
    session->runs.stop();
    awaitEnd();
    EXPECT_THAT(sizesIn(path), ElementsAre(100));
    EXPECT_FALSE(session->runs.deleteRuns({path}));

    click("addToRun");
    ASSERT_TRUE(eventually([&] { return text("message").starts_with("Another Warpglass is still recording"); }));
    for (const int index : {1, 2}) terminal->add(static_cast<const PointResult&>(*model->points()[index]));
    terminal->add(RunEnd{Outcome::Finished});
    terminal.reset();
    awaitEnd();
    EXPECT_THAT(sizesIn(path), ElementsAre(100, 200, 300, 400));
    EXPECT_EQ(session->navigator.experimentRun()->points().size(), 4);
    EXPECT_EQ(text("message"), "");
}

TEST_F(Keeping, AddingToAReadOnlyRunMakesACopy) {
    runCpuPoints("100");
    const fs::path path = session->navigator.shown().path;
    fs::permissions(path, fs::perms::owner_read);
    type("points", "100,200");
    click("addToRun");
    awaitEnd();
    EXPECT_THAT(sizesIn(path), ElementsAre(100));
    EXPECT_THAT(sizesIn(session->navigator.shown().path), ElementsAre(100, 200));
}

TEST_F(Keeping, AFileIsReplacedOnlyAfterAYesAboutItsWholeName) {
    const QString path = pathOf("mine.csv");
    writeWholeFile(stdPath(path), "my own");
    for (const auto answer : {QMessageBox::No, QMessageBox::Yes}) {
        QTimer user;
        bool asked = false;
        QObject::connect(&user, &QTimer::timeout, [&] {
            auto* const dialog = window->findChild<QFileDialog*>();
            if (auto* const question = window->findChild<QMessageBox*>()) {
                EXPECT_EQ(question->text(), path + " exists. Replace it?");
                asked = true;
                question->button(answer)->click();
            } else if (dialog != nullptr && asked) {
                dialog->reject();
            }
        });
        user.start(10);
        saveThrough("exportTable", pathOf("mine"));
        EXPECT_TRUE(asked);
        EXPECT_EQ(testing::contentsOf(path) == "my own", answer == QMessageBox::No);
    }
}

TEST_F(Keeping, ACleanUpListsItsRunsAndDeletesOnlyTheTickedOnes) {
    std::vector<fs::path> runs;
    for (int age = 0; age < 4; ++age) {
        runCpuPoints("100");
        runs.push_back(session->navigator.shown().path);
        last_write_time(runs.back(), last_write_time(runs.back()) - std::chrono::days(40 * age));
    }
    session->history.setData(session->history.indexOf(runs[1]), true, RunHistoryModel::StarRole);
    QTimer::singleShot(0, window.get(), [&] {
        auto& list = find<QTreeWidget>("cleanupRuns");
        EXPECT_THAT(text("cleanupTotal"), StartsWith("2 runs, "));
        list.topLevelItem(0)->setCheckState(0, Qt::Unchecked);
        EXPECT_THAT(text("cleanupTotal"), StartsWith("1 run, "));
        screenshot("clean-up", list.window());
        find<QPushButton>("cleanupDelete").click();
    });
    find<QAction>("cleanUp").trigger();
    settle();
    EXPECT_THAT(recordingsIn(historyFolder()), UnorderedElementsAre(runs[0], runs[1], runs[2]));
    EXPECT_FALSE(session->history.indexOf(runs[3]).isValid());
    EXPECT_NE(session->navigator.shown().path, runs[3]);
}

TEST_F(Keeping, AProgramRunsAgainWithItsCredentialUntilTheWindowCloses) {
    const QString command = "env API_KEY=hunter2 sh -c 'test ${#API_KEY} = 7'";
    const fs::path first = profile(command);
    profile("true");
    session->navigator.open({first});
    settle();
    EXPECT_THAT(session->history.indexOf(first).data().toString().toStdString(), HasSubstr("API_KEY=*** sh"));
    session->runs.run();
    awaitEnd();
    EXPECT_NE(session->navigator.shown().path, first);
    EXPECT_EQ(session->navigator.shown().recording->ending().value().exitStatus, 0);
    session->history.setData(session->history.indexOf(first), "With TOKEN=hunter2", Qt::EditRole);
    EXPECT_THAT(testing::contentsOf(qtPath(RunHistoryModel::labelsPath())), Not(HasSubstr("hunter2")));

    quit();
    start();
    session->navigator.open({first});
    settle();
    EXPECT_EQ(text("programProblem"), "A credential was not recorded. Type it in place of ***");
    EXPECT_FALSE(find<QAction>("run").isEnabled());
    session->program.setForm({command});
    EXPECT_EQ(session->program.form().problem(), "");
}

}  // namespace
}  // namespace warpglass

#include <fcntl.h>
#include <sys/file.h>

#include <QAbstractItemModelTester>
#include <QFile>
#include <gmock/gmock.h>

#include "app/models/common/table_model.h"
#include "app/models/runs/history_cleanup.h"
#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "support/posix/files.h"
#include "support/user_error.h"
#include "tests/app/views/driver.h"
#include "tests/catalogue.h"

namespace warpglass {
namespace {

using namespace models;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr auto fatal = QAbstractItemModelTester::FailureReportingMode::Fatal;

std::vector<std::string> shown(const QAbstractItemModel& model, int column = 0) {
    std::vector<std::string> cells;
    cells.reserve(model.rowCount());
    for (int row = 0; row < model.rowCount(); ++row)
        cells.push_back(model.index(row, column).data().toString().toStdString());
    return cells;
}

class TableModels : public testing::NeedsQt {
protected:
    TableModels() { model.setTable(kernels); }

    Table kernels{
        "kernels",
        "Kernels",
        {{"name", "Kernel", Unit::Symbol}, {"ns", "Total", Unit::Nanoseconds}},
        {{"void demo::slow<float>(float*)", 2e9}, {"untimed", {}}, {"<img src=x>", 900.0}, {"middling", 17.8e6}}};
    TableModel model;
    TableProxy proxy{model};
    QAbstractItemModelTester modelTester{&model, fatal};
    QAbstractItemModelTester proxyTester{&proxy, fatal};
};

TEST_F(TableModels, SortsByValueWithEmptyCellsLast) {
    proxy.sort(1, Qt::AscendingOrder);
    EXPECT_THAT(shown(proxy, 1), ElementsAre("900 ns", "17.8 ms", "2 s", "–"));
    proxy.sort(1, Qt::DescendingOrder);
    EXPECT_THAT(shown(proxy, 1), ElementsAre("2 s", "17.8 ms", "900 ns", "–"));
}

TEST_F(TableModels, FiltersByWholeNamesThoughItShowsShortOnes) {
    proxy.setFilter("DEMO float");
    EXPECT_THAT(shown(proxy), ElementsAre("slow<float>"));
    EXPECT_THAT(proxy.shownTable().rows, ElementsAre(kernels.rows[0]));
}

TEST_F(TableModels, TooltipsKeepTextAsText) {
    EXPECT_THAT(model.index(2, 0).data(Qt::ToolTipRole).toString().toStdString(), HasSubstr("&lt;img src=x&gt;"));
    EXPECT_THAT(model.index(3, 1).data(Qt::ToolTipRole).toString().toStdString(), HasSubstr("17800000 ns"));
}

TEST_F(TableModels, GrowsAndShrinksWithoutLosingPlaces) {
    proxy.sort(1, Qt::AscendingOrder);
    const QPersistentModelIndex middling = proxy.index(1, 0);
    kernels.rows.push_back({"quick", 5.0});
    model.setTable(kernels);
    EXPECT_EQ(middling.row(), 2);
    EXPECT_EQ(middling.data(), "middling");
    kernels.rows.resize(1);
    model.setTable(kernels);
    EXPECT_THAT(shown(proxy), ElementsAre("slow<float>"));
    model.setTable({});
    EXPECT_EQ(proxy.columnCount(), 0);
}

using Models = testing::NeedsQt;

TEST_F(Models, HistoryKeepsNamesAndStarsAndDeletesOnlyItsOwn) {
    const std::string recording = readRecording(*demoPath("regression", "published")).recording.encoded();
    const std::filesystem::path own = newHistoryPath("regression");
    const std::filesystem::path elsewhere = pathOf("mine.wglass").toStdString();
    writeWholeFile(own, recording);
    writeWholeFile(elsewhere, recording);
    writeWholeFile(newHistoryPath("regression"), "not a recording");
    {
        RunHistoryModel history;
        const QAbstractItemModelTester tester(&history, fatal);
        history.showExperiment("regression");
        history.scan();
        ASSERT_TRUE(eventually([&] { return !history.busy(); }));
        history.setData(history.indexOf(own), "Before, <b>tuning</b>", Qt::EditRole);
        history.setData(history.indexOf(*demoPath("regression", "published")), true, RunHistoryModel::StarRole);
    }
    RunHistoryModel history;
    const QAbstractItemModelTester tester(&history, fatal);
    history.showExperiment("regression");
    history.scan();
    ASSERT_TRUE(eventually([&] { return !history.busy(); }));
    EXPECT_THAT(shown(history), ElementsAre("Published · H100", "Before, <b>tuning</b>", "Recorded on an H200"));

    history.add({elsewhere, std::get<RunHeader>(readHeader(elsewhere))});
    history.remove({own, elsewhere, *demoPath("regression")});
    EXPECT_THAT(shown(history), ElementsAre("Published · H100", "Recorded on an H200"));
    EXPECT_FALSE(exists(own));
    EXPECT_TRUE(exists(elsewhere));
}

TEST_F(Models, ACleanUpOffersOnlyOldRunsThatTheUserDidNotKeep) {
    makeFolders(historyFolder());
    const auto aged = [](int days, const std::string& name = {}) {
        std::filesystem::path path = name.empty() ? newHistoryPath("graph-length") : historyFolder() / name;
        writeWholeFile(path, std::string(100, 'x'));
        last_write_time(path, last_write_time(path) - std::chrono::days(days) - std::chrono::minutes(1));
        return path;
    };
    const std::vector runs{aged(0), aged(3), aged(7), aged(8), aged(9), aged(10, "thesis.wglass"), aged(11), aged(12)};
    writeWholeFile(RunHistoryModel::labelsPath(), "[unclosed\n");
    EXPECT_THROW(storedRuns(5), UserError) << "the stars cannot be read";
    {
        std::filesystem::remove(RunHistoryModel::labelsPath());
        QSettings labels(qtPath(RunHistoryModel::labelsPath()), QSettings::IniFormat);
        labels.setValue(RunHistoryModel::labelKey(qtPath(runs[3].filename()), "starred"), true);
        labels.setValue(RunHistoryModel::labelKey(qtPath(runs[4].filename()), "name"), "Before");
    }
    permissions(runs[6], std::filesystem::perms::owner_read);
    const FileHandle recording = FileHandle::open(runs[7], O_WRONLY);
    ASSERT_EQ(flock(recording.get(), LOCK_EX), 0);
    std::vector<std::string> reasons;
    for (const StoredRun& run : storedRuns(5)) reasons.push_back(run.keptBecause);
    EXPECT_THAT(reasons,
                ElementsAre("recent", "recent", "", "starred", "named", "saved by you", "read-only", "still running"));
    EXPECT_EQ(describeRuns(deletableRuns(0)), "3 runs, 300 B");
}

TEST_F(Models, DraftTakesWhatItKnowsOfAnotherReleasesRequest) {
    const Experiment& regression = catalogue().named("regression");
    RequestModel requestModel(regression);
    requestModel.replace(regression,
                         {"regression", "future", {"cpu", "quantum"}, {{"points", "1k,2k"}, {"qubits", "9"}}});
    EXPECT_EQ(requestModel.problem(), "");
    EXPECT_EQ(requestModel.points().size(), 2);
    EXPECT_DOUBLE_EQ(requestModel.peakMemory().hostBytes, 2000 * 2.2 * 4);
    EXPECT_EQ(requestModel.peakMemory().deviceBytes, 0);
}

TEST_F(Models, AJobOvertakenByAChoiceIsDropped) {
    LatestJob job;
    std::vector<int> delivered;
    const auto start = [&](int number) {
        job.start([number] { return number; }, [&](int done) { delivered.push_back(done); }, {});
    };
    start(1);
    job.invalidate();
    start(2);
    start(3);
    ASSERT_TRUE(eventually([&] { return !job.busy(); }));
    EXPECT_THAT(delivered, ElementsAre(3));
}

}  // namespace
}  // namespace warpglass

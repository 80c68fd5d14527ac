#include <fcntl.h>
#include <sys/stat.h>

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QSettings>
#include <QTest>
#include <gmock/gmock.h>

#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "app/views/common/open_files.h"
#include "app/views/compare/compare_window.h"
#include "tests/app/views/driver.h"

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace models;
using namespace views;
using namespace wire;
using namespace ::testing;

const std::string kernels =
    "Total Time (ns),Instances,StdDev (ns),Name\n"
    "6000,2,0,<img src=x>\n3000,2,0,=1+1\n1000,2,0,\"a,\"\"b\"\n";
const std::string calls = "Time (%),Total Time (ns),Num Calls,Name\n100.0,900,3,cudaMalloc\n";

class Opening : public WindowDriver {
protected:
    std::filesystem::path write(const QString& name, const std::string& bytes) const {
        writeWholeFile(stdPath(pathOf(name)), bytes);
        return stdPath(pathOf(name));
    }

    void drop(QWidget& target, int x, const Paths& files) {
        QList<QUrl> urls;
        for (const auto& file : files) urls << QUrl::fromLocalFile(qtPath(file));
        QMimeData data;
        data.setUrls(urls);
        QDragEnterEvent entering({x, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent dropping(QPointF(x, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&target, &entering);
        QApplication::sendEvent(&target, &dropping);
        settle();
    }

    void paste(const std::string& copied) {
        QApplication::clipboard()->setText(qt(copied));
        find<QAction>("paste").trigger();
        settle();
    }

    const RowChart& bars(const QString& chart) const {
        return std::get<RowChart>(dynamic_cast<ChartView&>(find(chart)).chart().body);
    }

    CompareWindow& startComparing() {
        click("compare");
        return dynamic_cast<CompareWindow&>(*find("comparison").window());
    }
};

TEST_F(Opening, DroppedTablesOpenAsOneWithChartsAndNoTimelineOrForm) {
    const Paths files{write("run_kern.csv", kernels + "7,x,0,damaged\n"), write("run_api.csv", calls)};
    drop(*window, 500, files);
    screenshot("tables-only");
    EXPECT_THAT(column("cuda_gpu_kern_sum", "Kernel"), ElementsAre("<img src=x>", "=1+1", "a,\"b"));
    EXPECT_THAT(column("cuda_api_sum", "Total"), ElementsAre("900 ns"));
    EXPECT_EQ(bars("chart").bars.at(0).valueText, "6 µs · 60.0 %");
    EXPECT_EQ(bars("totals").bars.at(0).label, "cudaMalloc");
    EXPECT_THAT(text("message"), HasSubstr("Skipped 1 row of run_kern.csv"));
    EXPECT_FALSE(find("timeline").isVisible() || find("command").isVisible() || find<QAction>("run").isEnabled());
    EXPECT_TRUE(find("fileFacts").isVisible());

    // They are one entry among the runs, and one among the recent files.
    ASSERT_EQ(session->history.rowCount(), 1);
    EXPECT_EQ(session->history.at(0).files, files);
    QMenu recent;
    Paths reopened;
    fillWithRecent(recent, [&](const Paths& chosen) { reopened = chosen; });
    recent.actions().at(0)->trigger();
    EXPECT_EQ(reopened, files);

    session->navigator.chooseProgram();
    settle();
    EXPECT_TRUE(find("command").isVisible());
    EXPECT_FALSE(find("fileFacts").isVisible());
}

TEST_F(Opening, FilesThatDoNotAddUpAreListedApart) {
    session->navigator.open({write("a.csv", kernels), write("b.csv", kernels + "5,1,0,more\n")});
    settle();
    EXPECT_THAT(text("message"), AllOf(StartsWith("b.csv has a second"), HasSubstr("by itself")));
    EXPECT_EQ(session->history.rowCount(), 2);
}

TEST_F(Opening, PastedTextOpensAndHostileNamesStayText) {
    paste("just words");
    EXPECT_THAT(text("message"), StartsWith("Pasted text 1 is not"));
    EXPECT_EQ(session->navigator.shown().path, demoPath("regression"));

    paste(kernels);
    EXPECT_THAT(text("answer"), HasSubstr("&lt;img src=x&gt;"));
    const QAbstractItemModel& model = *table("cuda_gpu_kern_sum").model();
    EXPECT_THAT(model.index(0, model.columnCount() - 1).data(Qt::ToolTipRole).toString().toStdString(),
                HasSubstr("&lt;img src=x&gt;"));
    EXPECT_FALSE(QSettings().contains("files/recent"));

    find<QAction>("copyMarkdown").trigger();
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("\n| `<img src=x>` | 60.0 % | 6 µs | 2 |"));
    saveThrough("exportTable", pathOf("kernels.json"));
    EXPECT_THAT(contentsOf(pathOf("kernels.json")), HasSubstr(R"("Name": "a,\"b")"));
    saveThrough("exportReport", pathOf("report.html"));
    EXPECT_THAT(contentsOf(pathOf("report.html")),
                AllOf(HasSubstr("&#60;img src=x&#62;"), Not(HasSubstr("<img src=x")), HasSubstr("data:image/png")));
}

TEST_F(Opening, ASlowFileShowsProgressAndCanBeCancelled) {
    const std::filesystem::path pipe = stdPath(pathOf("slow.wglass"));
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    {
        const FileHandle writer = FileHandle::open(pipe, O_RDWR);
        session->navigator.open({pipe});
        ASSERT_TRUE(eventually([&] { return find("loading").isVisible(); }));
        EXPECT_EQ(text("loading"), "Reading slow.wglass");
        screenshot("loading");
        QTest::mouseClick(&find<QAbstractButton>("cancelLoading"), Qt::LeftButton);
        EXPECT_FALSE(find("loading").isVisible());
        // The reader gives up at its next bytes, though the file goes on.
        writer.writeAll(preamble());
        settle();
    }
    EXPECT_EQ(text("message"), "Reading was cancelled.");
    EXPECT_EQ(session->navigator.shown().path, demoPath("regression"));
}

TEST_F(Opening, AFirstFileThatDoesNotOpenLeavesNoEmptyWindow) {
    Session fresh(catalogue());
    fresh.navigator.begin({.files = {write("notes.txt", "hello")}});
    EXPECT_TRUE(eventually([&] { return fresh.results.viewState() != nullptr; }));
}

TEST_F(Opening, TheShownRunIsComparedWithADroppedOne) {
    paste(kernels);
    CompareWindow& comparing = startComparing();
    const auto ready = [&] { return !comparing.compared().busy() && comparing.compared().comparison(); };
    drop(comparing, 10,
         {write("old.csv", "Total Time (ns),Instances,StdDev (ns),Name\n18000,2,0,<img src=x>\n2000,2,0,=1+1\n")});
    ASSERT_TRUE(eventually(ready));
    EXPECT_THAT(text("comparisonAnswer"), AllOf(HasSubstr("Yes, 2× faster"), HasSubstr("&lt;img src=x&gt;")));
    EXPECT_THAT(column("comparison", "Verdict"), ElementsAre("faster", "slower", "only after"));
    EXPECT_EQ(bars("changes").bars.at(0).valueText, "18 µs → 6 µs (−66.7 %)");
    clickHeader("comparison", "After");
    EXPECT_THAT(column("comparison", "After"),
                AnyOf(ElementsAre("1 µs", "3 µs", "6 µs"), ElementsAre("6 µs", "3 µs", "1 µs")));
    saveThrough("exportComparisonTable", pathOf("diff.csv"));
    EXPECT_THAT(contentsOf(pathOf("diff.csv")), HasSubstr("'=1+1,2000,3000,1000,50.00,0.00,slower"));

    click("swap");
    ASSERT_TRUE(eventually(ready));
    EXPECT_THAT(text("comparisonAnswer"), HasSubstr("No, 2× slower"));

    const auto repeat = [&](int ns) {
        return write(QString::number(ns) + ".csv",
                     "Total Time (ns),Instances,Name\n" + std::to_string(ns) + ",1,=1+1\n");
    };
    drop(comparing, 10, {repeat(990), repeat(1000), repeat(1010)});
    ASSERT_TRUE(eventually([&] { return ready() && comparing.compared().name(CompareSession::Before) == "990.csv"; }));
    EXPECT_THAT(text("comparisonAnswer"),
                AllOf(HasSubstr("No, 20× slower"), HasSubstr("between the runs of each side")));
}

TEST_F(Opening, ARunWithCountersIsNamedSoAndIsNotComparedWithATrace) {
    const QDateTime noon(QDate::currentDate(), {12, 0});
    std::filesystem::path latest;
    for (const int second : {1, 2, 3}) {
        Recording run;
        run.add(ProgramHeader{.startedAt = noon.addSecs(second).toUTC().toString(Qt::ISODate).toStdString(),
                              .command = "train",
                              .counters = second == 2});
        run.add(RunEnd{Outcome::Finished});
        latest = newHistoryPath("train");
        writeWholeFile(latest, run.encoded());
    }
    session->history.scan();
    session->navigator.open({latest});
    settle();
    EXPECT_EQ(session->history.index(1).data().toString().toStdString(), "12:00 · Counters · train");
    CompareWindow& comparing = startComparing();
    ASSERT_TRUE(eventually([&] { return !comparing.compared().busy(); }));
    EXPECT_EQ(comparing.compared().name(CompareSession::Before), "12:00:01 · train");
    EXPECT_EQ(comparing.compared().name(CompareSession::After), "12:00:03 · train");
}

}  // namespace
}  // namespace warpglass::testing

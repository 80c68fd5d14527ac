// The window on a shipped recording, as on a laptop with no GPU.

#include <QApplication>
#include <QClipboard>
#include <QSettings>
#include <QTest>
#include <gmock/gmock.h>

#include "app/recording/storage_paths.h"
#include "app/views/charts/chart_view.h"
#include "app/views/common/code_view.h"
#include "app/views/common/theme.h"
#include "app/views/export/exporter.h"
#include "app/views/tables/table_view.h"
#include "support/posix/files.h"
#include "tests/app/views/driver.h"

namespace warpglass {
namespace {

using namespace analysis;
using namespace views;
using ::testing::Contains;
using testing::contentsOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

class Browsing : public testing::WindowDriver {
protected:
    void SetUp() override {
        qputenv("CUDA_VISIBLE_DEVICES", "");
        start();
    }

    void TearDown() override {
        quit();
        qunsetenv("CUDA_VISIBLE_DEVICES");
    }

    const Chart& chart() const { return dynamic_cast<ChartView&>(find("chart")).chart(); }

    std::size_t highlights() const {
        std::size_t count = 0;
        if (const auto* sweep = std::get_if<SweepChart>(&chart().body)) {
            for (const SweepChart::Series& series : sweep->series) count += series.marks.size();
        }
        return count;
    }
};

TEST_F(Browsing, FirstScreenIsARealRecordingThatSaysWhereItWasMade) {
    EXPECT_THAT(text("answer"), HasSubstr("is fastest"));
    EXPECT_THAT(text("origin"), HasSubstr("Recorded on NVIDIA"));
    EXPECT_EQ(std::get<SweepChart>(chart().body).series.size(), 5);
    EXPECT_EQ(viewState().checks.front().text, "✓ Result verified");
}

TEST_F(Browsing, TheFormShowsRecordedValuesAtOnce) {
    type("points", "1M");
    type("x-offset", "0");
    type("block", "256");
    tickOnly({"shared", "cublas"});
    EXPECT_THAT(column("results", "Variant"), ElementsAre("Shared memory", "cuBLAS"));
    EXPECT_EQ(std::get<RowChart>(chart().body).bars.size(), 2);
    type("points", "1M,777");
    EXPECT_THAT(text("plan"), HasSubstr("2 not recorded"));
    EXPECT_THAT(text("answer"), HasSubstr("points = 1M"));

    type("points", "777");
    EXPECT_THAT(text("plan"), HasSubstr("The charts show those that are"));
    EXPECT_EQ(std::get<SweepChart>(chart().body).series.size(), 2);
}

TEST_F(Browsing, EachExperimentOpensOnItsAnswer) {
    const auto answerOf = [&](const std::string& experiment) {
        session->navigator.chooseExperiment(experiment);
        settle();
        return plainText(viewState().answer);
    };
    for (const Experiment& experiment : catalogue().all()) {
        EXPECT_THAT(answerOf(experiment.descriptor.name), ::testing::Not(HasSubstr("only once")));
        EXPECT_EQ(nameOf(viewState().view), experiment.opening.view.empty() ? "chart" : experiment.opening.view);
        EXPECT_EQ(table("results").table().note, "") << "every timed point has a speed-up";
    }
    EXPECT_THAT(answerOf("matmul"), StartsWith("Tensor cores"));
    EXPECT_THAT(answerOf("launch-modes"), HasSubstr("at elements = 64."));
}

TEST_F(Browsing, AReportHasTheNotesAndExplainsTheSelectedPoint) {
    choosePreset("published");
    clickRow("results", 1);
    openTab("notes");
    type("notes", "Atomics <queue>");
    quit();
    start();
    choosePreset("published");
    clickRow("results", 1);
    saveThrough("exportReport", pathOf("report.html"));
    const std::string page = contentsOf(pathOf("report.html"));
    EXPECT_THAT(page, ::testing::AllOf(HasSubstr("Atomics &lt;queue&gt;"), HasSubstr("Explain: Global atomics"),
                                       HasSubstr("Global atomics, the selected point")));
    EXPECT_THAT(page, ::testing::Not(HasSubstr("Explain: Fused")));
}

TEST_F(Browsing, ABadValueIsFlaggedAsItIsTyped) {
    type("points", "1,000,000");
    EXPECT_TRUE(find("points").property("invalid").toBool());
    EXPECT_THAT(text("plan"), HasSubstr("a comma separates values"));
    EXPECT_FALSE(find<QAction>("run").isEnabled());
    type("points", "1e6");
    EXPECT_TRUE(find<QAction>("run").isEnabled());
}

TEST_F(Browsing, OneSelectionLinksChartTablesAndSource) {
    choosePreset("published");
    clickRow("results", 2);
    EXPECT_EQ(text("selected"), "Shared memory");
    openTab("source");
    auto& source = dynamic_cast<CodeView&>(*find("sourceView").findChild<QWidget*>("code"));
    EXPECT_THAT(source.text().toStdString(), HasSubstr("__shared__"));
    EXPECT_EQ(source.lineFormats().at(0).at(0).format.foreground().color(), Theme::light().good) << "a comment";

    QTest::keyClick(&find("chart"), Qt::Key_Up);
    settle();
    EXPECT_EQ(text("selected"), "Global atomics");
    EXPECT_THAT(table("results").selectedRows(), ElementsAre(1));
    EXPECT_THAT(source.text().toStdString(), HasSubstr("namespace no_shared"));
}

TEST_F(Browsing, TablesStandSideBySideKernelByKernel) {
    choosePreset("published");
    clickRow("results", 1);
    clickRow("results", 2, Qt::ControlModifier);
    openTab("cuda_gpu_kern_sum");
    EXPECT_TRUE(table("cuda_gpu_kern_sum").table().columnIndex("Published (T4), Shared memory: Total Time (ns)"));
    click("withPublished");
    EXPECT_THAT(column("cuda_gpu_kern_sum", "Kernel"),
                UnorderedElementsAre("calculatePartialSums", "calculatePartialCoefficients", "makePredictions",
                                     "calculatePartialMSE"));
    const Table& kernels = table("cuda_gpu_kern_sum").table();
    EXPECT_GT(numberIn(kernels.rows.front()[kernels.columnIndex("Global atomics / Shared memory").value()]), 30);
}

TEST_F(Browsing, AnEmptyTableSaysWhy) {
    choosePreset("published");
    clickRow("results", 0);
    EXPECT_THAT(table("cuda_api_sum").table().note, HasSubstr("runs on the CPU"));
}

TEST_F(Browsing, ATableIsSortedFilteredCopiedAndExportedAsShown) {
    choosePreset("published");
    clickHeader("results", "Median");
    EXPECT_EQ(column("results", "Variant").front(), "Fused");
    type("filter", "cublas");
    EXPECT_THAT(column("results", "Variant"), UnorderedElementsAre("cuBLAS", "cuBLAS asum"));

    saveThrough("exportTable", pathOf("table"));
    const QStringList lines = QString::fromStdString(contentsOf(pathOf("table.csv"))).split('\n', Qt::SkipEmptyParts);
    ASSERT_EQ(lines.size(), 3);
    EXPECT_THAT(lines[0].toStdString(),
                StartsWith("experiment,variant,points,x-offset,block,seed,status,reason,median_ns,"));

    type("filter", "wrong");
    clickRow("results", 0);
    QTest::keyClick(&table("results"), Qt::Key_C, Qt::ControlModifier);
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("\nregression\tcublas-asum\t1000000\t"));
}

TEST_F(Browsing, ChartsAndWholeRunsAreExported) {
    choosePreset("published");
    saveThrough("exportChart", pathOf("chart.png"));
    EXPECT_EQ(QImage(pathOf("chart.png")).size(), QSize(1600, 900));
    saveThrough("exportBreakdown", pathOf("parts.pdf"));
    EXPECT_THAT(contentsOf(pathOf("parts.pdf")), StartsWith("%PDF"));

    saveThrough("exportAll", pathOf(""));
    EXPECT_THAT(text("message"), StartsWith("Saved"));
    for (const char* file : {"results.csv", "published.csv", "charts/chart.png", "charts/breakdown.png",
                             "points/shared/cuda_gpu_kern_sum.csv", "points/fused/figure.png"}) {
        EXPECT_NE(contentsOf(pathOf("regression/") + file), "") << file;
    }
}

TEST_F(Browsing, AnExportThatFailsSaysWhy) {
    saveThrough("exportChart", "/proc/chart.png");
    EXPECT_THAT(text("message"), StartsWith("Cannot write /proc/chart.png"));
}

TEST_F(Browsing, ReplayShowsThePointsOneByOneAndKeepsTheSortOrder) {
    const std::size_t all = highlights();
    clickHeader("results", "Data points");
    clickHeader("results", "Data points");
    find<QAction>("replay").trigger();
    click("pause");
    const std::size_t before = column("results", "Data points").size();
    click("nextPoint");
    EXPECT_EQ(column("results", "Data points").size(), before + 1);
    EXPECT_LT(highlights(), all);
    click("pause");
    ASSERT_TRUE(eventually([&] { return highlights() > 6; }));
    click("skip");
    EXPECT_EQ(highlights(), all);
    EXPECT_EQ(column("results", "Data points").back(), "1,000");
}

TEST_F(Browsing, BadFilesGetOneMessageAndLeaveTheWindowAsItWas) {
    const std::string whole = contentsOf(demoPath("regression", "published")->c_str());
    const auto open = [&](const std::string& bytes) {
        writeWholeFile(pathOf("some.wglass").toStdString(), bytes);
        session->navigator.open({pathOf("some.wglass").toStdString()});
        settle();
        return text("message");
    };
    EXPECT_THAT(open("<b>hello</b>"), HasSubstr("is not a Warpglass recording"));
    EXPECT_THAT(open(std::string(whole).replace(8, 1, "\x63")), HasSubstr("Update Warpglass"));
    EXPECT_EQ(session->navigator.shown().path, demoPath("regression"));
    EXPECT_THAT(open(whole.substr(0, whole.size() - 3000)), HasSubstr("is incomplete"));
    EXPECT_THAT(column("results", "Variant"), Contains("Shared memory"));
}

TEST_F(Browsing, CpuPointsRunForRealOverTheRecording) {
    type("points", "1k,10k");
    type("x-offset", "0");
    EXPECT_THAT(text("plan"), StartsWith("With no GPU, Run tries 2 points"));
    runToEnd();
    ASSERT_EQ(viewState().resultSet->runs().size(), 2);
    EXPECT_THAT(plainText(viewState().answer), StartsWith("Your run: CPU loop takes "));
    EXPECT_EQ(viewState().selection.at(0).run, 0);
    EXPECT_EQ(session->navigator.experimentRun()->points().size(), 2);
    EXPECT_THAT(column("results", "Status"), Each("ok"));
    EXPECT_EQ(std::get<SweepChart>(chart().body).series.size(), 6);
}

/// Every release must read these. Add to them, and never change them.
TEST_F(Browsing, ReleasedSettingsAreKept) {
    quit();
    QSettings().sync();
    writeWholeFile(QSettings().fileName().toStdString(),
                   "[export]\ndark=true\nsize=@Size(1280 720)\n\n[window]\nexperiment=matmul\n");
    makeFolders(historyFolder());
    writeWholeFile(historyFolder() / "labels.ini", "[matmul-memory.wglass]\nname=Mine\nstarred=true\n");
    start();
    EXPECT_EQ(session->form.request().experiment, "matmul");
    EXPECT_EQ(Exporter::style().size, QSize(1280, 720));
    EXPECT_TRUE(Exporter::style().dark);
    EXPECT_EQ(session->history.index(0).data(), "Mine");
}

TEST_F(Browsing, AParameterThatFewVariantsUseIsNoAxis) {
    session->navigator.open({*demoPath("matmul", "published-512")});
    settle();
    EXPECT_EQ(std::get<RowChart>(chart().body).bars.size(), 6);
}

}  // namespace
}  // namespace warpglass

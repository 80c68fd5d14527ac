// The timeline and "Your own program", with test-feed standing in for a CUDA program.

#include <fcntl.h>
#include <sys/stat.h>

#include <QAction>
#include <QClipboard>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTest>
#include <QTextBrowser>
#include <QTimer>
#include <gmock/gmock.h>

#include "app/analysis/reports/program_report.h"
#include "app/qt_strings.h"
#include "app/views/export/exporter.h"
#include "app/views/tables/table_view.h"
#include "app/views/timeline/histogram_view.h"
#include "app/views/timeline/lane_menu.h"
#include "app/views/timeline/timeline_view.h"
#include "profiling/inject/kernel_pattern.h"
#include "support/posix/files.h"
#include "support/shell.h"
#include "tests/app/views/driver.h"

namespace warpglass {
namespace {

using namespace analysis;
using namespace findings;
using namespace models;
using namespace timeline;
using namespace views;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class Tracing : public testing::WindowDriver {
protected:
    TimelineView& timeline() const { return find<TimelineView>("timeline"); }
    TraceModel& trace() const { return session->results.trace(); }
    TimeSpan view() const { return timeline().layout().chart().view; }

    void clickBlock(const std::string& label) {
        const TimelineLayout& layout = timeline().layout();
        for (std::size_t line = 0; line < layout.lines().size(); ++line) {
            for (const Block& block : layout.blocksIn(line)) {
                if (blockLabel(layout.timeline(), layout.lines()[line], block) != label) continue;
                QTest::mouseClick(timeline().viewport(), Qt::LeftButton, {}, layout.rectOf(line, block.span).center());
                return settle();
            }
        }
        FAIL() << "No block reads " << label;
    }

    void profile(const QString& command) {
        auto& list = find<QListWidget>("list");
        list.setCurrentRow(list.count() - 1);
        type("command", command);
        runToEnd();
    }

    /// Ten steps.
    void profileFeed(const QString& arguments = "5 2") {
        profile(qt(quotedForShell({programFolder() / "test-feed"})) + ' ' + arguments);
    }
};

TEST_F(Tracing, MoreAddsOneOfTheOtherReportsAsATab) {
    find<QAction>("open_nvtx_sum").trigger();
    settle();
    EXPECT_TRUE(table("nvtx_sum").isVisible());
    EXPECT_THAT(column("nvtx_sum", "Range"), ::testing::Contains("upload"));
    clickRow("nvtx_sum", 0);
    ASSERT_NE(trace().highlights(), nullptr);
    EXPECT_GT(trace().highlights()->count(), 0U);

    find<QAction>("open_cuda_gpu_trace").trigger();
    settle();
    EXPECT_TRUE(table("cuda_gpu_trace").isVisible());
    EXPECT_THAT(column("cuda_gpu_trace", "Start"), ::testing::Not(IsEmpty()));
    EXPECT_EQ(trace().tables().size(), 5U);
}

TEST_F(Tracing, AClickedPhaseRecomputesTheTablesOfAPoint) {
    ASSERT_TRUE(timeline().isVisible());
    EXPECT_EQ(timeline().layout().lines().front().label, "Phases");
    openTab("cuda_gpu_kern_sum");
    const std::vector<std::string> all = column("cuda_gpu_kern_sum", "Instances");
    ASSERT_FALSE(all.empty());
    clickBlock("upload");
    EXPECT_THAT(table("cuda_gpu_kern_sum").table().rows, IsEmpty());
    click("range");
    EXPECT_EQ(column("cuda_gpu_kern_sum", "Instances"), all);
}

TEST_F(Tracing, KeysZoomPanAndFrameADraggedRange) {
    const TimeSpan whole = view();
    QTest::keyClicks(&timeline(), "ww");
    const TimeSpan closer = view();
    EXPECT_LT(closer.durationNs(), whole.durationNs());
    QTest::keyClicks(&timeline(), "d");
    EXPECT_GT(view().startNs, closer.startNs);
    QTest::keyClicks(&timeline(), "f");
    EXPECT_EQ(view(), whole);

    const TimeScale scale = timeline().layout().scale();
    QTest::mousePress(timeline().viewport(), Qt::LeftButton, {}, {500, 30});
    QTest::mouseMove(timeline().viewport(), {400, 30});
    QTest::mouseRelease(timeline().viewport(), Qt::LeftButton, {}, {400, 30});
    EXPECT_EQ(trace().range(), (TimeSpan{scale.timeAt(400), scale.timeAt(500)}));
    QTest::keyClicks(&timeline(), "f");
    EXPECT_EQ(view(), framed(*trace().range(), whole));
}

TEST_F(Tracing, TheTimelineExportsLikeAnyChart) {
    saveThrough("exportTimeline", pathOf("timeline.png"));
    const QImage image(pathOf("timeline.png"));
    ASSERT_EQ(image.size(), QSize(1600, 900));
    for (const EventCategory category : {EventCategory::Call, EventCategory::Kernel, EventCategory::CopyIn}) {
        const QRgb wanted = colourOf(category, Theme::light()).rgb();
        int pixels = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) pixels += image.pixel(x, y) == wanted ? 1 : 0;
        }
        EXPECT_GT(pixels, 20) << "of shade " << static_cast<int>(category);
    }
}

TEST_F(Tracing, AProgramFillsTheTablesAndARowLightsItsEvents) {
    profileFeed();
    EXPECT_EQ(trace().timeline()->eventCount(), 2000);
    EXPECT_THAT(text("answer"), HasSubstr("(median of 10)"));
    EXPECT_TRUE(eventually([&] { return find<QPlainTextEdit>("output").toPlainText().contains("batch 5"); }));
    openTab("cuda_gpu_kern_sum");
    clickRow("cuda_gpu_kern_sum", 0);
    EXPECT_EQ(trace().highlights()->count(), 160);
    EXPECT_TRUE(find("histogram").isVisible());

    clickBlock("forward");
    EXPECT_EQ(dynamic_cast<HistogramView&>(find("histogram")).histogram().total, 8);
    type("search", "backward");
    EXPECT_EQ(text("matches"), "10 events highlighted");
    EXPECT_FALSE(find("histogram").isVisible());
}

TEST_F(Tracing, ALongTraceUnfoldsWhereItIsLookedAtAndIsSearchedWhole) {
    trace().setLimits({.wholeEvents = 1000, .pieces = 300, .detailEvents = 3000});
    profileFeed("5 20");
    ASSERT_NE(trace().timeline()->outline(), nullptr);
    std::size_t drawn = 0;
    for (std::size_t line = 0; line < timeline().layout().lines().size(); ++line) {
        for (const Block& block : timeline().layout().blocksIn(line)) drawn += block.events();
    }
    EXPECT_EQ(drawn, 20'000);

    openTab("cuda_gpu_kern_sum");
    clickRow("cuda_gpu_kern_sum", 0);
    EXPECT_EQ(text("matches"), "1,600 events highlighted");
    EXPECT_EQ(dynamic_cast<HistogramView&>(find("histogram")).histogram().total, 1600);
    click("slowest");
    settle();
    EXPECT_THAT(timeline().selectionDetails(), AllOf(StartsWith("void gemm"), HasSubstr("after cudaLaunchKernel")));

    const std::string slowest = timeline().selectionDetails();
    const TimeSpan near = view();
    timeline().stepThroughHighlights(true);
    settle();
    EXPECT_GT(view().startNs, near.startNs);
    timeline().stepThroughHighlights(false);
    settle();
    EXPECT_EQ(timeline().selectionDetails(), slowest);

    trace().selectRange(nextMatch(trace().source().trace, {.text = "forward"}, {}, true).value().span);
    EXPECT_EQ(trace().tables().front().note, "Summing…");
    settle();
    EXPECT_EQ(dynamic_cast<HistogramView&>(find("histogram")).histogram().total, 8);
}

TEST_F(Tracing, TheStartOfAFileIsShownAsSuchAndGoesIfReadingIsCancelled) {
    profileFeed("1 1");
    const std::filesystem::path first = session->navigator.shown().path;
    const std::filesystem::path pipe = stdPath(pathOf("slow.wglass"));
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    const FileHandle writer = FileHandle::open(pipe, O_RDWR);
    // The second file never arrives, and the first is shown meanwhile.
    const std::filesystem::path copy = stdPath(pathOf("rank0.wglass"));
    std::filesystem::copy(first, copy);
    profileFeed("2 1");
    const ShownRun before = session->navigator.shown();
    session->navigator.open({copy, pipe});
    ASSERT_TRUE(eventually([&] { return trace().source().reading && trace().timeline()->eventCount() == 200; }));
    EXPECT_EQ(text("timelineSubtitle"), "Still reading. These are the first 200 events");
    EXPECT_THAT(text("answer"), HasSubstr("Reading…"));
    EXPECT_FALSE(session->navigator.shown().hasStarted());

    session->cache.loader().cancel();
    writer.writeAll(wire::preamble());
    settle();
    EXPECT_EQ(session->navigator.shown().path, before.path);
    EXPECT_EQ(trace().timeline()->eventCount(), 400);
}

TEST_F(Tracing, LanesFoldMoveAndStayPinned) {
    profileFeed();
    const TimelineLayout& layout = timeline().layout();
    const auto lineOf = [&](const std::string& label) -> std::size_t {
        return std::ranges::find_if(layout.lines(),
                                    [&](const TimelineLine& line) { return line.label.ends_with(label); }) -
               layout.lines().begin();
    };
    const auto labelAt = [&](std::size_t line) { return QPoint(30, layout.topOf(line) + layout.lineHeight() / 2); };
    EXPECT_EQ(lineOf("Stream 7 kernels"), 0) << "the GPU comes first";

    const std::size_t unfolded = layout.lines().size();
    QTest::mouseClick(timeline().viewport(), Qt::LeftButton, {}, labelAt(lineOf("NVTX")));
    EXPECT_EQ(layout.lines().size(), unfolded - 1);

    QTest::mousePress(timeline().viewport(), Qt::LeftButton, {}, labelAt(0));
    QTest::mouseRelease(timeline().viewport(), Qt::LeftButton, {}, labelAt(2));
    EXPECT_EQ(lineOf("Stream 7 kernels"), 2);

    QMenu menu;
    fillLaneMenu(menu, timeline(), lineOf("100 API"));
    menu.findChild<QAction*>("pinLane")->trigger();
    timeline().setFixedHeight(80);
    timeline().verticalScrollBar()->setValue(3);
    EXPECT_EQ(lineOf("100 API"), 0);
    EXPECT_THAT(layout.linesInSight(), ::testing::IsSupersetOf({0, 4}));
    EXPECT_THAT(layout.linesInSight(), ::testing::Not(::testing::Contains(1)));
}

TEST_F(Tracing, ARowLeadsToItsSlowestInstanceWhoseDetailsCanBeCopied) {
    profileFeed();
    resizeWindow({1280, 720});
    ASSERT_FALSE(timeline().isVisible());
    openTab("cuda_gpu_kern_sum");
    clickRow("cuda_gpu_kern_sum", 0);
    click("slowest");
    EXPECT_TRUE(timeline().isVisible());
    screenshot("slowest");
    click("copyEvent");
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                HasSubstr('\n' + column("cuda_gpu_kern_sum", "Max").front() + ", from "));
    EXPECT_THAT(find<QLineEdit>("eventDetails").text().toStdString(), HasSubstr("registers per thread"));
}

TEST_F(Tracing, AFindingLeadsToItsStretchOfTheTimeline) {
    profileFeed("2 50");
    ASSERT_FALSE(trace().findings()->found.empty());
    const Finding first = trace().findings()->found.front();
    EXPECT_THAT(text("answer"), HasSubstr(first.title));
    openTab("findings");
    auto& page = find<QTextBrowser>("findingsText");
    EXPECT_THAT(page.toPlainText().toStdString(), HasSubstr(first.fix));
    emit page.anchorClicked(QUrl("#0"));
    EXPECT_EQ(timeline().layout().chart().spotlight, (TimeSpan{first.startNs, first.endNs}));
}

TEST_F(Tracing, AProgramIsKeptOpensAgainAndExports) {
    profileFeed();
    const std::filesystem::path path = session->navigator.shown().path;
    quit();
    session = std::make_unique<Session>(catalogue());
    session->navigator.begin({.files = {path}});
    settle();
    EXPECT_THAT(session->history.indexOf(path).data().toString().toStdString(), HasSubstr("test-feed 5 2"));
    EXPECT_EQ(trace().timeline()->eventCount(), 2000);
    exportAll(programExportPlan(session->navigator.shown().recording), stdPath(pathOf("all")), ".png", {},
              [](int) { return true; });
    EXPECT_EQ(QDir(pathOf("all/charts")).entryList(QDir::Files),
              QStringList({"activity.png", "operators.png", "steps.png", "time_split.png", "timeline.png"}));
    session->navigator.chooseExperiment("regression");
    settle();
    EXPECT_FALSE(trace().ofProgram());
    window = std::make_unique<QMainWindow>();
}

TEST_F(Tracing, ExplainOffersToRunTheProgramAgainForTheSelectedKernelAlone) {
    const std::string script = R"(printf %s "$WARPGLASS_CAPTURE_COUNT$WARPGLASS_CAPTURE_KERNEL" >"$0"; "$1" 2 2)";
    profile(qt(quotedForShell({"sh", "-c", script, pathOf("asked").toStdString(), programFolder() / "test-feed"})));
    EXPECT_FALSE(find<QAction>("explainKernel").isVisible());
    openTab("cuda_gpu_kern_sum");
    clickRow("cuda_gpu_kern_sum", 0);
    const auto kernel = std::get<std::string>(table("cuda_gpu_kern_sum").table().rows[0].back());
    QTimer::singleShot(0, [&] {
        screenshot("explain-offer", &find("explainOffer"));
        for (QAbstractButton* button : find<QMessageBox>("explainOffer").buttons()) {
            if (button->text() == "Run Again") button->click();
        }
    });
    find<QAction>("explainKernel").trigger();
    ASSERT_TRUE(eventually([&] { return !session->program.running(); }));
    const std::string asked = testing::contentsOf(pathOf("asked"));
    ASSERT_THAT(asked, StartsWith("3^"));
    EXPECT_TRUE(inject::KernelPattern(asked.substr(1)).isFoundIn(kernel));
    EXPECT_FALSE(inject::KernelPattern(asked.substr(1)).isFoundIn(kernel + "2"));
    const std::string odd = "void k<(bool)1, [a|b]+{lambda()#1}>(float*, $^?\\.)";
    EXPECT_TRUE(inject::KernelPattern(patternOf(odd)).isFoundIn(odd));
}

TEST_F(Tracing, PauseAndResumeReachTheProgram) {
    auto& list = find<QListWidget>("list");
    list.setCurrentRow(list.count() - 1);
    type("command",
         R"(sh -c 'flag=${WARPGLASS_SOCKET%/*}/paused; while [ -e $flag ]; do sleep 0.01; done; echo resumed;)"
         R"( until [ -e $flag ]; do sleep 0.01; done')");
    click("startPaused");
    find<QAction>("run").trigger();
    auto& pause = find<QAction>("pause");
    EXPECT_TRUE(pause.isVisible());
    EXPECT_EQ(pause.iconText(), "Resume");
    pause.trigger();
    ASSERT_TRUE(eventually([&] { return find<QPlainTextEdit>("output").toPlainText() == "resumed\n"; }));
    EXPECT_EQ(pause.iconText(), "Pause");
    pause.trigger();
    EXPECT_TRUE(eventually([&] { return !session->program.running(); }));
    EXPECT_FALSE(pause.isVisible());
}

TEST_F(Tracing, AFloodOfOutputKeepsItsEnd) {
    profile("seq 200000");
    const auto& output = find<QPlainTextEdit>("output");
    ASSERT_TRUE(eventually([&] { return output.toPlainText().endsWith("\n199999\n200000\n"); }));
    EXPECT_TRUE(output.toPlainText().contains("too fast"));
}

TEST_F(Tracing, AProgramWithoutCudaSaysSoAndItsOutputStaysText) {
    profile(R"(printf '<b>1%%\r<b>2%%\n')");
    EXPECT_TRUE(eventually([&] { return find<QPlainTextEdit>("output").toPlainText() == "<b>2%\n"; }));
    EXPECT_FALSE(timeline().isVisible());
    EXPECT_THAT(text("message"), HasSubstr("CU"));
    type("environment", "oops");
    EXPECT_THAT(text("programProblem"), StartsWith("The environment takes NAME=VALUE"));
    EXPECT_FALSE(find<QAction>("run").isEnabled());
}

}  // namespace
}  // namespace warpglass

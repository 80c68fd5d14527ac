// The editor beside the chart, on the real worker and the real compilers.

#include <QAbstractButton>
#include <QDialog>
#include <QTest>
#include <QTextBrowser>
#include <QTimer>
#include <QTreeWidget>
#include <gmock/gmock.h>

#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "app/views/workbench/code_editor.h"
#include "support/posix/files.h"
#include "tests/app/views/driver.h"

namespace warpglass {
namespace {

using namespace ::testing;
using testing::contentsOf;

class Workbench : public testing::WindowDriver {
protected:
    /// Opens the starter on its CPU variant.
    void openStarter() {
        session->workbench.newExperiment(folder, {});
        session->workbench.open(folder / "loop.cpp");
        settle();
        tickOnly({"loop"});
        type("n", "1000,4096");
        Options options = session->form.request().options;
        options.samples = 3;
        session->form.setOptions(options);
    }

    views::CodeEditor& editor() const { return dynamic_cast<views::CodeEditor&>(find("editor")); }

    void replace(const QString& old, const QString& replacement) {
        ASSERT_TRUE(editor().findFirst(old, false, true, false, true, true, 0, 0)) << old.toStdString();
        editor().replace(replacement);
    }

    /// Returns what the window says of it.
    std::string pressCtrlEnter() {
        window->activateWindow();
        EXPECT_TRUE(QTest::qWaitForWindowActive(window.get()));
        QTest::keyClick(&editor(), Qt::Key_Return, Qt::ControlModifier);
        EXPECT_TRUE(session->runs.running());
        EXPECT_TRUE(eventually([&] { return !session->runs.running(); }));
        settle();
        return feedback();
    }

    std::string feedback() const { return find<QTextBrowser>("feedback").toPlainText().toStdString(); }

    /// Returns the line, from 1, of the first message in the editor, or 0.
    int markedLine() const { return editor().markerFindNext(0, ~0U) + 1; }

    std::vector<std::string> attempts(int section) const {
        std::vector<std::string> cells;
        const auto& list = find<QTreeWidget>("attempts");
        for (int row = list.topLevelItemCount(); row-- > 0;)
            cells.push_back(list.topLevelItem(row)->text(section).toStdString());
        return cells;
    }

    const std::filesystem::path folder = stdPath(pathOf("my 'sums'"));
};

TEST_F(Workbench, AnEditIsCompiledCheckedAndTimedAndEachAttemptIsKept) {
    resizeWindow({1280, 720});
    openStarter();
    const std::string original = editor().bytes();
    EXPECT_THAT(pressCtrlEnter(), StartsWith("Right at both points. It takes "));
    EXPECT_THAT(column("results", "Status"), ElementsAre("ok", "ok"));
    screenshot("workbench-right");
    EXPECT_EQ(window->size(), QSize(1280, 720));

    replace("+ y[i];", "+ y[i]");
    EXPECT_THAT(pressCtrlEnter(), HasSubstr("It does not compile.\nloop.cpp:4: error"));
    EXPECT_EQ(markedLine(), 4);
    EXPECT_THAT(editor().annotation(3).toStdString(), HasSubstr("expected"));
    screenshot("workbench-error");

    replace("+ y[i]", "+ y[i / 100 * 100];");
    EXPECT_THAT(pressCtrlEnter(), AllOf(StartsWith("Wrong at n = 1000"), HasSubstr("result[1]")));
    EXPECT_EQ(markedLine(), 0);
    EXPECT_EQ(viewState().view, analysis::View::Errors);
    EXPECT_THAT(column("results", "Throughput"), Each("–"));
    EXPECT_THAT(table("results").table().note, IsEmpty());
    screenshot("workbench-wrong");

    EXPECT_THAT(attempts(2), ElementsAre(EndsWith("s"), "Does not compile", "Wrong"));
    EXPECT_THAT(attempts(4), ElementsAre("", "+1 −1", "+1 −1"));
    find<QTreeWidget>("attempts").setCurrentItem(find<QTreeWidget>("attempts").topLevelItem(2));
    find<QTreeWidget>("attempts").topLevelItem(0)->setSelected(true);
    find<QAbstractButton>("showChanges").click();
    auto& compared = find<QDialog>("attemptsCompared");
    for (const char* const side : {"code", "otherCode"})
        EXPECT_EQ(dynamic_cast<views::CodeEditor&>(*compared.findChild<QWidget*>(side)).markerFindNext(0, ~0U), 3)
            << "the line that differs";
    screenshot("attempts-compared", &compared);
    compared.close();
    find<QAbstractButton>("restoreAttempt").click();
    EXPECT_EQ(editor().bytes(), original);
    EXPECT_EQ(contentsOf(qtPath(folder / "loop.cpp")), original);
    EXPECT_THAT(pressCtrlEnter(), StartsWith("Right"));
    EXPECT_EQ(viewState().view, analysis::View::Time);
    EXPECT_EQ(attempts(3).back(), "") << "the same text differs by noise alone";
    replace("+ y[i]", "+ (y[i])");
    EXPECT_THAT(pressCtrlEnter(), StartsWith("Right"));
    EXPECT_THAT(attempts(3).back(), EndsWith(" %"));
    editor().undo();
    pressCtrlEnter();
    EXPECT_EQ(session->history.rowCount(), 6) << "no attempt replaces the run of another";

    quit();
    start();
    EXPECT_EQ(editor().bytes(), original);
    EXPECT_THAT(attempts(2), SizeIs(6));
}

TEST_F(Workbench, ASecondVariantRunsAloneAndJoinsTheChart) {
    openStarter();
    pressCtrlEnter();
    const std::string measuredAt = session->navigator.experimentRun()->points().front()->measuredAt;
    session->workbench.duplicate();
    pressCtrlEnter();
    const views::VariantColours colours = views::variantColours(session->form.experiment().descriptor);
    EXPECT_LT(colours.at("loop"), colours.at("loop-2")) << "the copy follows its original";
    const Recording& run = *session->navigator.experimentRun();
    EXPECT_THAT(run.header().request.variants, ElementsAre("loop-2"));
    EXPECT_EQ(run.points().front()->measuredAt, measuredAt);
    EXPECT_THAT(std::get<analysis::SweepChart>(viewState().chart.body).series, SizeIs(2));
    EXPECT_THAT(readRecording(session->navigator.shown().path).recording.points(), SizeIs(4));
}

TEST_F(Workbench, TypedCodeIsIndentedByItsBraces) {
    openStarter();
    const QString wanted = R"(void f(int a) {
    for (int i = 0; i < a; ++i) {  // each
        if (i > 1) g(i);
        // a brace in a comment: {
        h("{");
    }
    if (a) return;
}
)";
    for (const char* const lineEnd : {"\n", "\r\n"}) {
        editor().setBytes(lineEnd, false);
        for (const QString& line : wanted.chopped(1).split('\n')) {
            QTest::keyClicks(&editor(), line.trimmed());
            QTest::keyClick(&editor(), Qt::Key_Return);
        }
        EXPECT_EQ(editor().bytes(), QString(wanted + '\n').replace('\n', lineEnd).toStdString());
    }
}

// Its screenshots are the frames of the README's animation.
TEST_F(Workbench, AFasterLoopIsTypedInCaughtWrongAndFixed) {
    const std::string head =
        "extern \"C\" void run(const float* a,\n                    float* sums, int n) {\n"
        "    for (int x = 0; x < n; ++x)\n        sums[x] = 0;\n\n";
    const std::string loops =
        "    for (int x = 0; x < n; ++x)\n        for (int y = 0; y < n; ++y)\n"
        "            sums[x] += a[y * n + x];\n}\n";
    const std::filesystem::path sums = stdPath(pathOf("column-sums"));
    std::filesystem::create_directory(sums);
    writeWholeFile(sums / "experiment.toml", R"(title = "Column sums"
question = "Does the order of two loops matter?"
tolerance = 1e-4
arguments = [
  { name = "a", type = "float", count = "n * n" },
  { name = "sums", type = "float", count = "n", role = "out" },
  { name = "n", type = "int" },
]
[parameters]
n = "128..2048:x2"
)");
    for (const char* const name : {"reference.cpp", "by-column.cpp", "by-row.cpp"})
        writeWholeFile(sums / name, head + loops);
    resizeWindow({1280, 720});
    session->navigator.open({sums});
    session->workbench.open(sums / "by-column.cpp");
    settle();
    tickOnly({"by-column"});
    EXPECT_THAT(pressCtrlEnter(), StartsWith("Right"));
    session->workbench.open(sums / "by-row.cpp");
    settle();

    int frame = 10;
    const auto show = [&](int frames) {
        while (frames-- > 0) screenshot(QString("loop-%1").arg(frame++));
    };
    const auto retype = [&](int line, const QString& text) {
        const QString old = editor().text(line - 1);
        editor().setSelection(line - 1, static_cast<int>(old.indexOf(old.trimmed())), line - 1,
                              static_cast<int>(old.size()) - 1);
        show(1);
        editor().replaceSelectedText(text);
        show(1);
    };
    show(3);
    retype(6, "for (int y = 0; y < n; ++y)");
    retype(7, "for (int x = 1; x < n; ++x)");
    EXPECT_THAT(pressCtrlEnter(), AllOf(StartsWith("Wrong"), HasSubstr("sums[0]")));
    show(5);
    retype(7, "for (int x = 0; x < n; ++x)");
    EXPECT_THAT(pressCtrlEnter(), StartsWith("Right"));
    EXPECT_THAT(std::get<analysis::SweepChart>(viewState().chart.body).series, SizeIs(2));
    show(7);
}

TEST_F(Workbench, NoTypingAndNoOutsideEditIsLost) {
    openStarter();
    const std::filesystem::path file = folder / "loop.cpp";
    const std::string original = editor().bytes();
    QTest::keyClicks(&editor(), "/* typed */");
    EXPECT_TRUE(eventually([&] { return contentsOf(qtPath(file)) == "/* typed */" + original; }));

    writeWholeFile(file, "// caf\xE9\r\n");
    EXPECT_TRUE(eventually([&] { return editor().bytes() == "// caf\xE9\r\n"; }));
    QTest::keyClicks(&editor(), " ");
    writeWholeFile(file, "// at the same time\n");
    EXPECT_TRUE(eventually([&] { return contentsOf(qtPath(file)) == " // caf\xE9\r\n"; }));
    for (const std::string& text : {original, "/* typed */" + original, std::string("// at the same time\n")})
        EXPECT_TRUE(session->workbench.file().attempts().hasText(text)) << text;

    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    QTest::keyClicks(&editor(), "kept");
    quit();
    start();
    EXPECT_TRUE(session->workbench.file().attempts().hasText(" kept// caf\xE9\r\n"));
}

TEST_F(Workbench, AFileSavedElsewhereRunsOnlyIfThatWasAskedFor) {
    openStarter();
    const std::string original = editor().bytes();
    writeWholeFile(folder / "loop.cpp", original + "// one\n");
    ASSERT_TRUE(eventually([&] { return editor().bytes() != original; }));
    EXPECT_FALSE(session->runs.running() || std::filesystem::exists(cacheFolder()));
    find<QAction>("runWhenSaved").setChecked(true);
    writeWholeFile(folder / "loop.cpp", original + "// two\n");
    EXPECT_TRUE(eventually([&] { return feedback().starts_with("Right"); }));
}

TEST_F(Workbench, AFaultyFolderOpensAtItsLineAndAppearsOnceItIsFixed) {
    openStarter();
    session->workbench.forget();
    settle();
    const std::string spec = contentsOf(qtPath(folder / "experiment.toml"));
    writeWholeFile(folder / "experiment.toml", "\noops = 1\n" + spec);
    session->navigator.open({folder});
    settle();
    EXPECT_THAT(feedback(), HasSubstr("oops"));
    EXPECT_EQ(markedLine(), 2);
    replace("oops = 1", "");
    ASSERT_TRUE(eventually([&] { return markedLine() == 0; }));
    EXPECT_NE(session->catalogue.find("my-sums"), nullptr);
}

TEST_F(Workbench, ARecordingsCodeRunsOnlyAfterItIsShownAndAgreedTo) {
    openStarter();
    pressCtrlEnter();
    const std::filesystem::path received = stdPath(pathOf("received.wglass"));
    std::filesystem::copy(session->navigator.shown().path, received);
    session->workbench.forget();
    std::filesystem::remove_all(cacheFolder());
    session->navigator.open({received});
    settle();
    const auto runAnswering = [&](QDialog::DialogCode answer) {
        QTimer::singleShot(0, window.get(), [&] {
            auto& dialog = find<QDialog>("consent");
            screenshot("consent", &dialog);
            dialog.done(answer);
        });
        click("run");
    };
    runAnswering(QDialog::Rejected);
    EXPECT_FALSE(session->runs.running() || std::filesystem::exists(cacheFolder()));
    runAnswering(QDialog::Accepted);
    awaitEnd();
    EXPECT_NE(session->navigator.shown().path, received);
    EXPECT_THAT(column("results", "Status"), ElementsAre("ok", "ok"));
}

class TiledCopy : public Workbench {
protected:
    void copyTiled() {
        session->navigator.chooseExperiment("matmul");
        settle();
        session->form.setVariant("tiled", true);
        settle();
        const auto& points = viewState().resultSet->points();
        const auto tiled = std::ranges::find_if(points, [&](analysis::PointId id) {
            const Point& point = (*viewState().resultSet)[id].point;
            return point.variant == "tiled" && numberOf(point.settings.at("n")) == 4096;
        });
        ASSERT_NE(tiled, points.end());
        session->results.select({*tiled});
        settle();
        openTab("source");
        click("editVariant");
        ASSERT_THAT(editor().bytes(), AllOf(HasSubstr("__shared__"), Not(HasSubstr("warpglass"))));
        ASSERT_TRUE(find<QAbstractButton>("my-tiled").isChecked());
    }
};

TEST_F(TiledCopy, CompilesWithNoGpuAndSaysWhatNeedsOne) {
    if (session->targets.hasGpu()) GTEST_SKIP() << "needs a machine with no GPU";
    copyTiled();
    const std::string said = pressCtrlEnter();
    if (said.find("There is no nvcc") != std::string::npos) GTEST_SKIP() << "needs nvcc";
    EXPECT_THAT(said,
                AllOf(StartsWith("It compiles. Checking its result and timing it need a GPU"), HasSubstr("registers")));
    EXPECT_TRUE(recordingsIn(historyFolder()).empty());
    openTab("results");
    screenshot("workbench-no-gpu");

    click("showPtx");
    auto& assembly = dynamic_cast<views::CodeEditor&>(find("assembly"));
    ASSERT_TRUE(eventually([&] { return assembly.text().contains("bar.sync"); }));
    ASSERT_TRUE(editor().findFirst("__syncthreads", false, true, false, true, true, 0, 0));
    EXPECT_TRUE(eventually([&] { return assembly.text(assembly.markerFindNext(0, ~0U)).contains("bar.sync"); }));
    const QImage highlighted = assembly.viewport()->grab().toImage();
    screenshot("workbench-ptx");
    assembly.highlight({});
    EXPECT_NE(assembly.viewport()->grab().toImage(), highlighted);
    assembly.setFocus();
    ASSERT_TRUE(assembly.findFirst("st.global", false, true, false, true, true, 0, 0));
    EXPECT_TRUE(eventually([&] { return editor().text(markedLine() - 1).contains("c["); }));
    EXPECT_THAT(feedback(), StartsWith("It compiles"));
}

TEST_F(TiledCopy, BrokenInThreeWaysShowsWhereAndThenJoinsTheChartOnGpu) {
    if (!session->targets.hasGpu()) GTEST_SKIP() << "needs an NVIDIA GPU";
    copyTiled();
    const auto tryWith = [&](const QString& old, const QString& replacement, const QString& picture) {
        replace(old, replacement);
        const std::string said = pressCtrlEnter();
        screenshot(picture);
        const int line = markedLine();
        editor().undo();
        return std::pair(said, line);
    };
    EXPECT_THAT(tryWith("__syncthreads();", "__syncthread();", "tiled-typo"),
                Pair(HasSubstr("__syncthread\" is undefined"), Gt(0)));
    EXPECT_THAT(tryWith("(n + BLOCK - 1) / BLOCK", "max(1, n / BLOCK)", "tiled-edge"),
                Pair(AllOf(HasSubstr("but not at n = 37"), HasSubstr("Sanitize Each Run")), 0));
    EXPECT_EQ(viewState().view, analysis::View::Errors);
    find<QAction>("sanitizeRuns").trigger();
    EXPECT_THAT(tryWith("__syncthreads();", "", "tiled-race"), Pair(HasSubstr("racecheck"), Gt(0)));
    find<QAction>("sanitizeRuns").trigger();
    EXPECT_THAT(pressCtrlEnter(), StartsWith("Right at all"));
    EXPECT_THAT(std::get<analysis::SweepChart>(viewState().chart.body).series,
                AllOf(SizeIs(Gt(1)), Contains(Field(&analysis::SweepChart::Series::label, StartsWith("my-tiled")))));
    screenshot("workbench");

    click("showLines");
    pressCtrlEnter();
    EXPECT_TRUE(eventually([&] { return find("editor").findChild<QWidget*>("margin")->isVisible(); }));
    screenshot("workbench-lines");
    click("showSass");
    EXPECT_TRUE(eventually([&] { return dynamic_cast<views::CodeEditor&>(find("assembly")).text().contains("FFMA"); }));
    screenshot("workbench-sass");
}

}  // namespace

}  // namespace warpglass

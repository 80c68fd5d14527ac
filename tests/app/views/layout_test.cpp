#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <gmock/gmock.h>

#include "app/models/common/settings.h"
#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "profiling/reports/activity_reports.h"
#include "support/find_by_name.h"
#include "tests/app/views/clear_text.h"
#include "tests/app/views/driver.h"

namespace warpglass::testing {
namespace {

class Layout : public WindowDriver {
protected:
    void trigger(const QString& action) {
        find<QAction>(action).trigger();
        resizeWindow(window->size());
    }

    QRect placeOf(const QString& name) const { return {find(name).mapTo(window.get(), QPoint()), find(name).size()}; }
    int rowsInSight() const { return table("results").viewport()->height() / table("results").rowHeight(0); }
};

class EveryView : public Layout, public ::testing::WithParamInterface<std::tuple<int, bool>> {
protected:
    void look(const QString& name) {
        SCOPED_TRACE(name.toStdString());
        resizeWindow(size);
        ASSERT_EQ(window->size(), size);
        expectClearText(*window);
        screenshot(QString("%1-%2-%3").arg(size.height()).arg(dark ? "dark" : "light", name));
    }

    const QSize size{std::get<0>(GetParam()) * 16 / 9, std::get<0>(GetParam())};
    const bool dark = std::get<1>(GetParam());
};

TEST_P(EveryView, OfEveryShippedRecordingHasClearText) {
    if (dark) trigger("darkTheme");
    for (const std::filesystem::path& path : recordingsIn(demoFolder())) {
        session->navigator.open({path});
        const QString stem = qtPath(path.stem()) + '-';
        look(stem + "opening");

        QStringList tabs;
        for (const QAction* action : find("tabs").findChildren<QAction*>()) {
            const QString name = action->objectName().section("open_", 1);
            if (!name.isEmpty() && findNamed(reports::onDemandReports(), name.toStdString()) == nullptr) tabs << name;
        }
        // The charts and the tabs do not depend on each other, so they are walked together.
        const auto charts = viewState().views;
        ASSERT_GE(tabs.size(), charts.size());
        for (int i = 0; i < tabs.size(); ++i) {
            const bool onTimeline = i >= std::ssize(charts);
            onTimeline ? trigger("focusTimeline") : clickTab("Charts", qt(charts[i].second));
            openTab(tabs[i]);
            look(stem + tabs[i]);
        }
        trigger("focusChart");
        openTab("results");
    }
}

INSTANTIATE_TEST_SUITE_P(Screens, EveryView, ::testing::Combine(::testing::Values(720, 1080), ::testing::Bool()));

TEST_F(Layout, AProjectorShowsEightRowsAndATallChart) {
    resizeWindow({1280, 720});
    for (const Experiment& experiment : catalogue().all()) {
        session->navigator.chooseExperiment(experiment.descriptor.name);
        resizeWindow({1280, 720});
        EXPECT_GE(rowsInSight(), 8) << experiment.descriptor.name;
        EXPECT_GE(find("chart").height(), 230) << experiment.descriptor.name;
    }
}

TEST_F(Layout, NothingMovesUnderThePointer) {
    for (const QSize size : {QSize(1280, 720), QSize(1920, 1080)}) {
        resizeWindow(size);
        const auto places = [&] {
            resizeWindow(size);
            QList<QRect> all;
            for (const char* name : {"tab_explain", "tab_cuda_gpu_kern_sum", "tablesPane"}) all << placeOf(name);
            return all << QRect(find<QToolButton>("run").pos(), QSize());
        };
        const QList<QRect> before = places();
        for (const char* tab : {"explain", "source", "samples", "results"}) {
            openTab(tab);
            EXPECT_EQ(places(), before) << tab;
        }
        clickRow("results", 0);  // a CPU's point
        session->notifier.postError("Something went wrong.");
        EXPECT_EQ(places(), before);
        trigger("replay");
        EXPECT_EQ(places().back(), before.back());
        trigger("skip");
        trigger("focusTimeline");
        EXPECT_EQ(places(), before);
    }
}

TEST_F(Layout, APaneFillsTheWindowAndGoesBack) {
    resizeWindow({1280, 720});
    const QRect before = placeOf("tablesPane");
    click("enlarge_tables");
    resizeWindow({1280, 720});
    EXPECT_FALSE(find("chart").isVisible() || find("sidebar").isVisible());
    EXPECT_GT(rowsInSight(), 20);
    trigger("enlargePane");
    EXPECT_EQ(placeOf("tablesPane"), before);
}

TEST_F(Layout, IsRememberedUntilItIsReset) {
    resizeWindow({1440, 900});
    const QRect usual = placeOf("tablesPane");
    quit();
    start();
    resizeWindow({1440, 900});
    EXPECT_NEAR(placeOf("tablesPane").top(), usual.top(), 2);

    trigger("show_form");
    trigger("detach_timeline");
    quit();
    start();
    EXPECT_FALSE(find("sidebar").isVisible());
    EXPECT_TRUE(find("timeline").isVisible());
    EXPECT_NE(find("timeline").window(), window.get());
    find("timeline").window()->close();
    EXPECT_EQ(find("timeline").window(), window.get());

    trigger("resetLayout");
    EXPECT_TRUE(find("sidebar").isVisible());
    EXPECT_NEAR(placeOf("tablesPane").top(), usual.top(), 2);
}

TEST_F(Layout, TextGrowsEverywhereAndStaysClear) {
    resizeWindow({1920, 1080});
    const int rowHeight = table("results").rowHeight(0);
    for (int step = 0; step < 3; ++step) trigger("largerText");
    screenshot("large-text");
    EXPECT_EQ(models::settings::textPixels.get(), 20);
    EXPECT_EQ(find("answer").font().pixelSize(), 20);
    EXPECT_GT(table("results").rowHeight(0), 1.5 * rowHeight);
    expectClearText(*window);
    trigger("usualText");
    EXPECT_EQ(table("results").rowHeight(0), rowHeight);
}

TEST_F(Layout, ALongSweepIsNeverCutWithinANumber) {
    EXPECT_THAT(find<QComboBox>("points").findChild<QLabel*>()->text().toStdString(),
                ::testing::MatchesRegex("1k,([0-9]+k,)*…,30M"));
}

}  // namespace

}  // namespace warpglass::testing

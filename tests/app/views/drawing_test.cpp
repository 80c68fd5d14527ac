#include <algorithm>
#include <random>

#include <QImage>
#include <gmock/gmock.h>

#include "app/recording/storage_paths.h"
#include "app/views/charts/geometry.h"
#include "app/views/charts/picture.h"
#include "app/views/common/code_view.h"
#include "support/user_error.h"
#include "tests/app/views/clear_text.h"
#include "tests/app/views/driver.h"
#include "tests/catalogue.h"

namespace warpglass {
namespace {

using namespace analysis;
using namespace views;
using ::testing::ElementsAre;

TEST(ChartGeometry, ScalesAreRound) {
    EXPECT_THAT(linearScale(0, 87, 5).ticks, ElementsAre(0, 20, 40, 60, 80, 100));
    EXPECT_THAT(linearScale(-3, 3, 3).ticks, ElementsAre(-4, -2, 0, 2, 4));
    EXPECT_THAT(logScale(12, 4000, 8).ticks, ElementsAre(10, 100, 1000, 10'000));
    EXPECT_THAT(logScale(1, 1e6, 4).ticks, ElementsAre(1, 100, 1e4, 1e6));
    EXPECT_LT(linearScale(5, 5, 4).low, linearScale(5, 5, 4).high);
}

TEST(ChartGeometry, LabelsMoveOnlyWhenTheyCollide) {
    EXPECT_THAT(spreadLabels({90, 50, 52}, 10, 0, 100), ElementsAre(90, 46, 56));
    EXPECT_THAT(spreadLabels({100, 100}, 10, 0, 100), ElementsAre(90, 100));
    EXPECT_THAT(thinLabels({0, 10, 20, 30, 40}, 15), ElementsAre(0, 2, 4));
}

TEST(ChartGeometry, LabelsNeverOverlapOrLeaveTheChart) {
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        std::vector<double> wanted(1 + random() % 14);
        std::ranges::generate(wanted, [&] { return static_cast<double>(random() % 260) - 20; });
        std::vector<double> placed = spreadLabels(wanted, 16, 0, 220);
        std::ranges::sort(placed);
        ASSERT_GE(placed.front(), 0);
        ASSERT_LE(placed.back(), 220 + 1e-9);
        for (std::size_t i = 1; i < placed.size(); ++i) ASSERT_GE(placed[i] - placed[i - 1], 16 - 1e-9);
    }
}

TEST(PictureSize, IsReadOrRefused) {
    EXPECT_EQ(parsePictureSize("1920 × 1080"), QSize(1920, 1080));
    for (const char* bad : {"", "big", "1600", "10x10", "99999x900", "-1600x900"})
        EXPECT_THROW(parsePictureSize(bad), UserError) << bad;
}

int pixelsOf(const QImage& image, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    }
    return count;
}

/// Each series or bar has a place within the picture, and pixels of its colour.
void expectEverySeriesDrawn(const Chart& chart, const ChartLayout& layout, QSize size) {
    const QImage image = chartImage(chart, {size});
    const auto expectDrawn = [&](const std::string& label, const Mark& mark, SeriesColour seriesColour) {
        const auto target =
            std::ranges::find(layout.targets, mark.tooltip, [](const auto& one) { return one.mark.tooltip; });
        ASSERT_NE(target, layout.targets.end()) << label;
        EXPECT_TRUE(QRectF({}, size).contains(target->area.center())) << label;
        EXPECT_GT(pixelsOf(image, Theme::light().colour(seriesColour)), 0) << label;
    };
    if (const auto* sweep = std::get_if<SweepChart>(&chart.body)) {
        EXPECT_FALSE(sweep->series.empty());
        for (const auto& series : sweep->series) expectDrawn(series.label, series.marks.at(0), series.seriesColour);
    } else if (const auto* rows = std::get_if<RowChart>(&chart.body)) {
        EXPECT_FALSE(rows->bars.empty());
        for (const auto& bar : rows->bars)
            expectDrawn(bar.label, bar.mark, bar.segments.empty() ? bar.seriesColour : bar.segments[0].seriesColour);
    } else if (const auto* roofline = std::get_if<RooflineChart>(&chart.body)) {
        EXPECT_FALSE(roofline->series.empty());
        for (const auto& series : roofline->series) expectDrawn(series.label, series.mark, series.seriesColour);
    } else {
        EXPECT_GT(layout.labels.size(), 3) << "more than the title, the subtitle and the caption";
    }
}

using Pictures = testing::NeedsQt;

TEST_F(Pictures, CodeIsHighlightedAcrossLines) {
    CodeView code;
    code.setText("/* é\nint */ int\n__syncthreads(); x");
    const auto lines = code.lineFormats();
    const auto colourAt = [&](int line, int column) {
        const auto range = std::ranges::find(lines.at(line), column, &QTextLayout::FormatRange::start);
        return range == lines.at(line).end() ? QColor() : range->format.foreground().color();
    };
    EXPECT_EQ(colourAt(1, 0), Theme::light().good);
    EXPECT_EQ(colourAt(1, 7), Theme::light().accent);
    EXPECT_EQ(colourAt(2, 0), Theme::light().textColour(4));
    EXPECT_EQ(colourAt(2, 17), QColor());
}

TEST_F(Pictures, EveryViewOfEveryShippedRecordingHasItsSeriesAndClearLabels) {
    for (const Experiment& experiment : catalogue().all())
        EXPECT_TRUE(demoPath(experiment.descriptor.name)) << experiment.descriptor.name;
    for (const std::filesystem::path& path : recordingsIn(demoFolder())) {
        const OpenedRecording opened = readRecording(path);
        EXPECT_EQ(opened.warning, "");
        const ResultSet resultSet({{std::make_shared<Recording>(opened.recording)}});
        auto views = mainViews(resultSet);
        views.emplace_back(View::Breakdown, "Breakdown");
        for (const auto& [view, title] : views) {
            const Chart chart = makeChart(resultSet, fitSlice(resultSet), view);
            EXPECT_FALSE(std::holds_alternative<Chart::Empty>(chart.body)) << path << title;
            EXPECT_THAT(chart.hardware, ::testing::ContainsRegex("H[12]00"));
            SCOPED_TRACE(path.filename().string() + ", " + title);
            const QSize size(840, 472);
            const ChartLayout layout = layOutChart(chart, size);
            testing::expectClearLabels(layout, size);
            expectEverySeriesDrawn(chart, layout, size);
        }
    }
}

TEST_F(Pictures, TheNamesOfGuidesAreClearOfALineAlongTheTop) {
    const auto drawn = [](const std::string& name) {
        const SweepChart sweep{
            .ticks = {{1, "1"}, {2, "2"}, {3, "3"}, {9, "9"}},
            .series = {{.seriesColour = {.index = 1}, .marks = {{1, 100}, {2, 97}, {3, 100}, {9, 94}}}},
            .guides = {{2, name}, {3, name}, {9, name}}};
        return magnifiedChart({.body = sweep}, {400, 200}, 1).image;
    };
    // Two pictures that differ in the names alone tell which rows of pixels hold those.
    const QImage one = drawn("GPU ahead by left");
    const QImage other = drawn("GPU ahead by felt");
    int rowsOfNames = 0;
    for (int y = 0; y < one.height(); ++y) {
        const QRect row(0, y, one.width(), 1);
        if (one.copy(row) == other.copy(row)) continue;
        ++rowsOfNames;
        EXPECT_EQ(pixelsOf(one.copy(row), Theme::light().colour(SeriesColour{.index = 1})), 0) << y;
    }
    EXPECT_GT(rowsOfNames, 5);
}

TEST_F(Pictures, AreWhiteInTheDarkThemeUnlessAskedAndUseTheVariantsColour) {
    const Chart chart{.title = "Bars",
                      .body = RowChart{.bars = {{.label = "One", .seriesColour = {.index = 3}, .mark = {.value = 5}}}}};
    const QImage light = chartImage(chart, {});
    EXPECT_EQ(light.size(), QSize(1600, 900));
    EXPECT_EQ(light.pixelColor(1599, 899), Qt::white);
    EXPECT_GT(pixelsOf(light, Theme::light().colour(SeriesColour{.index = 3})), 20'000);
    EXPECT_EQ(chartImage(chart, {.dark = true}).pixelColor(0, 0), Theme::dark().card);
}

}  // namespace
}  // namespace warpglass

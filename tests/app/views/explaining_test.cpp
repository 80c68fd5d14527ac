// The Explain tab and the roofline, on recordings that an H100 made.

#include <algorithm>

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <gmock/gmock.h>

#include "app/views/charts/picture.h"
#include "tests/app/views/driver.h"

namespace warpglass {
namespace {

using namespace analysis;
using namespace views;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Explaining : public testing::WindowDriver {
protected:
    void open(const std::string& fixture) {
        session->navigator.open({WARPGLASS_FIXTURES "/" + fixture});
        settle();
        openTab("explain");
        clickTab("Charts", "Roofline");
    }

    void select(const std::string& variant) {
        for (const PointId id : pointsAt(*viewState().resultSet, viewState().slice.focus)) {
            if ((*viewState().resultSet)[id].point.variant == variant) session->results.select({id});
        }
        settle();
    }

    std::vector<std::string> figures() const {
        std::vector<std::string> names;
        for (const QWidget* part : find("explain").findChildren<QWidget*>())
            names.push_back(part->accessibleName().toStdString());
        return names;
    }
};

TEST_F(Explaining, EachTransposeIsToldItsOwnFault) {
    open("format-1-counters.wglass");
    EXPECT_EQ(text("verdict"), "Nearly as fast as this GPU's memory allows");
    select("tiled");
    EXPECT_EQ(text("verdict"), "Held back by bank conflicts");
    select("naive");
    EXPECT_EQ(text("verdict"), "Held back by uncoalesced stores");
    EXPECT_THAT(figures(), Contains("Sectors/request: 4 · 31.9, load · store"));
    EXPECT_EQ(std::get<RowChart>(viewState().chart.body).bars.size(), 5);
    screenshot("explain");

    openTab("counters");
    EXPECT_THAT(column("counters", "Kernel"), ElementsAre("transposeNaive"));
}

TEST_F(Explaining, AnOlderRecordingSaysWhatItLacks) {
    open("format-1.wglass");
    EXPECT_THAT(std::get<Chart::Empty>(viewState().chart.body).reason,
                HasSubstr("without measuring its GPU's ceilings"));
    EXPECT_THAT(text("countersNote"), HasSubstr("--counters"));
    EXPECT_THAT(figures(), Contains("Occupancy: –, not recorded"));
    click("copyNcuCommand");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), StartsWith("ncu --"));
}

TEST_F(Explaining, TheFormAsksForCounters) {
    click("measuring");
    find<QCheckBox>("withCounters").click();
    EXPECT_TRUE(session->form.request().options.counters);
}

TEST_F(Explaining, ARooflineIsDrawnInItsVariantsColours) {
    const RooflineChart body{{{"Memory", "FP32", 1e12, 1e13}}, {{"Plain", {.index = 1}, {.x = 2, .value = 1e11}}}};
    const QImage image = chartImage({.body = body}, {}).convertToFormat(QImage::Format_RGB32);
    const auto* const pixels = reinterpret_cast<const QRgb*>(image.constBits());
    EXPECT_GT(
        std::count(pixels, pixels + image.sizeInBytes() / 4, Theme::light().colour(SeriesColour{.index = 1}).rgb()),
        100);
}

}  // namespace
}  // namespace warpglass

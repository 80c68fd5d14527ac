#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include <QRectF>

#include "app/analysis/charts/chart_data.h"
#include "profiling/timeline/labels.h"

namespace warpglass::views {

/// Where the parts of a timeline lie: the ruler and the gauges above, the labels to the left, and the lanes in the
/// rest.
class TimelineLayout {
public:
    static constexpr int rulerHeight = 18;

    struct Hit {
        std::size_t line = 0;
        timeline::Block block;
    };

    struct GaugeLine {
        timeline::GaugeId id;
        std::string label;
    };

    void setChart(analysis::TimelineChart chart);

    /// Divides the height among the lines, within these limits. Lines that do not fit are reached by scrolling.
    void setArea(QRect area, int leastLineHeight, int maxLineHeight);
    /// Sets how many lines are scrolled away. Pinned ones never are.
    void setScroll(int lines) { scroll_ = lines; }

    const analysis::TimelineChart& chart() const { return chart_; }
    const timeline::Timeline& timeline() const { return *chart_.timeline; }
    const std::vector<timeline::TimelineLine>& lines() const { return lines_; }

    /// Returns the gauges of the first process in sight that has any, as many as have room.
    std::span<const GaugeLine> gauges() const;
    QRect gaugeRect(std::size_t index) const;
    const GaugeLine* gaugeAt(double y) const;

    const std::vector<Pause>& pausesOf(std::size_t line) const;

    QRect area() const { return area_; }
    QRect lanes() const;
    timeline::TimeScale scale() const;
    int lineHeight() const { return lineHeight_; }
    int topOf(std::size_t line) const;
    std::size_t pinnedCount() const { return pinnedCount_; }

    std::vector<std::size_t> linesInSight() const;
    std::optional<std::size_t> lineAt(double y) const;

    /// Returns a row's line index, or none if the row is not shown.
    std::optional<std::size_t> lineOf(timeline::Place place) const;

    std::vector<timeline::Block> blocksIn(std::size_t line, std::vector<timeline::BlockSlice>* slices = nullptr) const;

    /// Returns a time's x coordinate, clamped near the lanes so that a painter's coordinates cannot overflow.
    double xOf(std::int64_t ns) const;

    /// Returns a span's rectangle on a line, at least one pixel wide.
    QRect rectOf(std::size_t line, timeline::TimeSpan span) const;

    std::optional<Hit> hitAt(QPointF point) const;

private:
    analysis::TimelineChart chart_{std::make_shared<timeline::Timeline>()};
    std::vector<timeline::TimelineLine> lines_;
    std::map<std::uint32_t, std::vector<GaugeLine>> gaugesByProcess_;
    std::map<std::uint32_t, std::vector<Pause>> pausesByProcess_;
    int gaugeRows_ = 0;
    int gaugeHeight_ = 0;
    int labelWidth_ = 0;
    QRect area_;
    int lineHeight_ = 1;
    std::size_t pinnedCount_ = 0;
    std::size_t scroll_ = 0;
};

}  // namespace warpglass::views

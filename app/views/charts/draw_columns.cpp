#include <algorithm>
#include <cmath>

#include "app/qt_strings.h"
#include "app/views/charts/canvas.h"
#include "support/find_by_name.h"

namespace warpglass::views {
namespace {

using Emphasis = analysis::ColumnChart::Emphasis;

QColor paled(QColor colour) {
    colour.setAlphaF(0.35F);
    return colour;
}

/// `area` is as tall as the axes. A column that is taller is cut off, and gets a break.
void addColumn(Canvas& canvas, const analysis::RowChart::Bar& column, Emphasis emphasis, const QRectF& area,
               double topNs) {
    const bool isBroken = column.mark.value > topNs;
    const double pixelsPerNs = area.height() / topNs;
    const QRectF bar = area.width() > 5 ? area.adjusted(0.12 * area.width(), 0, -0.12 * area.width(), 0) : area;
    std::vector<std::pair<QRectF, QColor>> pieces;
    double foot = bar.bottom();
    for (const analysis::RowChart::Segment& segment : column.segments) {
        const double height = std::min(segment.value * pixelsPerNs, foot - bar.top());
        const QColor colour = canvas.theme.colour(segment.seriesColour);
        foot -= height;
        pieces.emplace_back(QRectF(bar.left(), foot, bar.width(), height),
                            emphasis == Emphasis::Pale ? paled(colour) : colour);
    }
    canvas.addPainter([=, &theme = canvas.theme](QPainter& painter) {
        painter.setRenderHint(QPainter::Antialiasing, false);  // or it leaves seams between the columns
        for (const auto& [rect, colour] : pieces) painter.fillRect(rect, colour);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme.card, 2, Qt::SolidLine, Qt::FlatCap));
        for (const double y : {foot + 10, foot + 15}) {
            if (isBroken) painter.drawLine(QPointF(bar.left(), y + 2), QPointF(bar.right(), y - 2));
        }
        if (emphasis != Emphasis::Flagged) return;
        const QPointF tip(bar.center().x(), foot - 2);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.bad);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-4, -7), tip + QPointF(4, -7)}));
    });
    canvas.addTarget(area, column.mark);
}

void addGuide(Canvas& canvas, const analysis::ColumnChart& chart, const QRectF& inner) {
    const double y = canvas.at(0, chart.guideNs).y();
    canvas.addPainter([=, colour = canvas.theme.text](QPainter& painter) {
        painter.setPen(QPen(colour, 1, Qt::DashLine));
        painter.drawLine(QPointF(inner.left(), y), QPointF(inner.right() + 4, y));
    });
    canvas.addText({inner.right() + 7, y - 8, canvas.room.right() - inner.right() - 6, 16}, Qt::AlignVCenter,
                   qt(chart.guideLabel), canvas.theme.muted, canvas.font);
}

/// Returns the first of 1, 2, 5, 10, 20 and so on that is no less than `least`, so that labels fall on round numbers.
std::size_t roundStride(double least) {
    constexpr std::size_t maxPower = 1'000'000;
    for (std::size_t power = 1; power < maxPower; power *= 10) {
        for (const std::size_t stride : {power, 2 * power, 5 * power}) {
            if (static_cast<double>(stride) >= least) return stride;
        }
    }
    return maxPower;
}

}  // namespace

void draw(Canvas& canvas, const analysis::ColumnChart& chart) {
    const Theme& theme = canvas.theme;
    std::vector<Canvas::LegendItem> legend;
    legend.reserve(chart.legend.size() + 2);
    for (const analysis::RowChart::Segment& segment : chart.legend)
        legend.push_back({qt(segment.name), theme.colour(segment.seriesColour)});
    if (contains(chart.emphasis, Emphasis::Pale) && !legend.empty())
        legend.push_back({qt(chart.paleLabel), paled(legend.front().colour)});
    if (contains(chart.emphasis, Emphasis::Flagged)) legend.push_back({qt(chart.flagLabel), theme.bad});
    canvas.addLegend(legend);
    canvas.addAxisTitles(qt(chart.xLabel), "Time");

    const Column time{.unit = Unit::Nanoseconds};
    const Scale y = linearScale(0, std::max(chart.topNs, 1.0), std::clamp(canvas.room.height() / 40, 2, 6));
    const int guideWidth = chart.guideLabel.empty() ? 12 : canvas.widthOf(qt(chart.guideLabel)) + 12;
    canvas.placeAxes(canvas.room.adjusted(canvas.widestTick(y, time) + 8, 12, -guideWidth, -20));
    canvas.setTicks(canvas.plot.yAxis, y, false, time);

    constexpr double widestColumn = 90;
    const QRectF inner = canvas.plot.axisRect()->rect();
    const double pitch = std::min(inner.width() / static_cast<double>(chart.columns.size()), widestColumn);
    const double left = inner.center().x() - pitch * static_cast<double>(chart.columns.size()) / 2;
    std::vector<double> middles;
    int labelWidth = 0;
    for (std::size_t i = 0; i < chart.columns.size(); ++i) {
        const QRectF area(left + pitch * static_cast<double>(i), inner.top(), pitch, inner.height());
        addColumn(canvas, chart.columns[i], chart.emphasis[i], area, y.high);
        middles.push_back(area.center().x());
        labelWidth = std::max(labelWidth, canvas.widthOf(qt(chart.columns[i].label)) + 2);
    }
    const std::size_t stride = roundStride((labelWidth + 14) / pitch);
    for (std::size_t i = std::min(stride, middles.size()) - 1; i < middles.size(); i += stride) {
        canvas.addText(
            {middles[i] - labelWidth / 2.0, inner.bottom() + 3, static_cast<double>(labelWidth), Canvas::lineHeight},
            Qt::AlignCenter, qt(chart.columns[i].label), theme.muted, canvas.font);
    }
    if (!chart.guideLabel.empty()) addGuide(canvas, chart, inner);
}

}  // namespace warpglass::views

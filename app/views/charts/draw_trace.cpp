#include <algorithm>
#include <array>
#include <set>

#include "app/models/qt_text.h"
#include "app/views/charts/canvas.h"
#include "app/views/timeline/timeline_painter.h"
#include "profiling/table/units.h"

namespace warpglass {
namespace {

Canvas::LegendItem legendItem(Shade shade, const Theme& theme) {
    // In the order of Shade.
    constexpr std::array names{"Ranges", "API calls", "Kernels", "Copy in", "Copy out", "Memsets and other copies"};
    return {names[static_cast<std::size_t>(shade)], colourOf(shade, theme)};
}

}  // namespace

void draw(Canvas& canvas, const TimelineChart& chart) {
    constexpr int leastLineHeight = 4;
    constexpr int mostLineHeight = 52;
    std::set<Shade> shades;
    for (const auto& batch : chart.timeline->trace().batches)
        std::ranges::transform(batch->operations, std::inserter(shades, shades.end()), shadeOf);
    std::vector<Canvas::LegendItem> legend;
    legend.reserve(shades.size());
    for (const Shade shade : shades) legend.push_back(legendItem(shade, canvas.theme));
    canvas.addLegend(legend);

    TimelineLayout layout;
    layout.setChart(chart);
    layout.setArea(canvas.room, leastLineHeight, mostLineHeight);
    if (layout.linesInSight().second < layout.lines().size()) {
        layout.setArea(canvas.room.adjusted(0, 0, 0, -Canvas::lineHeight), leastLineHeight, mostLineHeight);
        canvas.addText(canvas.room, Qt::AlignBottom,
                       QString("The first %1 of %2 rows").arg(layout.linesInSight().second).arg(layout.lines().size()),
                       canvas.theme.muted, canvas.font);
    }
    canvas.addPainter(
        [layout, &theme = canvas.theme](QPainter& painter) { TimelinePainter().paint(painter, layout, theme); });
}

void draw(Canvas& canvas, const GpuActivity& activity) {
    const std::size_t bins = activity.parts.begin()->second.busyNs.size();
    const auto percentOf = [&](double ns) { return 100 * ns / activity.binNs; };
    std::vector<Canvas::LegendItem> legend;
    std::vector<double> totals(bins);
    QList<double> centres;
    for (std::size_t bin = 0; bin < bins; ++bin) centres << (static_cast<double>(bin) + 0.5) * activity.binNs;

    QCPBars* below = nullptr;
    for (const auto& [shade, part] : activity.parts) {
        legend.push_back(legendItem(shade, canvas.theme));
        QList<double> heights;
        for (std::size_t bin = 0; bin < bins; ++bin) totals[bin] += heights.emplace_back(percentOf(part.busyNs[bin]));
        auto* const bars = new QCPBars(canvas.plot.xAxis, canvas.plot.yAxis);
        bars->setData(centres, heights, true);
        bars->setWidth(1.1 * activity.binNs);  // or rounding leaves seams between them
        bars->setPen(Qt::NoPen);
        bars->setBrush(legend.back().colour);
        bars->setAntialiased(false);
        bars->setAntialiasedFill(false);
        bars->setStackingGap(0);
        if (below != nullptr) bars->moveAbove(below);
        below = bars;
    }
    canvas.addLegend(legend);
    const double most = std::ranges::max(totals);
    const double top = most > 100.5 ? most : std::min(most, 100.0);
    canvas.addAxisTitles(
        most > 100.5 ? "Time since the first event. Work on several streams adds up" : "Time since the first event",
        "Busy, %");

    const Column percent{.unit = Unit::Number};
    const Scale y = linearScale(0, top, std::clamp(canvas.room.height() / 40, 2, 5));
    Scale x = linearScale(0, activity.durationNs, std::clamp(canvas.room.width() / 100, 2, 10));
    x.high = std::max(activity.durationNs, 1.0);
    canvas.placeAxes(canvas.room.adjusted(canvas.widestTick(y, percent) + 8, 10, -24, -22));
    canvas.setTicks(canvas.plot.xAxis, x, false, {.unit = Unit::Nanoseconds});
    canvas.setTicks(canvas.plot.yAxis, y, false, percent);

    const QRectF inner = canvas.plot.axisRect()->rect();
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const double startNs = static_cast<double>(bin) * activity.binNs;
        Mark mark{.tooltip = readableTime(startNs) + " to " + readableTime(startNs + activity.binNs)};
        for (const auto& [shade, part] : activity.parts) {
            mark.tooltip += '\n' + legendItem(shade, canvas.theme).label.toStdString() + ": " +
                            readable(percentOf(part.busyNs[bin]), {.unit = Unit::Percent});
        }
        canvas.addTarget({QPointF(canvas.at(startNs, 0).x(), inner.top()),
                          QPointF(canvas.at(startNs + activity.binNs, 0).x(), inner.bottom())},
                         mark);
    }
}

}  // namespace warpglass

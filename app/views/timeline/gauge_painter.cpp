#include "app/views/timeline/gauge_painter.h"

#include <algorithm>

#include "app/qt_strings.h"

namespace warpglass::views {
namespace {

QColor colourOfGauge(timeline::GaugeId id, const Theme& theme) {
    using Of = analysis::SeriesColour::Of;
    if (id.ofMemory()) return theme.colour({Of::StartUp});
    return theme.colour({id.kind == timeline::GaugeKind::Multiprocessors ? Of::Compute
                         : id.kind == timeline::GaugeKind::Dram          ? Of::CopyOut
                                                                         : Of::CopyIn});
}

/// A column has a rate's mean, so that its area is the amount, and memory's peak, so that no peak is hidden.
void paintColumns(QPainter& painter, const TimelineLayout& layout, timeline::GaugeId id, const QRect& rect, double top,
                  const QColor& colour) {
    const timeline::Gauge& gauge = layout.timeline().gauges().at(id);
    const timeline::TimeScale scale = layout.scale();
    for (int x = rect.left(); x < rect.right(); ++x) {
        const timeline::Gauge::Level level = gauge.levelIn({scale.timeAt(x), scale.timeAt(x + 1)});
        const double share = std::min((id.ofMemory() ? level.peak : level.mean) / top, 1.0);
        const int height = std::max(qRound(share * rect.height()), id.ofMemory() && share > 0 ? 1 : 0);
        painter.fillRect(x, rect.bottom() + 1 - height, 1, height, colour);
    }
}

}  // namespace

void paintGauges(QPainter& painter, const TimelineLayout& layout, const Theme& theme) {
    std::size_t index = 0;
    for (const auto& [id, label] : layout.gauges()) {
        const QRect rect = layout.gaugeRect(index++).adjusted(0, 1, 0, -1);
        const bool isShare = id.kind == timeline::GaugeKind::Multiprocessors;
        const double top = isShare ? 1 : std::max(layout.timeline().gauges().at(id).peak(), 1.0);
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.grid);
        paintColumns(painter, layout, id, rect, top, colourOfGauge(id, theme));

        painter.setPen(theme.text);
        painter.drawText(QRect(QPoint(layout.area().left() + 11, rect.top() - 1), rect.bottomLeft() + QPoint(0, 1)),
                         Qt::AlignVCenter, qt(label));
        const QString scale = (isShare ? " of " : " peak ") + qt(timeline::gaugeValue(id.kind, top)) + ' ';
        const QRect box = painter.boundingRect(rect, Qt::AlignRight | Qt::AlignVCenter, scale) & rect;
        QColor ground = theme.card;
        ground.setAlpha(200);
        painter.fillRect(box, ground);
        painter.drawText(box.adjusted(0, -2, 0, 2), Qt::AlignCenter, scale);
    }
}

void paintPauses(QPainter& painter, const TimelineLayout& layout, const Theme& theme) {
    const QBrush hatching(theme.border, Qt::BDiagPattern);
    const timeline::TimeSpan view = layout.chart().view;
    for (const std::size_t line : layout.linesInSight()) {
        const auto& pauses = layout.pausesOf(line);
        auto pause = std::ranges::lower_bound(pauses, view.startNs, {}, &Pause::endNs);
        while (pause != pauses.end() && pause->startNs < view.endNs) {
            const QRect rect = layout.rectOf(line, {pause->startNs, pause->endNs}) & layout.lanes();
            if (rect.width() > 2)
                painter.fillRect(rect.left(), layout.topOf(line), rect.width(), layout.lineHeight(), hatching);
            pause = std::ranges::lower_bound(pause + 1, pauses.end(), layout.scale().timeAt(rect.right() + 2), {},
                                             &Pause::endNs);
        }
    }
}

}  // namespace warpglass::views

#include <algorithm>
#include <cmath>

#include "app/qt_strings.h"
#include "app/views/charts/canvas.h"

namespace warpglass::views {
namespace {

QColor cellColour(const Theme& theme, const analysis::GridChart& chart, const analysis::GridChart::Cell& cell) {
    if (!cell.shade) return chart.ofErrors ? theme.grid : theme.card;
    // One wrong element among thousands must still stand out. Speeds near the best matter most, so they get most of the
    // range.
    return chart.ofErrors ? blend(theme.bad, theme.grid, static_cast<float>(0.5 + 0.5 * *cell.shade))
                          : blend(theme.accent, theme.card, static_cast<float>(0.08 + 0.92 * std::pow(*cell.shade, 3)));
}

int widestLabel(const Canvas& canvas, const std::vector<std::string>& labels) {
    int widest = 0;
    for (const std::string& label : labels) widest = std::max(widest, canvas.widthOf(qt(label)));
    return widest;
}

/// Leaves labels out where they would touch.
void labelGrid(Canvas& canvas, const analysis::GridChart& chart, const QRectF& inner, QSizeF pitch) {
    const double width = widestLabel(canvas, chart.columns) + 10;
    for (std::size_t column = 0; column < chart.columns.size();
         column += static_cast<std::size_t>(std::ceil(width / pitch.width()))) {
        const double middle = inner.left() + (static_cast<double>(column) + 0.5) * pitch.width();
        if (middle + width / 2 > canvas.room.right() + 8) break;
        canvas.addText({middle - width / 2, inner.bottom() + 2, width, Canvas::lineHeight}, Qt::AlignCenter,
                       qt(chart.columns[column]), canvas.theme.muted, canvas.font);
    }
    for (std::size_t row = 0; row < chart.rows.size();
         row += static_cast<std::size_t>(std::ceil((Canvas::lineHeight + 1) / pitch.height()))) {
        const double middle = inner.top() + (static_cast<double>(row) + 0.5) * pitch.height();
        canvas.addText(QRectF(canvas.room.left(), middle - Canvas::lineHeight / 2.0,
                              inner.left() - canvas.room.left() - 5, Canvas::lineHeight),
                       Qt::AlignRight | Qt::AlignVCenter, qt(chart.rows[row]), canvas.theme.muted, canvas.font);
    }
}

}  // namespace

void draw(Canvas& canvas, const analysis::GridChart& chart) {
    canvas.addAxisTitles(qt(chart.xLabel), qt(chart.yLabel));
    canvas.placeAxes(canvas.room.adjusted(widestLabel(canvas, chart.rows) + 8, 8, -6, -Canvas::lineHeight - 4));
    const QRectF inner = canvas.plot.axisRect()->rect();
    const QSizeF pitch(inner.width() / static_cast<double>(chart.columns.size()),
                       inner.height() / static_cast<double>(chart.rows.size()));
    labelGrid(canvas, chart, inner, pitch);

    const Theme& theme = canvas.theme;
    const double gap = std::min(pitch.width(), pitch.height()) > 8 ? 1 : 0;
    for (const analysis::GridChart::Cell& cell : chart.cells) {
        const QRectF box(inner.topLeft() + QPointF(cell.column * pitch.width(), cell.row * pitch.height()),
                         pitch - QSizeF(gap, gap));
        const QColor fill = cellColour(theme, chart, cell);
        const bool selected = canvas.isSelected(cell.mark);
        const QPen outline = selected                         ? QPen(theme.text, 2)
                             : !cell.shade && !chart.ofErrors ? QPen(theme.border)
                                                              : QPen(Qt::NoPen);
        canvas.addTarget(box, cell.mark);
        canvas.addPainter([=](QPainter& painter) {
            painter.setRenderHint(QPainter::Antialiasing, false);
            painter.fillRect(box, fill);
            painter.setPen(outline);
            painter.drawRect(box.adjusted(1, 1, -1, -1));
        });
        QString text = (cell.best ? "★ " : "") + qt(cell.text);
        if (canvas.widthOf(text, cell.best) > box.width() - 4) text = cell.best ? "★" : cell.shade ? "" : text.left(1);
        const QColor ink = !cell.shade ? theme.bad : qGray(fill.rgb()) < 135 ? QColor(Qt::white) : QColor(Qt::black);
        if (!text.isEmpty() && box.height() >= Canvas::lineHeight - 1)
            canvas.addText(box, Qt::AlignCenter, text, ink, cell.best ? canvas.boldFont : canvas.font);
    }
}

}  // namespace warpglass::views

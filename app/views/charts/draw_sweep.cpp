#include <algorithm>
#include <array>
#include <cmath>

#include "app/qt_strings.h"
#include "app/views/charts/canvas.h"

namespace warpglass::views {
namespace {

using Style = analysis::SweepChart::Style;
using Series = analysis::SweepChart::Series;

Scale valueScale(const analysis::SweepChart& chart, int height) {
    std::vector<double> values;
    for (const Series& series : chart.series) {
        for (const analysis::Mark& mark : series.marks) {
            values.push_back(mark.value);
            values.insert(values.end(), mark.samples.begin(), mark.samples.end());
        }
    }
    for (const analysis::SweepChart::Limit& limit : chart.limits) {
        for (const analysis::Mark& mark : limit.marks) values.push_back(mark.value);
    }
    const auto [low, high] = std::ranges::minmax(values);
    if (chart.logY) return logScale(low, high, height / 26);
    return linearScale(chart.style == Style::Boxes ? low : 0, high, std::clamp(height / 45, 2, 6));
}

/// A tick at every measured value that has room for its label.
void setParameterAxis(Canvas& canvas, const analysis::SweepChart& chart) {
    QCPAxis* const axis = canvas.plot.xAxis;
    const double first = chart.ticks.front().x;
    const double last = chart.ticks.back().x;
    const double margin = chart.style != Style::Lines ? 0.6 : 0.025 * (last - first);
    const double logMargin = chart.logX ? std::pow(last / first, 0.025) : 1;
    axis->setRange(chart.logX ? QCPRange(first / logMargin, last * logMargin)
                              : QCPRange(first - margin, last + margin));
    axis->setScaleType(chart.logX ? QCPAxis::stLogarithmic : QCPAxis::stLinear);

    std::vector<double> places;
    int widest = 0;
    for (const analysis::SweepChart::Tick& tick : chart.ticks) {
        places.push_back(axis->coordToPixel(tick.x));
        widest = std::max(widest, canvas.widthOf(qt(tick.label)));
    }
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    std::vector<std::size_t> labelled = thinLabels(places, widest + 8);
    const std::size_t focus =
        std::ranges::find(chart.ticks, chart.focusLabel, &analysis::SweepChart::Tick::label) - chart.ticks.begin();
    if (focus < chart.ticks.size()) {
        std::erase_if(labelled, [&](std::size_t i) { return std::abs(places[i] - places[focus]) < widest + 8; });
        labelled.push_back(focus);
    }
    for (const std::size_t i : labelled) ticker->addTick(chart.ticks[i].x, qt(chart.ticks[i].label));
    axis->setTicker(ticker);
    axis->setTickLabels(true);
}

/// Past this, markers merge and a wide pen is very slow.
constexpr std::size_t manyMarks = 200;

QPen penOf(const Series& series, const QColor& colour) {
    constexpr std::array runStyles{Qt::SolidLine, Qt::DashLine, Qt::DashDotLine, Qt::DashDotDotLine};
    if (series.published) return QPen(colour, 1, Qt::DashLine);
    return QPen(colour, series.marks.size() > manyMarks ? 1 : 2, runStyles[series.run % runStyles.size()]);
}

void addLine(Canvas& canvas, const Series& series) {
    const QColor colour = canvas.theme.colour(series.seriesColour);
    // Wrong results are joined by a faint line of their own, and leave a gap in the real one.
    QCPGraph* const faint = canvas.plot.addGraph();
    QCPGraph* const line = canvas.plot.addGraph();
    faint->setPen(QPen(colour, 1, Qt::DotLine));
    const bool many = series.marks.size() > manyMarks;
    const double radius = many ? 0 : series.marks.size() > 20 ? 2.3 : 3.3;
    line->setPen(penOf(series, colour));
    const bool anyWrong = std::ranges::any_of(series.marks, &analysis::Mark::wrong);

    for (const analysis::Mark& mark : series.marks) {
        if (anyWrong) faint->addData(mark.x, mark.value);
        line->addData(mark.x, mark.wrong ? qQNaN() : mark.value);
        canvas.addMark(mark, series.seriesColour, radius, series.published);
    }
}

QPen limitPen(const Theme& theme) {
    return QPen(theme.muted, 1.2, Qt::DashLine);
}

void addLimit(Canvas& canvas, const analysis::SweepChart::Limit& limit, Style style) {
    QCPGraph* const line = canvas.plot.addGraph();
    line->setPen(limitPen(canvas.theme));
    for (const analysis::Mark& mark : limit.marks) {
        // Over columns it is level across each group.
        const double reach = style == Style::Lines ? 0 : 0.48;
        line->addData(mark.x - reach, mark.value);
        line->addData(mark.x + reach, mark.value);
        const QPointF place = canvas.at(mark.x, mark.value);
        canvas.addTarget({place, place}, mark);
    }
}

/// Each line's name stands level with its end, moved just enough to clear its neighbours.
void labelLines(Canvas& canvas, const analysis::SweepChart& chart, QRect inner) {
    std::vector<double> heights;
    heights.reserve(chart.series.size() + chart.limits.size());
    for (const Series& series : chart.series) {
        heights.push_back(canvas.at(series.marks.back().x, series.marks.back().value).y());
    }
    for (const analysis::SweepChart::Limit& limit : chart.limits)
        heights.push_back(canvas.at(limit.marks.back().x, limit.marks.back().value).y());
    heights = spreadLabels(heights, Canvas::lineHeight, canvas.room.top() + 7, canvas.room.bottom() - 2);
    const double left = inner.right() + 14;
    const auto boxOf = [&](std::size_t i) {
        return QRectF(left + 9, heights[i] - Canvas::lineHeight / 2.0, canvas.room.right() - left - 9,
                      Canvas::lineHeight);
    };
    for (std::size_t i = 0; i < chart.limits.size(); ++i) {
        canvas.addPainter([=, y = heights[chart.series.size() + i], pen = limitPen(canvas.theme)](QPainter& painter) {
            painter.setPen(pen);
            painter.drawLine(QLineF(left - 8, y, left + 5, y));
        });
        canvas.addText(boxOf(chart.series.size() + i), Qt::AlignVCenter, qt(chart.limits[i].label), canvas.theme.muted,
                       canvas.font);
    }
    for (std::size_t i = 0; i < chart.series.size(); ++i) {
        const Series& series = chart.series[i];
        const QColor colour = canvas.theme.colour(series.seriesColour);
        const QPointF anchor(left, heights[i]);
        canvas.addPainter([=, pen = penOf(series, colour), seriesColour = series.seriesColour.index,
                           fill = series.published ? canvas.theme.card : colour](QPainter& painter) {
            paintMarker(painter, anchor, seriesColour, colour, fill, 3);
            painter.setPen(pen);
            if (pen.style() != Qt::SolidLine) painter.drawLine(anchor - QPointF(19, 0), anchor - QPointF(5, 0));
        });
        canvas.addText(boxOf(i), Qt::AlignVCenter, qt(series.label), canvas.theme.textColour(series.seriesColour.index),
                       series.published ? canvas.font : canvas.boldFont);
    }
}

constexpr int guideNameGap = 12;

/// The guides' names stand in a band above the plot, where no line can reach. Each has this much room.
QSize guideNameSize(const Canvas& canvas, const analysis::SweepChart& chart, int bandWidth) {
    QSize size(0, 0);
    for (const analysis::SweepChart::Tick& guide : chart.guides) {
        const QRect share(0, 0, bandWidth / static_cast<int>(chart.guides.size()) - guideNameGap, 0);
        size = size.expandedTo(
            QFontMetrics(canvas.smallFont).boundingRect(share, Qt::TextWordWrap, qt(guide.label)).size());
    }
    return size;
}

/// Each name is centred over its guide, moved just enough to clear its neighbours, and a thread joins the two.
void addGuides(Canvas& canvas, const analysis::SweepChart& chart, QRect inner, QSize nameSize) {
    std::vector<double> places;
    places.reserve(chart.guides.size());
    for (const analysis::SweepChart::Tick& guide : chart.guides)
        places.push_back(canvas.plot.xAxis->coordToPixel(guide.x));
    const double half = nameSize.width() / 2.0 + 1;
    const std::vector<double> centres =
        spreadLabels(places, nameSize.width() + guideNameGap, canvas.room.left() + half, inner.right() - half);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const QRectF box(centres[i] - half, canvas.room.top(), 2 * half, nameSize.height());
        const QPolygonF line{QPointF(centres[i], box.bottom()), QPointF(places[i], inner.top()),
                             QPointF(places[i], inner.bottom())};
        canvas.addPainter([line, colour = canvas.theme.muted](QPainter& painter) {
            painter.setPen(QPen(colour, 1, Qt::DashLine));
            painter.drawPolyline(line);
        });
        canvas.addText(box, Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap, qt(chart.guides[i].label),
                       canvas.theme.muted, canvas.smallFont);
    }
}

/// The series stand side by side at each value.
void addColumns(Canvas& canvas, const analysis::SweepChart& chart, QRect inner) {
    const double width = 0.8 / static_cast<double>(chart.series.size());
    double offset = width / 2 - 0.4;
    for (const Series& series : chart.series) {
        const QColor colour = canvas.theme.colour(series.seriesColour);
        auto* const bars = new QCPBars(canvas.plot.xAxis, canvas.plot.yAxis);
        bars->setWidth(0.88 * width);
        bars->setPen(series.published ? QPen(colour, 1) : QPen(Qt::NoPen));
        bars->setBrush(QBrush(colour, series.published ? Qt::BDiagPattern
                                      : series.run > 0 ? Qt::Dense4Pattern
                                                       : Qt::SolidPattern));
        for (const analysis::Mark& mark : series.marks) {
            const double x = mark.x + offset;
            if (chart.style == Style::Boxes) {
                canvas.addBox(canvas.plot.xAxis, canvas.plot.yAxis, x, 0.8 * width, mark.samples, colour);
            } else {
                bars->addData(x, mark.value);
            }
            const QRectF column(canvas.at(x - width / 2, mark.value),
                                QPointF(canvas.at(x + width / 2, 0).x(), inner.bottom()));
            canvas.addTarget(column.normalized(), mark);
            const QString sign = mark.wrong ? "✕" : canvas.isSelected(mark) ? "▼" : mark.fromCache ? "□" : "";
            canvas.addText({column.center().x() - 10, std::max(column.top() - 17, canvas.room.top() - 2.0), 20, 14},
                           Qt::AlignCenter, sign, canvas.theme.text, interfaceFont(10));
        }
        offset += width;
    }
}

}  // namespace

void draw(Canvas& canvas, const analysis::SweepChart& chart) {
    int labelWidth = 8;
    if (chart.style == Style::Lines) {
        for (const Series& series : chart.series)
            labelWidth = std::max(labelWidth, canvas.widthOf(qt(series.label), true) + 26);
        for (const analysis::SweepChart::Limit& limit : chart.limits)
            labelWidth = std::max(labelWidth, canvas.widthOf(qt(limit.label)) + 26);
    } else {
        std::vector<Canvas::LegendItem> legend;
        legend.reserve(chart.series.size());
        for (const Series& series : chart.series)
            legend.push_back({qt(series.label), canvas.theme.colour(series.seriesColour), series.published});
        for (const analysis::SweepChart::Limit& limit : chart.limits)
            legend.push_back({.label = qt(limit.label), .colour = canvas.theme.muted, .isDashedLine = true});
        canvas.addLegend(legend);
    }
    canvas.addAxisTitles(qt(chart.xLabel), canvas.standsAlone ? qt(chart.y.label) : "");

    labelWidth = std::min(labelWidth, canvas.room.width() * 2 / 5);
    const QSize guideName =
        chart.style == Style::Lines ? guideNameSize(canvas, chart, canvas.room.width() - labelWidth) : QSize(0, 0);
    const Scale scale = valueScale(chart, canvas.room.height() - guideName.height());
    const QRect inner =
        canvas.room.adjusted(canvas.widestTick(scale, chart.y) + 8, guideName.height() + 10, -labelWidth, -22);
    canvas.placeAxes(inner);
    canvas.setTicks(canvas.plot.yAxis, scale, chart.logY, chart.y);
    setParameterAxis(canvas, chart);

    if (chart.style == Style::Lines) {
        addGuides(canvas, chart, inner, guideName);
        for (const Series& series : chart.series) addLine(canvas, series);
        labelLines(canvas, chart, inner);
    } else {
        addColumns(canvas, chart, inner);
    }
    // Last, so that a point on the limit is the nearer target.
    for (const analysis::SweepChart::Limit& limit : chart.limits) addLimit(canvas, limit, chart.style);
}

}  // namespace warpglass::views

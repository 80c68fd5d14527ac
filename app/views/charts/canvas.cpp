#include "app/views/charts/canvas.h"

#include <algorithm>

#include "app/qt_strings.h"
#include "profiling/table/units.h"
#include "support/find_by_name.h"
#include "support/statistics.h"

namespace warpglass::views {
namespace {

void draw(Canvas& canvas, const analysis::Chart::Empty& empty) {
    canvas.addText(canvas.room, Qt::AlignCenter | Qt::TextWordWrap, qt(empty.reason), canvas.theme.muted,
                   interfaceFont(13));
}

/// Returns the axes' titles, saying which are logarithmic. Where y has no title, that of x speaks for both.
std::pair<QString, QString> withScales(const QString& x, bool logX, const QString& y, bool logY) {
    const QString mark = " (log scale)";
    if (y.isEmpty() && logY)
        return {x + (logX ? " · both axes are logarithmic" : " · the vertical axis is logarithmic"), y};
    return {logX ? x + mark : x, logY ? y + mark : y};
}

QString tickText(double value, const Column& unit) {
    if (unit.unit == Unit::Percent) return QString("%1%2 %").arg(value > 0 ? "+" : "").arg(value);
    if (unit.unit == Unit::Number) return QLocale(QLocale::English).toString(value, 'g', 12);
    return value == 0 ? "0" : qt(readable(value, unit));
}

}  // namespace

class Canvas::Overlay final : public QCPLayerable {
public:
    explicit Overlay(QCustomPlot* owner) : QCPLayerable(owner, "legend") { setObjectName("overlay"); }

    std::vector<std::function<void(QPainter&)>> painters;

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }

    void draw(QCPPainter* painter) override {
        for (const auto& paint : painters) {
            painter->save();
            paint(*painter);
            painter->restore();
        }
    }
};

Canvas::Canvas(QCustomPlot& target, const analysis::Chart& chart, QSize size, const Theme& colours,
               std::vector<analysis::PointId> selection, bool asPicture)
    : plot(target),
      theme(colours),
      standsAlone(asPicture),
      room(QPoint(), size),
      size_(size),
      selection_(std::move(selection)) {
    clear();
    if (standsAlone) {
        room.adjust(20, 16, -20, -12);
        addHeading(chart);
        addFooter(qt(chart.hardware.empty() ? "Warpglass" : "Measured on " + chart.hardware + " · Warpglass"));
    }
    if (!chart.footnote.empty()) addFooter(qt(chart.footnote));
    std::visit([this](const auto& body) { draw(*this, body); }, chart.body);
}

void Canvas::clear() {
    plot.clearPlottables();
    delete plot.findChild<QCPLayerable*>("overlay");
    overlay_ = new Overlay(&plot);
    plot.setBackground(theme.card);
    plot.setViewport({QPoint(), size_});
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMinimumMargins({});
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) {
        axis->setScaleType(QCPAxis::stLinear);
        axis->setRangeReversed(false);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabels(false);
        axis->setTickLabelFont(font);
        axis->setTickLabelColor(theme.muted);
        axis->grid()->setVisible(false);
        axis->grid()->setPen(QPen(theme.grid, 1));
        axis->grid()->setZeroLinePen(QPen(theme.border, 1));
    }
}

void Canvas::addHeading(const analysis::Chart& chart) {
    addText({QPointF(room.topLeft()), QSizeF(room.width(), 26)}, Qt::AlignLeft, qt(chart.title), theme.text,
            interfaceFont(19, QFont::Bold));
    const QString context = qt(chart.experiment + (chart.subtitle.empty() ? "" : " · " + chart.subtitle));
    addText({QPointF(room.left(), room.top() + 27), QSizeF(room.width(), 20)}, Qt::AlignLeft, context, theme.muted,
            interfaceFont(13));
    room.setTop(room.top() + 56);
}

void Canvas::addFooter(const QString& text) {
    const int height = QFontMetrics(smallFont).boundingRect(room, Qt::TextWordWrap, text).height();
    addText(QRect(room.left(), room.bottom() - height, room.width(), height + 1), Qt::AlignLeft | Qt::TextWordWrap,
            text, theme.muted, smallFont);
    room.setBottom(room.bottom() - height - 4);
}

void Canvas::placeAxes(QRect inner) {
    inner.setSize(inner.size().expandedTo({20, 20}));
    plot.axisRect()->setMargins(
        {inner.left(), inner.top(), size_.width() - 1 - inner.right(), size_.height() - 1 - inner.bottom()});
    plot.axisRect()->setOuterRect({QPoint(), size_});
}

void Canvas::setTicks(QCPAxis* axis, const Scale& scale, bool log, const Column& unit) const {
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const double tick : scale.ticks) ticker->addTick(tick, tickText(tick, unit));
    axis->setTicker(ticker);
    axis->setRange(scale.low, scale.high);
    axis->setScaleType(log ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis->setTickLabels(true);
    axis->grid()->setVisible(true);
}

int Canvas::widestTick(const Scale& scale, const Column& unit) const {
    int widest = 0;
    for (const double tick : scale.ticks) widest = std::max(widest, widthOf(tickText(tick, unit)));
    return widest;
}

void Canvas::addLegend(const std::vector<LegendItem>& items) {
    constexpr int swatch = 10;
    constexpr int rowHeight = lineHeight + 2;
    std::vector<QPoint> places;
    QPoint next;
    for (const LegendItem& item : items) {
        const int width = swatch + 5 + widthOf(item.label);
        if (next.x() > 0 && next.x() + width > room.width()) next = {0, next.y() + rowHeight};
        places.push_back(next);
        next.rx() += width + 14;
    }
    if (items.empty()) return;
    room.setBottom(room.bottom() - next.y() - rowHeight - 4);
    for (std::size_t i = 0; i < items.size(); ++i) {
        const QPointF corner = places[i] + QPoint(room.left(), room.bottom() + 6);
        addPainter([corner, item = items[i]](QPainter& painter) {
            if (item.isDashedLine) {
                painter.setPen(QPen(item.colour, 1, Qt::DashLine));
                return painter.drawLine(corner + QPointF(-1, 8), corner + QPointF(swatch + 1, 8));
            }
            painter.setPen(item.colour);
            painter.setBrush(QBrush(item.colour, item.hatched ? Qt::BDiagPattern : Qt::SolidPattern));
            painter.drawRoundedRect(QRectF(corner + QPointF(0, 3), QSizeF(swatch, swatch)), 2, 2);
        });
        addText({corner + QPointF(swatch + 5, 0), QSizeF(room.width() - swatch, lineHeight)}, Qt::AlignVCenter,
                items[i].label, theme.muted, font);
    }
}

void Canvas::addAxisTitles(const QString& x, const QString& y) {
    room.setBottom(room.bottom() - lineHeight);
    if (!y.isEmpty()) room.setLeft(room.left() + lineHeight + 2);
    addPainter([xTitle = x, yTitle = y, edge = room, axes = plot.axisRect(), inFont = font,
                colour = theme.muted](QPainter& painter) {
        const auto isLog = [&](QCPAxis::AxisType side) {
            return axes->axis(side)->scaleType() == QCPAxis::stLogarithmic;
        };
        const auto [across, upright] = withScales(xTitle, isLog(QCPAxis::atBottom), yTitle, isLog(QCPAxis::atLeft));
        const QRect inner = axes->rect();
        painter.setFont(inFont);
        painter.setPen(colour);
        painter.drawText(QRect(inner.left(), edge.bottom(), inner.width(), lineHeight),
                         Qt::AlignCenter | Qt::TextDontClip, across);
        painter.translate(edge.left() - lineHeight - 2, inner.bottom());
        painter.rotate(-90);
        painter.drawText(QRect(0, 0, inner.height(), lineHeight), Qt::AlignCenter | Qt::TextDontClip, upright);
    });
}

void Canvas::addBox(QCPAxis* keyAxis, QCPAxis* valueAxis, double key, double width, const std::vector<double>& samples,
                    const QColor& colour) {
    QColor faint = colour;
    faint.setAlphaF(0.22F);
    const Spread spread = spreadOf(samples);
    const bool upright = keyAxis->orientation() == Qt::Horizontal;
    const auto pixel = [&](double across, double value) { return upright ? at(across, value) : at(value, across); };
    const QRectF inner = plot.axisRect()->rect();

    // QCPStatisticalBox draws only upright boxes properly, so the parts are painted here.
    QList<QPointF> dots;
    const std::size_t stride = samples.size() / 200 + 1;
    for (std::size_t i = 0; i < samples.size(); i += stride) {
        // Sideways in the order of measuring, so that a drift shows as a slope.
        const double order = (static_cast<double>(i) + 0.5) / static_cast<double>(samples.size()) - 0.5;
        dots << pixel(key + 0.8 * width * order,
                      std::clamp(samples[i], valueAxis->range().lower, valueAxis->range().upper));
    }
    const QRectF box = QRectF(pixel(key - width / 2, spread.q1), pixel(key + width / 2, spread.q3)).normalized();
    const QLineF whisker(pixel(key, spread.min), pixel(key, spread.max));
    const QLineF median(pixel(key - width / 2, spread.median), pixel(key + width / 2, spread.median));
    addPainter([=](QPainter& painter) {
        painter.setClipRect(inner.adjusted(-3, -3, 3, 3));
        painter.setPen(QPen(colour, 1));
        painter.drawLine(whisker);
        painter.setBrush(faint);
        painter.drawRect(box);
        painter.setPen(QPen(colour, 2));
        painter.drawLine(median);
        painter.setPen(Qt::NoPen);
        painter.setOpacity(0.6);
        painter.setBrush(colour);
        for (const QPointF dot : dots) painter.drawEllipse(dot, 1.7, 1.7);
    });
}

void Canvas::addMark(const analysis::Mark& mark, analysis::SeriesColour seriesColour, double radius, bool hollow) {
    const QPointF place = at(mark.x, mark.value);
    addTarget({place, place}, mark);
    addPainter([=, colour = theme.colour(seriesColour), card = theme.card, text = theme.text, wrong = mark.wrong,
                fromCache = mark.fromCache, selected = isSelected(mark)](QPainter& painter) {
        painter.setPen(QPen(colour, 2));
        if (wrong) {
            painter.drawLines({QLineF(place - QPointF(4, 4), place + QPointF(4, 4)),
                               QLineF(place - QPointF(4, -4), place + QPointF(4, -4))});
        } else if (radius > 0) {
            paintMarker(painter, place, seriesColour.index, colour, hollow ? card : colour, radius);
        }
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(text, 1));
        if (fromCache) painter.drawRect(QRectF(place - QPointF(6.5, 6.5), QSizeF(13, 13)));
        painter.setPen(QPen(text, 1.4));
        if (selected) painter.drawEllipse(place, 9, 9);
    });
}

void Canvas::addText(QRectF box, int alignment, const QString& text, const QColor& colour, const QFont& inFont) {
    const bool wraps = (alignment & Qt::TextWordWrap) != 0;
    QString fitted = wraps ? text : QFontMetricsF(inFont).elidedText(text, Qt::ElideMiddle, box.width() + 1);
    fitted.replace("……", "…");  // a long name comes with one already
    if (!fitted.isEmpty())
        layout_.labels.push_back({QFontMetricsF(inFont).boundingRect(box, alignment, fitted), fitted});
    addPainter([=](QPainter& painter) {
        painter.setFont(inFont);
        painter.setPen(colour);
        painter.drawText(box, alignment | Qt::TextDontClip, fitted);
    });
}

void Canvas::addPainter(std::function<void(QPainter&)> paint) {
    overlay_->painters.push_back(std::move(paint));
}

bool Canvas::isSelected(const analysis::Mark& mark) const {
    return mark.point && contains(selection_, *mark.point);
}

int Canvas::widthOf(const QString& text, bool bold) const {
    return QFontMetrics(bold ? boldFont : font).horizontalAdvance(text) + 1;
}

const analysis::Mark* Canvas::markAt(QPointF place) const {
    const analysis::Mark* nearest = nullptr;
    double least = 14;  // pixels
    for (const auto& [area, mark] : layout_.targets) {
        const QPointF closest(std::clamp(place.x(), area.left(), area.right()),
                              std::clamp(place.y(), area.top(), area.bottom()));
        if (const double distance = QLineF(place, closest).length(); distance < least) {
            least = distance;
            nearest = &mark;
        }
    }
    return nearest;
}

}  // namespace warpglass::views

#include "app/views/timeline/timeline_painter.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <QPainterPath>

#include "app/qt_strings.h"
#include "app/views/timeline/gauge_painter.h"

namespace warpglass::views {
namespace {

using Hit = TimelineLayout::Hit;

constexpr int leastTextHeight = 13;
constexpr int leastTextWidth = 34;
constexpr int leastCountWidth = 56;
constexpr int leastShareWidth = 280;

bool isOfHost(const timeline::Block& block) {
    return block.category == timeline::EventCategory::Range || block.category == timeline::EventCategory::Call;
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

timeline::Place placeOf(const TimelineLayout& layout, const Hit& hit) {
    return {layout.lines()[hit.line].track, layout.lines()[hit.line].row, hit.block.first};
}

void paintArrow(QPainter& painter, const TimelineLayout& layout, timeline::Place call, timeline::Place work) {
    if (!layout.lineOf(call) || !layout.lineOf(work)) return;
    const auto rectAt = [&](timeline::Place place) {
        const timeline::Timeline& timeline = layout.timeline();
        return QRectF(layout.rectOf(*layout.lineOf(place), timeline::spanOf(timeline.eventOf(timeline[place]))));
    };
    const QRectF source = rectAt(call);
    const QRectF target = rectAt(work);
    const double down = target.top() > source.top() ? 1 : -1;
    const QPointF tip(target.left() + 0.5, target.center().y() - down * (target.height() / 2 - 1));
    const QPointF start(std::min(source.center().x(), std::max(tip.x() - 12, source.left())),
                        source.center().y() + down * (source.height() / 2 - 3));
    const QPointF bend(0, down * std::max(std::abs(tip.y() - start.y()) / 2, 7.0));
    const QPointF neck = tip - QPointF(0, 2 * down);
    QPainterPath path(start);
    path.cubicTo(start + bend, neck - bend, neck);
    painter.strokePath(path, painter.pen());
    painter.drawPolygon(QPolygonF({tip + QPointF(0, down), tip + QPointF(-2, -3 * down), tip + QPointF(2, -3 * down)}));
}

void paintArrows(QPainter& painter, const TimelineLayout& layout, const Hit& hit, const QColor& colour) {
    constexpr std::size_t maxPartners = 32;
    const timeline::Place place = placeOf(layout, hit);
    const bool isCall = hit.block.category == timeline::EventCategory::Call;
    painter.setPen(QPen(colour, 1));
    painter.setBrush(colour);
    for (const timeline::Place partner : layout.timeline().partnersOf(place, isCall ? maxPartners : 1))
        paintArrow(painter, layout, isCall ? place : partner, isCall ? partner : place);
}

void paintBand(QPainter& painter, const TimelineLayout& layout, timeline::TimeSpan span, const QColor& colour,
               int bottom) {
    const QRectF band(QPointF(layout.xOf(span.startNs), layout.area().top()), QPointF(layout.xOf(span.endNs), bottom));
    painter.fillRect(band, withAlpha(colour, 36));
    for (const double x : {band.left(), band.right()})
        painter.fillRect(QRectF(x, band.top(), 1, band.height()), colour);
}

/// A pale block, filled from below as far as each slice is busy. Takes the block's slices from the front of `slices`.
void paintFolded(QPainter& painter, const TimelineLayout& layout, QRect rect, const QColor& colour,
                 const QColor& ground, std::span<const timeline::BlockSlice>& slices) {
    constexpr int dashPitch = 4;
    painter.fillRect(rect, blend(colour, ground, 0.25F));
    const auto heightOf = [&](const timeline::BlockSlice& slice) {
        return std::max(qRound(slice.busyShare * rect.height()), 1);
    };
    int left = rect.left();
    for (bool last = false; !last;) {
        const timeline::BlockSlice slice = slices.front();
        slices = slices.subspan(1);
        last = slice.last;
        const int height = heightOf(slice);
        if (!last && heightOf(slices.front()) == height) continue;
        const int end = last ? rect.right() + 1 : std::min(qRound(layout.xOf(slice.endNs)), rect.right() + 1);
        if (end <= left) continue;
        painter.fillRect(left, rect.bottom() + 1 - height, end - left, height, colour);
        // Where it is full, a dashed foot tells many events from one long one.
        for (int x = left + 2; height == rect.height() && height >= 8 && x + 2 < end; x += dashPitch)
            painter.fillRect(x, rect.bottom() - 1, 2, 2, ground);
        left = end;
    }
}

}  // namespace

struct TimelinePainter::Frame {
    QPainter& painter;
    const TimelineLayout& layout;
    const Theme& theme;
    int bottom;  ///< of the last line in sight
};

QColor colourOf(timeline::EventCategory category, const Theme& theme) {
    switch (category) {
    case timeline::EventCategory::Range: return theme.isDark ? 0x363C47 : 0xE1E4EA;
    case timeline::EventCategory::Call: return theme.colour({analysis::SeriesColour::Of::Waiting});
    case timeline::EventCategory::Kernel: return theme.colour({analysis::SeriesColour::Of::Compute});
    case timeline::EventCategory::Communication: return theme.isDark ? 0x9A8CF0 : 0x7B68C8;
    case timeline::EventCategory::CopyIn: return theme.colour({analysis::SeriesColour::Of::CopyIn});
    case timeline::EventCategory::CopyOut: return theme.colour({analysis::SeriesColour::Of::CopyOut});
    default: return theme.colour({analysis::SeriesColour::Of::StartUp});
    }
}

void TimelinePainter::paint(QPainter& painter, const TimelineLayout& layout, const Theme& theme,
                            std::optional<Hit> focus) {
    // Curves are slow to paint, and in a crowd they only hide things.
    constexpr std::size_t maxRounded = 150;
    constexpr std::size_t maxArrows = 16;
    const QRect lanes = layout.lanes();
    const std::vector<std::size_t> lines = layout.linesInSight();
    const Frame frame{painter, layout, theme,
                      std::min(lanes.top() + layout.lineHeight() * static_cast<int>(lines.size()), lanes.bottom() + 1)};
    std::vector<Hit> hits;
    std::vector<Hit> kernels;
    std::vector<timeline::BlockSlice> slices;
    for (const std::size_t line : lines) {
        for (const timeline::Block& block : layout.blocksIn(line, &slices)) {
            hits.push_back({line, block});
            if (block.category == timeline::EventCategory::Kernel) kernels.push_back(hits.back());
        }
    }

    painter.save();
    painter.setFont(font_);
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintRuler(frame);
    paintGauges(painter, layout, theme);
    paintLabels(frame);
    painter.setClipRect(lanes);
    paintPauses(painter, layout, theme);
    const bool rounded = hits.size() <= maxRounded;
    painter.setRenderHint(QPainter::Antialiasing, rounded);
    std::span<const timeline::BlockSlice> slicesLeft = slices;
    for (const Hit& hit : hits) paintBlock(frame, hit, rounded, slicesLeft);
    for (std::size_t i = 0; rounded && i < hits.size(); ++i)
        paintNameBeside(frame, hits[i], i + 1 < hits.size() ? &hits[i + 1] : nullptr);

    painter.setRenderHint(QPainter::Antialiasing);
    const auto isSingle = [](const Hit& hit) { return !hit.block.isFolded(); };
    if (kernels.size() <= maxArrows && std::ranges::all_of(kernels, isSingle)) {
        for (const Hit& hit : kernels) paintArrows(painter, layout, hit, withAlpha(theme.text, focus ? 70 : 190));
    }
    if (focus) {
        if (isSingle(*focus)) paintArrows(painter, layout, *focus, theme.text);
        painter.setPen(QPen(theme.text, 1.2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(layout.rectOf(focus->line, focus->block.span), 3, 3);
    }

    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setClipRect(lanes.adjusted(0, layout.area().top() - lanes.top(), 0, 0));
    if (const auto& span = layout.chart().spotlight) paintBand(painter, layout, *span, theme.warning, frame.bottom);
    if (const auto& span = layout.chart().range) paintBand(painter, layout, *span, theme.accent, frame.bottom);
    painter.restore();
}

void TimelinePainter::paintRuler(const Frame& frame) {
    const auto& [painter, layout, theme, bottom] = frame;
    const QRect lanes = layout.lanes();
    painter.setPen(theme.muted);
    for (const timeline::TimeTick& tick : timeline::ticksOf(layout.scale(), layout.timeline().span().startNs)) {
        const int x = qRound(layout.xOf(tick.ns));
        const QString label = qt(tick.label);
        painter.fillRect(QRect(QPoint(x, layout.area().top() + 4), QPoint(x, bottom - 1)), theme.grid);
        if (x + 4 + metrics_.horizontalAdvance(label) <= lanes.right())
            painter.drawText(x + 4, layout.area().top() + metrics_.ascent() + 1, label);
    }
}

void TimelinePainter::paintLabels(const Frame& frame) {
    const auto& [painter, layout, theme, bottom] = frame;
    const QRect area = layout.area().adjusted(0, layout.lanes().top() - layout.area().top(), 0, 0);
    painter.setClipRect(area);
    int freeFrom = std::numeric_limits<int>::min();
    std::optional<std::size_t> labelled;
    for (const std::size_t number : layout.linesInSight()) {
        const QRect box(area.left(), layout.topOf(number), layout.lanes().left() - area.left(),
                        std::max(layout.lineHeight(), leastTextHeight));
        if (number + 1 == layout.pinnedCount())
            painter.fillRect(area.left(), box.top() + layout.lineHeight() - 1, area.width(), 1, theme.muted);

        // A lane whose first line has scrolled away is labelled on the first that is in sight.
        std::size_t first = number;
        while (layout.lines()[first].label.empty()) --first;
        const timeline::TimelineLine& line = layout.lines()[first];
        if (labelled == first || box.top() < freeFrom ||
            box.top() + (box.height() + leastTextHeight) / 2 > area.bottom() + 1)
            continue;
        labelled = first;
        freeFrom = box.bottom();
        painter.setPen(line.pinned ? theme.accent : theme.text);
        if (line.foldable) paintText(painter, box, line.folded ? "▸" : "▾");
        paintText(painter, box.adjusted(11, 0, 0, 0), qt(line.label));
    }
}

void TimelinePainter::paintBlock(const Frame& frame, const Hit& hit, bool rounded,
                                 std::span<const timeline::BlockSlice>& slices) {
    const auto& [painter, layout, theme, bottom] = frame;
    const auto& [line, block] = hit;
    QRect rect = layout.rectOf(line, block.span) & layout.lanes().adjusted(-8, -99, 8, 99);
    if (rect.width() > 2) rect.setRight(rect.right() - 1);

    const bool folded = block.isFolded();
    const bool grey = isOfHost(block);
    const bool dimmed = layout.chart().highlights && !block.highlighted;
    QColor colour = colourOf(block.category, theme);
    if (grey && (folded || rect.width() < 4)) colour = blend(theme.muted, colour, 0.7F);
    if (grey && block.highlighted) colour = theme.accent;
    if (dimmed) colour = blend(colour, theme.card, 0.3F);
    if (folded) {
        paintFolded(painter, layout, rect, colour, theme.card, slices);
    } else if (rounded && rect.width() >= 8) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(rect, 3, 3);
    } else {
        painter.fillRect(rect, colour);
    }

    const QRect box = (rect & layout.lanes().adjusted(0, -99, 0, 99)).adjusted(5, 0, -2, 0);
    // A number that is cut short reads as another number.
    if (box.width() < (folded ? leastCountWidth : leastTextWidth) || box.height() < leastTextHeight) return;
    std::string label = timeline::blockLabel(layout.timeline(), layout.lines()[line], block);
    if (folded && !grey && box.width() >= leastShareWidth)
        label += " · " + timeline::readableBusyShare(block.busyShare()) + " busy";
    const QColor onColour = qGray(colour.rgb()) > 125 ? Theme::light().text : QColor(Qt::white);
    painter.setPen(dimmed ? theme.muted : folded ? theme.text : onColour);
    // A folded block is pale and dark by turns, so no one colour of text can be read on it.
    paintText(painter, box, qt(label), folded ? withAlpha(theme.card, 190) : QColor());
}

/// Short kernels and copies are what a reader came for, so one too narrow for its name gets it in the gap that follows.
void TimelinePainter::paintNameBeside(const Frame& frame, const Hit& hit, const Hit* next) {
    const auto& [painter, layout, theme, bottom] = frame;
    const QRect rect = layout.rectOf(hit.line, hit.block.span);
    const int right = next != nullptr && next->line == hit.line ? layout.rectOf(hit.line, next->block.span).left()
                                                                : layout.lanes().right();
    const QRect gap(QPoint(rect.right() + 5, rect.top()), QPoint(right - 5, rect.bottom()));
    if (isOfHost(hit.block) || rect.width() > leastTextWidth + 7 || gap.width() < leastCountWidth ||
        gap.height() < leastTextHeight)
        return;
    painter.setPen(theme.muted);
    paintText(painter, gap, qt(timeline::blockLabel(layout.timeline(), layout.lines()[hit.line], hit.block)));
}

void TimelinePainter::paintText(QPainter& painter, QRect box, const QString& text, const QColor& backing) {
    constexpr qsizetype maxTexts = 4000;
    constexpr int widthStep = 8;
    const auto laidOut = [&](int width) {
        const auto known = texts_.constFind({text, width});
        if (known != texts_.cend()) return *known;
        const QString line = text.left(300).simplified();
        QStaticText made(width == 0 ? line : metrics_.elidedText(line, Qt::ElideRight, width));
        made.setTextFormat(Qt::PlainText);
        made.prepare(painter.transform(), font_);
        return *texts_.insert({text, width}, made);
    };
    if (texts_.size() > maxTexts) texts_.clear();
    QStaticText fitted = laidOut(0);
    if (fitted.size().width() > box.width()) fitted = laidOut(std::max(box.width() / widthStep, 1) * widthStep);
    const QPoint corner(box.left(), box.top() + (box.height() - metrics_.height()) / 2);
    if (backing.isValid()) painter.fillRect(QRect(corner, fitted.size().toSize()).adjusted(-2, 1, 2, -1), backing);
    painter.drawStaticText(corner, fitted);
}

}  // namespace warpglass::views

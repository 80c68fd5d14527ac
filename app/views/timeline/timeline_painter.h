#pragma once

#include <span>

#include <QHash>
#include <QPainter>
#include <QStaticText>

#include "app/views/common/theme.h"
#include "app/views/timeline/timeline_layout.h"

namespace warpglass::views {

QColor colourOf(timeline::EventCategory category, const Theme& theme);

/// Paints a timeline, on the screen or in a picture. Keep one between frames: it caches text layout, which would
/// otherwise dominate the painting time.
class TimelinePainter {
public:
    /// `focus` is outlined, and joined by arrows to its call or to what it launched.
    void paint(QPainter& painter, const TimelineLayout& layout, const Theme& theme,
               std::optional<TimelineLayout::Hit> focus = std::nullopt);

private:
    struct Frame;

    void paintRuler(const Frame& frame);
    void paintLabels(const Frame& frame);

    /// A block of merged events consumes its slices from the front of `slices`.
    void paintBlock(const Frame& frame, const TimelineLayout::Hit& hit, bool rounded,
                    std::span<const timeline::BlockSlice>& slices);
    void paintNameBeside(const Frame& frame, const TimelineLayout::Hit& hit, const TimelineLayout::Hit* next);

    /// Paints text, elided to fit and centred vertically.
    void paintText(QPainter& painter, QRect box, const QString& text, const QColor& backing = {});

    const QFont font_ = interfaceFont(12);
    const QFontMetrics metrics_{font_};
    QHash<std::pair<QString, int>, QStaticText> texts_;  ///< cached by text and maximum width
};

}  // namespace warpglass::views

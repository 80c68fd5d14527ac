#pragma once

#include <utility>
#include <vector>

#include <QColor>
#include <QFont>
#include <QPointF>

#include "app/analysis/chart.h"
#include "app/analysis/trust.h"

class QPainter;

namespace warpglass {

struct Theme {
    bool isDark;
    QColor page;
    QColor card;
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    QColor selection;
    QColor good;
    QColor doubtful;
    QColor bad;

    static const Theme& light();
    static const Theme& dark();

    /// The one that the application's palette was set from.
    static const Theme& current();

    /// For a style sheet.
    std::vector<std::pair<const char*, QColor>> namedColours() const;

    QColor colour(Ink ink) const;
    QColor colour(Tone tone) const;

    /// A variant's colour, with enough contrast for text.
    QColor textColour(int variantInk) const;
};

QFont interfaceFont(int pixels, QFont::Weight weight = QFont::Normal);

/// Each variant has a shape as well as a colour.
void paintMarker(QPainter& painter, QPointF centre, int variantInk, const QColor& outline, const QColor& fill,
                 double radius = 3.6);

}  // namespace warpglass

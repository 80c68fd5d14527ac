#pragma once

#include <utility>
#include <vector>

#include <QColor>
#include <QFont>
#include <QPointF>

#include "app/analysis/charts/chart_data.h"
#include "app/analysis/explain/quality_checks.h"

class QPainter;

namespace warpglass::views {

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
    QColor warning;
    QColor bad;

    static const Theme& light();
    static const Theme& dark();

    /// Returns the theme that the application's palette was set from.
    static const Theme& current();

    /// Returns the colours by name, for substitution into a style sheet.
    std::vector<std::pair<const char*, QColor>> namedColours() const;

    QColor colour(analysis::SeriesColour seriesColour) const;
    QColor colour(Severity severity) const;
    QColor colour(analysis::Wait wait) const;

    /// A variant's colour, with enough contrast for text.
    QColor textColour(int variantColourIndex) const;
};

/// Returns a mix with this share of `colour`, from 0 to 1.
QColor blend(const QColor& colour, const QColor& ground, float share);

inline constexpr int usualTextPixels = 13;

/// Returns the user's text size, relative to the usual one. Exported pictures and slides ignore it.
double textScale();

/// Returns a length that grows with the user's text size.
int scaled(int pixels);

QFont interfaceFont(int pixels, QFont::Weight weight = QFont::Normal);

/// Paints a variant's marker. Each variant has a shape as well as a colour.
void paintMarker(QPainter& painter, QPointF centre, int variantColourIndex, const QColor& outline, const QColor& fill,
                 double radius = 3.6);

}  // namespace warpglass::views

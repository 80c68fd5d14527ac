#include "app/views/common/theme.h"

#include <array>
#include <cmath>
#include <numbers>

#include <QFontDatabase>
#include <QGuiApplication>
#include <QPainter>
#include <QPalette>

namespace warpglass::views {
namespace {

// From Okabe and Ito's and Paul Tol's schemes, which readers with any colour blindness can tell apart. Each has a
// second shade for a dark ground.
constexpr std::array<std::array<QRgb, 2>, 14> variantShades{{
    {0x6B7280, 0xA3ABB8},
    {0xD55E00, 0xF07F2E},
    {0xE69F00, 0xF2B63C},
    {0x0072B2, 0x4FA8E8},
    {0xAA4499, 0xD67BC7},
    {0x117733, 0x4DBB74},
    {0x332288, 0x9A8CF0},
    {0x44AA99, 0x62CDBB},
    {0xCC3311, 0xFF6B57},
    {0x999933, 0xC4C45A},
    {0x882255, 0xE0709F},
    {0x33A0DD, 0x9AD6F5},
    {0x8C510A, 0xC99A5B},
    {0x1F2328, 0xE8EAED},
}};
constexpr std::array<QRgb, 4> computeColours{0x009E73, 0x8FD3BD, 0x005A43, 0x4FB99A};

}  // namespace

const Theme& Theme::light() {
    static const Theme theme{false,    0xF3F4F6, 0xFFFFFF, 0xD9DDE3, 0xE9EBEF, 0x1C2026,
                             0x636B78, 0x0072B2, 0xE2EFF8, 0x00794F, 0x9A6400, 0xC2330F};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{true,     0x15181D, 0x1F232A, 0x3A404A, 0x2E333C, 0xE6E8EC,
                             0x9AA3B0, 0x4FA8E8, 0x22384A, 0x4CCB98, 0xE8B84A, 0xFF8066};
    return theme;
}

const Theme& Theme::current() {
    return QGuiApplication::palette().window().color() == dark().page ? dark() : light();
}

std::vector<std::pair<const char*, QColor>> Theme::namedColours() const {
    return {{"page", page},        {"card", card},   {"border", border}, {"grid", grid},
            {"text", text},        {"muted", muted}, {"accent", accent}, {"selection", selection},
            {"doubtful", warning}, {"bad", bad},     {"good", good}};
}

QColor Theme::colour(analysis::SeriesColour seriesColour) const {
    switch (seriesColour.of) {
    case analysis::SeriesColour::Of::Variant:
        return variantShades[seriesColour.index % variantShades.size()][isDark ? 1 : 0];
    case analysis::SeriesColour::Of::Compute: return computeColours[seriesColour.index % computeColours.size()];
    case analysis::SeriesColour::Of::CopyIn: return 0x56B4E9;
    case analysis::SeriesColour::Of::CopyOut: return 0xCC79A7;
    case analysis::SeriesColour::Of::StartUp: return 0xDDCC77;
    default: return isDark ? 0x59616E : 0xC5CAD3;
    }
}

QColor Theme::colour(analysis::Wait wait) const {
    if (wait == analysis::Wait::Other) return border;
    return colour(analysis::SeriesColour{.index = static_cast<int>(wait)});
}

QColor Theme::colour(Severity severity) const {
    return severity == Severity::Good      ? good
           : severity == Severity::Warning ? warning
           : severity == Severity::Bad     ? bad
                                           : muted;
}

QColor Theme::textColour(int variantColourIndex) const {
    const QColor line = colour(analysis::SeriesColour{.index = variantColourIndex});
    return !isDark && qGray(line.rgb()) > 130 ? line.darker(125) : line;
}

QColor blend(const QColor& colour, const QColor& ground, float share) {
    return QColor::fromRgbF(std::lerp(ground.redF(), colour.redF(), share),
                            std::lerp(ground.greenF(), colour.greenF(), share),
                            std::lerp(ground.blueF(), colour.blueF(), share));
}

double textScale() {
    const int pixels = QGuiApplication::font().pixelSize();
    return pixels > 0 ? static_cast<double>(pixels) / usualTextPixels : 1;
}

int scaled(int pixels) {
    return qRound(pixels * textScale());
}

QFont interfaceFont(int pixels, QFont::Weight weight) {
    QFont font;
    font.setFamilies({"Inter", QFontDatabase::systemFont(QFontDatabase::GeneralFont).family()});
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);  // so that text keeps its width when a picture is scaled
    return font;
}

void paintMarker(QPainter& painter, QPointF centre, int variantColourIndex, const QColor& outline, const QColor& fill,
                 double radius) {
    struct Shape {
        int corners;
        double turns;  ///< of the first corner, from the top
        double size;   ///< evens out the areas
    };
    constexpr std::array<Shape, 5> shapes{{{4, 0.125, 1.25}, {3, 0, 1.4}, {4, 0, 1.3}, {24, 0, 1}, {3, 0.5, 1.4}}};
    const auto [corners, turns, size] = shapes[variantColourIndex % shapes.size()];
    QPolygonF polygon;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (turns + static_cast<double>(corner) / corners);
        polygon << centre + radius * size * QPointF(std::sin(angle), -std::cos(angle));
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(outline, 1.2));
    painter.setBrush(fill);
    painter.drawPolygon(polygon);
    painter.restore();
}

}  // namespace warpglass::views

#pragma once

#include <filesystem>
#include <string>

#include <QByteArray>
#include <QImage>
#include <QSize>

#include "app/analysis/charts/chart_data.h"
#include "app/views/charts/chart_layout.h"
#include "app/views/common/theme.h"

class QWidget;

namespace warpglass::views {

struct PictureStyle {
    QSize size{1600, 900};  ///< in pixels; fonts and lines scale with it
    bool dark = false;
};

/// Reads "1600x900". Throws UserError.
QSize parsePictureSize(const QString& text);

/// Renders the chart with its title and caption, for use on a slide.
QImage chartImage(const analysis::Chart& chart, const PictureStyle& style);

/// Returns the title and the subtitle in one line, for a picture that has neither.
std::string captionOf(const analysis::Chart& chart);

struct MagnifiedChart {
    QImage image;
    ChartLayout layout;  ///< in the card's pixels
};

/// Renders the chart as a card of this size shows it, with fonts, lines and markers scaled by `magnification`.
MagnifiedChart magnifiedChart(const analysis::Chart& chart, QSize card, double magnification);

/// Lays the chart out as a picture of this size, without drawing it.
ChartLayout layOutChart(const analysis::Chart& chart, QSize size);

QByteArray pngOf(const QImage& image);

/// Saves a PNG or a PDF, by the path's extension. Never leaves a partial file. Throws UserError.
void savePicture(const analysis::Chart& chart, const std::filesystem::path& path, const PictureStyle& style);

/// Saves a picture of a widget, at its size in logical pixels whatever the screen's scale.
void savePicture(QWidget& widget, const std::filesystem::path& path);

}  // namespace warpglass::views

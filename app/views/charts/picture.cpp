#include "app/views/charts/picture.h"

#include <algorithm>
#include <functional>

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>

#include "app/qt_strings.h"
#include "app/views/charts/canvas.h"
#include "support/posix/files.h"
#include "support/user_error.h"

namespace warpglass::views {
namespace {

using Paint = std::function<void(QCPPainter&)>;

ChartLayout paintMagnified(QCPPainter& painter, const analysis::Chart& chart, QSize layout, double scale,
                           const Theme& theme, bool standsAlone) {
    QCustomPlot plot;
    const Canvas canvas(plot, chart, layout, theme, {}, standsAlone);
    painter.fillRect(painter.viewport(), theme.card);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(scale, scale);
    plot.toPainter(&painter, layout.width(), layout.height());
    return canvas.layout();
}

/// Lays the chart out at about the size of a large card, and magnifies that.
Paint chartPainter(const analysis::Chart& chart, const PictureStyle& style) {
    return [&](QCPPainter& painter) {
        const double scale = std::max(1.0, std::min(style.size.width() / 840.0, style.size.height() / 472.0));
        const QSize layout = (QSizeF(style.size) / scale).toSize();
        paintMagnified(painter, chart, layout, scale, style.dark ? Theme::dark() : Theme::light(), true);
    };
}

QImage imageOf(QSize size, const Paint& paint) {
    QImage image(size, QImage::Format_RGB32);
    image.setText("Software", "Warpglass");  // lets a later export tell that it may replace the file
    {
        QCPPainter painter(&image);
        paint(painter);
    }
    return image;
}

QByteArray pdfOf(QSize size, const Paint& paint) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Warpglass");
    pdf.setResolution(96);
    pdf.setPageLayout(
        {QPageSize(QSizeF(size) * 72 / 96, QPageSize::Point, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    QCPPainter painter(&pdf);
    painter.setMode(QCPPainter::pmVectorized);
    paint(painter);
    painter.end();
    return buffer.data();
}

void save(const std::filesystem::path& path, QSize size, const Paint& paint) {
    const bool asPdf = qtPath(path.extension()).toLower() == ".pdf";
    writeWholeFile(path, (asPdf ? pdfOf(size, paint) : pngOf(imageOf(size, paint))).toStdString());
}

}  // namespace

ChartLayout layOutChart(const analysis::Chart& chart, QSize size) {
    QCustomPlot plot;
    return Canvas(plot, chart, size, Theme::light(), {}, true).layout();
}

QSize parsePictureSize(const QString& text) {
    constexpr QSize least(400, 300);
    constexpr int most = 8000;
    const QRegularExpressionMatch match = QRegularExpression(R"(^\s*(\d+)\s*[xX×]\s*(\d+)\s*$)").match(text);
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (size.expandedTo(least).boundedTo({most, most}) != size) {
        throw UserError("'{}' is no picture size. Write it as 1600x900, from {}x{} to {}x{}", text.toStdString(),
                        least.width(), least.height(), most, most);
    }
    return size;
}

QImage chartImage(const analysis::Chart& chart, const PictureStyle& style) {
    return imageOf(style.size, chartPainter(chart, style));
}

std::string captionOf(const analysis::Chart& chart) {
    return chart.subtitle.empty() ? chart.title : chart.title + " · " + chart.subtitle;
}

MagnifiedChart magnifiedChart(const analysis::Chart& chart, QSize card, double magnification) {
    MagnifiedChart drawn;
    drawn.image = imageOf(card * magnification, [&](QCPPainter& painter) {
        drawn.layout = paintMagnified(painter, chart, card, magnification, Theme::current(), false);
    });
    return drawn;
}

QByteArray pngOf(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

void savePicture(const analysis::Chart& chart, const std::filesystem::path& path, const PictureStyle& style) {
    save(path, style.size, chartPainter(chart, style));
}

void savePicture(QWidget& widget, const std::filesystem::path& path) {
    const QPixmap shown = widget.grab();
    save(path, widget.size(), [&](QCPPainter& painter) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawPixmap(widget.rect(), shown);
    });
}

}  // namespace warpglass::views

#pragma once

#include <functional>
#include <vector>

#include <qcustomplot.h>

#include "app/analysis/charts/chart_data.h"
#include "app/views/charts/chart_layout.h"
#include "app/views/charts/geometry.h"
#include "app/views/common/theme.h"

// Internal to this folder.

namespace warpglass::views {

/// A QCustomPlot set up with one chart at one size. QCustomPlot draws the axes, lines and columns. The rest is
/// painted over them by hand, since keeping marks and labels apart takes pixel positions.
class Canvas {
public:
    static constexpr int lineHeight = 16;

    struct LegendItem {
        QString label;
        QColor colour;
        bool hatched = false;
        bool isDashedLine = false;
    };

    /// With `asPicture`, the chart also gets its title, and the hardware in a caption.
    Canvas(QCustomPlot& target, const analysis::Chart& chart, QSize size, const Theme& colours,
           std::vector<analysis::PointId> selection, bool asPicture);

    /// Returns the nearest mark within hit-test distance, or null.
    const analysis::Mark* markAt(QPointF place) const;

    const ChartLayout& layout() const { return layout_; }

    // The rest is for the functions that draw each kind of chart.

    QCustomPlot& plot;
    const Theme& theme;
    const bool standsAlone;
    const QFont font = interfaceFont(12);
    const QFont smallFont = interfaceFont(11);
    const QFont boldFont = interfaceFont(12, QFont::DemiBold);

    /// The area still free for the chart, its axes and their labels.
    QRect room;

    /// Sets the axis rectangle. Call it before at().
    void placeAxes(QRect inner);
    QPointF at(double x, double y) const { return {plot.xAxis->coordToPixel(x), plot.yAxis->coordToPixel(y)}; }

    /// Shows the axis's labels and its grid.
    void setTicks(QCPAxis* axis, const Scale& scale, bool log, const Column& unit) const;

    /// Both shrink `room` by the space that they use.
    void addLegend(const std::vector<LegendItem>& items);
    void addAxisTitles(const QString& x, const QString& y);

    void addBox(QCPAxis* keyAxis, QCPAxis* valueAxis, double key, double width, const std::vector<double>& samples,
                const QColor& colour);

    /// Adds a variant's marker, or a cross for a wrong result, with a hit-test area. A radius of 0 hides the marker.
    void addMark(const analysis::Mark& mark, analysis::SeriesColour seriesColour, double radius, bool hollow = false);
    void addText(QRectF box, int alignment, const QString& text, const QColor& colour, const QFont& inFont);
    void addPainter(std::function<void(QPainter&)> paint);
    void addTarget(QRectF area, const analysis::Mark& mark) { layout_.targets.push_back({area, mark}); }

    bool isSelected(const analysis::Mark& mark) const;
    int widthOf(const QString& text, bool bold = false) const;
    int widestTick(const Scale& scale, const Column& unit) const;

private:
    class Overlay;

    void clear();
    void addHeading(const analysis::Chart& chart);
    void addFooter(const QString& text);

    QSize size_;
    std::vector<analysis::PointId> selection_;
    Overlay* overlay_ = nullptr;  ///< owned by the plot
    ChartLayout layout_;
};

void draw(Canvas& canvas, const analysis::SweepChart& chart);
void draw(Canvas& canvas, const analysis::RowChart& chart);
void draw(Canvas& canvas, const analysis::ColumnChart& chart);
void draw(Canvas& canvas, const analysis::FlameChart& chart);
void draw(Canvas& canvas, const analysis::RooflineChart& chart);
void draw(Canvas& canvas, const analysis::GridChart& chart);
void draw(Canvas& canvas, const analysis::CodeChart& chart);
void draw(Canvas& canvas, const analysis::Sketch& sketch);
void draw(Canvas& canvas, const Figure& figure);
void draw(Canvas& canvas, const Diagram& diagram);
void draw(Canvas& canvas, const analysis::TimelineChart& chart);
void draw(Canvas& canvas, const timeline::GpuUtilisation& activity);

}  // namespace warpglass::views

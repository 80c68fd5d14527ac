#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <QWidget>

#include "app/analysis/chart.h"

class QCustomPlot;

namespace warpglass {

class Canvas;

/// Shows any Chart. Hovering gives exact values. A click or the arrow keys select a point, and Ctrl adds one.
class ChartView final : public QWidget {
public:
    using Selector = std::function<void(const std::vector<PointId>&)>;

    explicit ChartView(Selector select);
    ~ChartView() override;

    void setChart(Chart chart, std::vector<PointId> selection);
    const Chart& chart() const { return chart_; }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void redraw();
    void pick(PointId point, Qt::KeyboardModifiers modifiers);

    Selector select_;
    Chart chart_;
    std::vector<PointId> selection_;
    QCustomPlot* plot_;
    std::unique_ptr<Canvas> canvas_;
};

}  // namespace warpglass

#pragma once

#include <QWidget>

#include "profiling/timeline/marks.h"

namespace warpglass {

/// How long some events took. Hovering gives a bar's limits and its count.
class HistogramView final : public QWidget {
public:
    HistogramView();

    void setHistogram(Histogram histogram);
    const Histogram& histogram() const { return histogram_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// The whole height that a bar could take.
    QRectF slotOf(std::size_t bin) const;

    Histogram histogram_;
};

}  // namespace warpglass

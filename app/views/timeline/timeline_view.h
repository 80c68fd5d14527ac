#pragma once

#include <optional>

#include <QAbstractScrollArea>

#include "app/models/results/trace_model.h"
#include "app/views/timeline/timeline_painter.h"

namespace warpglass::views {

/// Shows a model's timeline. The wheel and W and S zoom. A and D pan, as does dragging the ruler, or dragging with
/// Shift or the middle button. Dragging across the lanes, or clicking a range, selects a range. F frames the selection.
/// A click on a label folds its lane, and a drag moves it.
class TimelineView final : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit TimelineView(models::TraceModel& model);

    /// Returns the current view as a chart to export.
    analysis::Chart chart() const;
    const TimelineLayout& layout() const { return layout_; }

    /// Returns all that is known of the selected event or range, in several lines, or nothing.
    std::string selectionDetails() const;

    const timeline::LaneArrangement& lanes() const { return lanes_; }
    void setLanes(timeline::LaneArrangement lanes);

    /// Lets the lines get too thin for their labels, so that all are in sight.
    void setFitsAllLanes(bool fits);
    bool fitsAllLanes() const { return fitsAllLanes_; }

    /// Sets the visible time span. Zooming in on part of the trace stops following the newest events.
    void setView(timeline::TimeSpan view);
    void showAll();

    /// Zooms to a time span and tints it, without selecting it.
    void reveal(timeline::TimeSpan span);

    /// Goes to the next or the previous highlighted event.
    void stepThroughHighlights(bool forward);

    /// Selects an event, and zooms and scrolls to it.
    void goTo(const timeline::EventKey& event);

    /// Keeps the newest events visible, at the current zoom.
    void setFollowing(bool following);
    bool following() const { return following_; }

signals:
    void viewChanged();

    /// Emitted with the whole name of a program's kernel.
    void explainWanted(const std::string& kernel);

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Drag {
        double fromX = 0;
        timeline::TimeScale scale;  ///< at the start of the drag
        bool pans = false;
        bool moved = false;
        timeline::TimeSpan range;
    };

    void refresh();
    void showWork();
    void tellSight();
    void scrollToSelected();
    void releaseLabel(QPointF point);
    void showTooltip(QPoint onScreen);
    std::string kernelAt(QPointF point) const;
    void click(QPointF point);
    void zoom(double factor);
    void frameSelection();
    std::optional<TimelineLayout::Hit> focus() const;
    timeline::TimeSpan whole() const { return model_.timeline()->span(); }
    timeline::TimeSpan view() const { return view_.value_or(whole()); }

    models::TraceModel& model_;
    TimelineLayout layout_;
    TimelinePainter painter_;
    std::optional<timeline::TimeSpan> view_;  ///< none shows all, however long the trace grows
    bool following_ = true;
    std::optional<timeline::TimeSpan> spotlight_;
    std::optional<timeline::EventKey> selected_;
    std::string selectedDetails_;     ///< kept while the event is within a fold
    bool scrollsToSelected_ = false;  ///< again, once its row is known
    timeline::LaneArrangement lanes_;
    bool fitsAllLanes_ = false;
    std::optional<std::size_t> draggedTrack_;
    std::optional<QPointF> pointer_;
    std::optional<Drag> drag_;
};

}  // namespace warpglass::views

#pragma once

#include <QSplitter>

#include "app/views/table_view.h"
#include "app/views/timeline/histogram_view.h"
#include "app/views/timeline/timeline_tools.h"

namespace warpglass {

/// A timeline above its tables, and the links between the two. The timeline takes the height that its lanes need,
/// until the user drags the handle. With no events it is hidden.
class TracePane final : public QSplitter {
public:
    /// `tables` goes under the timeline. The owner gives the tools and the histogram their places.
    TracePane(TraceModel& model, QWidget* tables);

    TimelineView& timeline() { return *timeline_; }
    TimelineTools& tools() { return *tools_; }
    HistogramView& histogram() { return *histogram_; }

    /// The table in sight, or null. If it is a summary, its selected rows light up their events.
    void setTable(TableView* table);

    /// Rows change places as their totals change. While `update` does that, what is lit stays lit, and setTable() then
    /// selects the rows of the same names.
    void whileRowsMove(const std::function<void()>& update);

    /// Gives the timeline's room to what is under it.
    void setFolded(bool folded);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void fitTimeline();
    void lightRows();
    void lightMatches(const QString& text);

    TraceModel& model_;
    TimelineView* timeline_;
    TimelineTools* tools_;
    HistogramView* histogram_ = new HistogramView;
    TableView* table_ = nullptr;
    QMetaObject::Connection tableSelection_;
    bool folded_ = false;
    bool sizedByUser_ = false;
    bool restoring_ = false;
};

}  // namespace warpglass

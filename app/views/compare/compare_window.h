#pragma once

#include <array>

#include <QLineEdit>

#include "app/models/results/compare_session.h"
#include "app/models/runs/run_history_model.h"
#include "app/models/session/shown_run.h"
#include "app/views/charts/chart_view.h"
#include "app/views/common/banner.h"
#include "app/views/common/widgets.h"
#include "app/views/export/save_dialog.h"
#include "app/views/results/headline.h"
#include "app/views/tables/table_view.h"

namespace warpglass::views {

/// A window that compares any two runs: a verdict, a chart of the changes, and a table. It offers the main window's
/// runs, and deletes itself when it is closed.
class CompareWindow final : public QWidget {
public:
    /// The "after" side starts as the shown run, and "before" as the first overlaid run, or else the next of its
    /// kind in the list.
    CompareWindow(const models::RunHistoryModel& history, const models::ShownRun& shown, QWidget& parent);

    models::CompareSession& compared() { return compared_; }

private:
    QWidget* makeBar();
    QWidget* makeChartCard();
    QWidget* makeTableCard();
    void addExports(QMenu& menu);
    void fillChoices(QMenu& menu, models::CompareSession::Side side);
    void beginWith(const models::ShownRun& run);
    void refresh();
    void showReport();

    /// Returns the current tab's report. There must be a comparison.
    const analysis::ComparedReport& report() const;

    const models::RunHistoryModel& history_;
    models::CompareSession compared_;
    std::array<QToolButton*, 2> pickers_{};
    QToolButton* exporting_ = makeMenuButton("Export");
    QLabel* question_ = new ElidedLabel("question");
    AnswerLabel* answer_ = new AnswerLabel("comparisonAnswer");
    Banner* banner_ = new Banner;
    QLabel* subtitle_ = new ElidedLabel("muted");
    ChartView* chart_ = new ChartView([](const std::vector<analysis::PointId>&) {});
    QTabBar* tabs_ = makeTabs("Compared tables");
    QLineEdit* filter_ = makeSearchField("comparisonFilter", "Filter");
    TableView* table_ = new TableView;
    QLabel* note_ = makeWrappingLabel("note");
    SaveDialog saveDialog_;
};

}  // namespace warpglass::views

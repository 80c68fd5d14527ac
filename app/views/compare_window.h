#pragma once

#include <array>

#include <QLineEdit>

#include "app/models/compare_session.h"
#include "app/models/session.h"
#include "app/views/charts/chart_view.h"
#include "app/views/headline.h"
#include "app/views/saver.h"
#include "app/views/table_view.h"
#include "app/views/widgets.h"

namespace warpglass {

/// Any two runs against each other: an answer, a chart of what changed, and a table. It stands beside the main window,
/// whose list of runs it offers, and deletes itself when it is closed.
class CompareWindow final : public QWidget {
public:
    /// It begins with the run on show, after the one drawn over it, or else the one listed under it.
    CompareWindow(Session& session, QWidget& parent);

    CompareSession& compared() { return compared_; }

private:
    QWidget* makeBar();
    QWidget* makeChartCard();
    QWidget* makeTableCard();
    void addExports(QMenu& menu);
    void fillChoices(QMenu& menu, CompareSession::Side side);
    void beginWithShownRun();
    void refresh();
    void showReport();

    /// That of the current tab. There must be a comparison.
    const ComparedReport& report() const;

    Session& session_;
    CompareSession compared_;
    std::array<QToolButton*, 2> pickers_{};
    QToolButton* exporting_ = makeMenuButton("Export");
    QLabel* question_ = new ElidedLabel("question");
    AnswerLabel* answer_ = new AnswerLabel("comparisonAnswer");
    Banner* banner_ = new Banner;
    QLabel* subtitle_ = new ElidedLabel("muted");
    ChartView* chart_ = new ChartView([](const std::vector<PointId>&) {});
    QTabBar* tabs_ = makeTabs("Compared tables");
    QLineEdit* filter_ = makeSearchField("comparisonFilter", "Filter");
    TableView* table_ = new TableView;
    QLabel* note_ = makeWrappingLabel("note");
    Saver saver_;
};

}  // namespace warpglass

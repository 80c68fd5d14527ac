#pragma once

#include <string>
#include <vector>

#include <QFrame>

#include "app/models/workspace.h"
#include "app/views/charts/chart_view.h"
#include "app/views/widgets.h"

namespace warpglass {

/// A chart under its title. Which chart, and what stands around it, is up to the two kinds below.
class ChartCard : public QFrame {
public:
    ChartView& view() { return *chartView; }

protected:
    explicit ChartCard(Workspace& source);

    void showChart(const Chart& chart, const std::string& subtitle);
    void showNothing(const std::string& title);

    Workspace& workspace;
    QHBoxLayout* firstRow;
    QHBoxLayout* secondRow;
    ChartView* chartView;

private:
    QLabel* title_;
    QLabel* subtitle_;
};

/// Time, throughput and the rest, with a menu for the axis and for each parameter that is held still.
class MainChartCard final : public ChartCard {
public:
    explicit MainChartCard(Workspace& source);

private:
    void refresh();
    void showMenus(const Scene& scene);

    QTabBar* tabs_;
    std::vector<QToolButton*> menuButtons_;
};

class BreakdownCard final : public ChartCard {
public:
    explicit BreakdownCard(Workspace& source);

private:
    void refresh();

    QTabBar* tabs_;
};

}  // namespace warpglass

#pragma once

#include <QAction>
#include <QMainWindow>

#include "app/views/chart_card.h"
#include "app/views/details_card.h"
#include "app/views/exporter.h"

namespace warpglass {

/// The menus, their shortcuts, and when each command is possible.
class Actions final : public QObject {
public:
    Actions(QMainWindow& window, Session& session, ChartCard& chart, ChartCard& breakdown, DetailsCard& details);

    // Those that have buttons too.
    QAction* run;
    QAction* addToRun;
    QAction* stop;
    QAction* replay;
    QAction* pause;
    QAction* nextPoint;
    QAction* skip;
    QAction* open;
    QAction* compare;
    QAction* present;
    QMenu* exportMenu;
    QMenu* lessonMenu;

private:
    void addFileMenu();
    void addExports();
    void addRunMenu();
    void addViewMenu();
    void addHelpMenu();
    void refreshExports();
    void refresh();

    QMainWindow& window_;
    Session& session_;
    ChartCard& chart_;
    ChartCard& breakdown_;
    DetailsCard& details_;
    Exporter exporter_;
    QList<QAction*> needingScene_;
    QList<QAction*> ofBreakdown_;
    QList<QAction*> ofTimeline_;
};

}  // namespace warpglass

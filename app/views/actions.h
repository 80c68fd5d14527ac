#pragma once

#include <QAction>
#include <QMainWindow>

#include "app/models/session.h"
#include "app/views/chart_card.h"
#include "app/views/details_card.h"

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
    QAction* lesson;
    QMenu* exportMenu;
    QMenu* lessonMenu;

private:
    void addFileMenu(ChartCard& breakdown);
    void addRunMenu();
    void addViewMenu();
    void addHelpMenu();
    void refresh();

    QMainWindow& window_;
    Session& session_;
    ChartCard& chart_;
    DetailsCard& details_;
};

}  // namespace warpglass

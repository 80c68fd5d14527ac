#pragma once

#include <functional>

#include <QMenu>

#include "app/views/chart_card.h"
#include "app/views/details_card.h"
#include "app/views/exporter.h"

namespace warpglass {

/// All that the main window can save or copy. Each card offers its own share as a context menu.
class ExportMenu final : public QMenu {
public:
    ExportMenu(QWidget& window, Session& session, ChartCard& chart, ChartCard& breakdown, DetailsCard& details);

    /// Its place is in the File menu.
    QAction* saveRecordingAction() const { return saveRecording_; }

private:
    void addExport(QWidget* card, const char* name, const QString& text, const QKeySequence& shortcut,
                   const std::function<void()>& perform);
    std::function<void()> onTable(const std::function<void(TableView&)>& perform);
    void addSaving();
    void addCopying();
    void addSettings();
    void refresh();

    Session& session_;
    ChartCard& chart_;
    ChartCard& breakdown_;
    DetailsCard& details_;
    TimelineView& timeline_;
    Exporter exporter_;
    QAction* saveRecording_;
    QList<QAction*> needingRun_;
};

}  // namespace warpglass

#pragma once

#include <map>
#include <string>

#include <QCheckBox>
#include <QFrame>
#include <QLineEdit>
#include <QStackedWidget>
#include <QToolButton>

#include "app/models/workspace.h"
#include "app/views/explain_view.h"
#include "app/views/source_view.h"
#include "app/views/table_view.h"
#include "app/views/timeline/findings_view.h"
#include "app/views/timeline/trace_pane.h"

namespace warpglass {

/// The timeline and the tables, a tab each, of the selected points or of a program. Points also have their source.
class DetailsCard final : public QFrame {
public:
    explicit DetailsCard(Workspace& workspace);

    /// Null on the Explain, Findings and Source tabs.
    TableView* currentTable() const;

    /// That, or the findings or the explanation as a table.
    TableView* tableToExport();
    TracePane& trace() { return *trace_; }

    /// By a report's name, or "explain" or "source". A tab that this scene lacks is shown as soon as one has it.
    void showTab(const std::string& name);
    void focusFilter();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void placeFilter();
    void refresh();
    std::vector<const Table*> tablesToShow() const;
    void showTitle(const Scene& scene);
    void showCurrentTab();
    TableView* viewFor(const std::string& name);
    void selectFromResults();

    Workspace& workspace_;
    QHBoxLayout* heading_ = spaced(new QHBoxLayout, {}, 5);
    QHBoxLayout* tabRow_ = spaced(new QHBoxLayout, {}, 0);
    QLabel* title_;
    QLabel* subtitle_;
    QTabBar* tabs_;
    QToolButton* moreReports_;
    QCheckBox* withPublished_ = new QCheckBox("Beside published");
    QLineEdit* filter_ = makeSearchField("filter", "Filter");
    QStackedWidget* pages_ = new QStackedWidget;
    QLabel* note_;
    SourceView* source_ = new SourceView;
    ExplainView* explain_ = new ExplainView;
    FindingsView* findings_;
    TracePane* trace_;
    std::map<std::string, TableView*> views_;
    std::vector<std::string> tabNames_;
    std::string subject_;  ///< the experiment, which a search is not kept beyond
    std::string wantedTab_ = "results";
    bool refreshing_ = false;
};

}  // namespace warpglass

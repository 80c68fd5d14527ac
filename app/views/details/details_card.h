#pragma once

#include <map>
#include <memory>

#include <QFrame>
#include <QLineEdit>

#include "app/models/session/session.h"
#include "app/views/common/widgets.h"
#include "app/views/details/details_page.h"
#include "app/views/details/tab_groups.h"

namespace warpglass::views {

/// The tables and other tabs of the selected point, or of a program. details_page.h lists the tabs' pages.
class DetailsCard final : public QFrame {
public:
    DetailsCard(models::Session& session, TimelineCard& timeline);

    /// Returns null if the current tab is not a table.
    TableView* currentTable() const;

    /// Returns the current tab as a table, or null if it has none to export.
    TableView* tableToExport();

    QLineEdit& filter() { return *filter_; }

    /// Takes a tab's or a report's name. A tab that is missing now is shown as soon as it appears.
    void showTab(const std::string& name);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut();
    std::string selectedKernel() const;
    void enableExplain();
    void showRow(const std::string& table, const std::string& name);
    void refresh();
    void showSource(const lines::SourcePlace& place);
    void showTitle();
    const DetailsTab& currentTab() const;
    void showCurrentTab();
    TableView& viewFor(const std::string& name);

    models::ResultsModel& results_;
    TimelineCard& timeline_;
    QHBoxLayout* options_ = spaced(new QHBoxLayout, {}, 5);
    QLabel* title_ = new ElidedLabel("note");
    TabGroups* tabGroups_;
    QLineEdit* filter_ = makeSearchField("filter", "Filter");
    QStackedWidget* stack_ = new QStackedWidget;
    QLabel* note_ = makeWrappingLabel("note");

    bool updating_ = false;
    std::map<std::string, TableView*> views_;
    DetailsContext context_;
    QAction* explain_ = new QAction("E&xplain This Kernel…", this);
    std::vector<std::unique_ptr<DetailsPage>> pages_;
    std::vector<DetailsTab> tabs_;  ///< never empty
    std::string experiment_;        ///< the timeline's search is cleared when this changes
    std::string wantedTab_ = "results";
};

}  // namespace warpglass::views

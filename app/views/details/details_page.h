#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <QHBoxLayout>
#include <QStackedWidget>

#include "app/models/results/results_model.h"
#include "app/models/session/navigator.h"
#include "app/models/workbench/workbench_controller.h"
#include "app/views/tables/table_view.h"
#include "app/views/timeline/timeline_card.h"

namespace warpglass::views {

/// The question that a tab answers.
enum class TabGroup : std::uint8_t { HowFast, Why, WhatRan, Yours };

struct DetailsTab {
    std::string name;  ///< stays the same between refreshes
    QString title;
    QWidget* widget = nullptr;  ///< a TableView gets the filter field and the table exports
    QString note;               ///< under the widget
    QWidget* option = nullptr;  ///< a control beside the note, shown while this tab is current
    TabGroup group = TabGroup::HowFast;
    bool isMain = true;               ///< otherwise it is only in its group's menu
    std::function<Table()> exported;  ///< what to export, for a widget that is not a table
};

/// What the details card gives its pages. It outlives them.
struct DetailsContext {
    models::ResultsModel& results;
    models::RunHistoryModel& history;
    const models::Navigator& navigator;
    models::WorkbenchController& workbench;
    TimelineCard& timeline;
    QStackedWidget& stack;  ///< a page adds its widgets here
    QHBoxLayout& options;   ///< a page adds its DetailsTab::option controls here

    /// Returns the view for a table's name, which is made on first use.
    std::function<TableView&(const std::string& name)> tableView;

    std::function<void(const std::string& name)> showTab;

    /// Opens the Source tab at a line of the selected variant.
    std::function<void(const lines::SourcePlace&)> showSource;

    /// Opens a summary's tab, and selects the row with this name.
    std::function<void(const std::string& table, const std::string& name)> showRow;

    /// True while the card changes its widgets, so a changed selection is not the user's doing.
    const bool& updating;
};

/// Supplies the details card with one tab, several, or none, depending on what is shown.
class DetailsPage {
public:
    virtual ~DetailsPage() = default;

    /// Updates the page's widgets from the results, and returns its tabs.
    virtual std::vector<DetailsTab> refresh() = 0;

    /// Goes to a line of the selected variant, if the page shows source.
    virtual void goTo(const lines::SourcePlace& /*place*/) {}
};

/// The pages, in the order of their tabs. To add one, define its function in a new file here, and add a line.
#define WARPGLASS_DETAILS_PAGES(EACH) \
    EACH(makeResultsPage)             \
    EACH(makeExplainPage)             \
    EACH(makeFindingsPage)            \
    EACH(makeJobPage)                 \
    EACH(makeSourcePage)              \
    EACH(makeTablesPage)              \
    EACH(makeReadingsPage)            \
    EACH(makeNotesPage)

#define WARPGLASS_DECLARE_PAGE(make) std::unique_ptr<DetailsPage> make(const DetailsContext& context);
WARPGLASS_DETAILS_PAGES(WARPGLASS_DECLARE_PAGE)
#undef WARPGLASS_DECLARE_PAGE

}  // namespace warpglass::views

#include "app/views/details/details_card.h"

#include <algorithm>

#include <QScopedValueRollback>

#include "app/qt_strings.h"
#include "app/views/program/explain_offer.h"
#include "app/views/timeline/timeline_view.h"
#include "profiling/reports/activity_reports.h"
#include "support/find_by_name.h"

namespace warpglass::views {

DetailsCard::DetailsCard(models::Session& session, TimelineCard& timeline)
    : results_(session.results),
      timeline_(timeline),
      tabGroups_(new TabGroups([this](const std::string& name) { showTab(name); })),
      context_{results_,
               session.history,
               session.navigator,
               session.workbench,
               timeline,
               *stack_,
               *options_,
               std::bind_front(&DetailsCard::viewFor, this),
               std::bind_front(&DetailsCard::showTab, this),
               std::bind_front(&DetailsCard::showSource, this),
               std::bind_front(&DetailsCard::showRow, this),
               updating_} {
    setObjectName("card");
    title_->setObjectName("selected");
    filter_->setToolTip("Keeps the rows that match every word, as in: naive n=1024");
    layOut();

#define ADD_PAGE(make) pages_.push_back(make(context_));
    WARPGLASS_DETAILS_PAGES(ADD_PAGE)
#undef ADD_PAGE

    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& text) {
        const QScopedValueRollback guard(updating_, true);
        if (TableView* const view = currentTable()) view->proxy().setFilter(text);
    });
    explain_->setObjectName("explainKernel");
    addAction(explain_);
    const auto offer = [this, &session](const std::string& kernel) {
        if (offerToExplain(*this, session.program, session.navigator.shown(), kernel)) wantedTab_ = "explain";
    };
    connect(explain_, &QAction::triggered, this, [this, offer] { offer(selectedKernel()); });
    connect(&timeline.view(), &TimelineView::explainWanted, this, offer);
    connect(&results_, &models::ResultsModel::viewStateChanged, this, &DetailsCard::refresh);
    connect(&results_.trace(), &models::TraceModel::tablesChanged, this, &DetailsCard::refresh);
    refresh();
}

void DetailsCard::layOut() {
    title_->setAlignment(Qt::AlignRight);
    title_->setContentsMargins(0, 0, paneButtonsWidth, 0);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QSizePolicy keepsItsPlace(QSizePolicy::Preferred, QSizePolicy::Fixed);
    keepsItsPlace.setRetainSizeWhenHidden(true);
    filter_->setSizePolicy(keepsItsPlace);
    stack_->setMinimumHeight(60);

    auto* const heading = new QWidget;
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);  // the tabs never widen the window
    auto* const grid = spaced(new QGridLayout(heading), {0, 0, 0, 1}, 0);
    grid->addWidget(tabGroups_, 0, 0, 2, 1, Qt::AlignBottom);
    grid->addWidget(title_, 0, 1);
    grid->addWidget(filter_, 1, 1, Qt::AlignRight);
    grid->setColumnStretch(1, 1);

    auto* const pageRow = spaced(new QHBoxLayout, {}, 0);
    pageRow->addWidget(stack_, 1);
    pageRow->addWidget(&timeline_.histogram());
    auto* const noteRow = spaced(new QHBoxLayout, {}, 8);
    noteRow->addWidget(note_, 1);
    noteRow->addLayout(options_);
    auto* const layout = spaced(new QVBoxLayout(this), {10, 4, 10, 3}, 0);
    layout->addWidget(heading);
    layout->addLayout(pageRow, 1);
    layout->addLayout(noteRow);
}

void DetailsCard::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int marginsAndNarrowestFilter = 120;
    tabGroups_->fitInto(width() - marginsAndNarrowestFilter);
}

TableView* DetailsCard::currentTable() const {
    return dynamic_cast<TableView*>(currentTab().widget);
}

TableView* DetailsCard::tableToExport() {
    if (!currentTab().exported) return currentTable();
    const Table table = currentTab().exported();
    TableView& view = viewFor(table.name);
    view.setTable(table, {});
    return &view;
}

TableView& DetailsCard::viewFor(const std::string& name) {
    TableView*& view = views_[name];
    if (view == nullptr) {
        view = new TableView;
        view->setObjectName(qt(name));
        stack_->addWidget(view);
        connect(view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &DetailsCard::enableExplain);
    }
    return *view;
}

/// Returns the whole name of the program's kernel whose row is selected, or an empty string.
std::string DetailsCard::selectedKernel() const {
    const TableView* const view = tabs_.empty() ? nullptr : currentTable();
    if (view == nullptr || !results_.trace().ofProgram() || view->table().name != "cuda_gpu_kern_sum") return "";
    const std::vector<std::size_t> rows = view->selectedRows();
    const auto* const name = rows.empty() ? nullptr : std::get_if<std::string>(&view->table().rows[rows.back()].back());
    return name != nullptr ? *name : "";
}

void DetailsCard::enableExplain() {
    explain_->setVisible(!selectedKernel().empty());
}

void DetailsCard::showTab(const std::string& name) {
    wantedTab_ = name;
    if (findNamed(tabs_, name) == nullptr && findNamed(reports::onDemandReports(), name) != nullptr)
        results_.trace().addReport(name);
    showCurrentTab();
}

void DetailsCard::showSource(const lines::SourcePlace& place) {
    showTab("source");
    for (const auto& page : pages_) page->goTo(place);
}

void DetailsCard::showRow(const std::string& table, const std::string& name) {
    showTab(table);
    TableView& view = viewFor(table);
    const std::vector<Row>& rows = view.table().rows;
    const auto row = std::ranges::find(rows, Cell(name), [](const Row& cells) { return cells.back(); });
    if (row != rows.end()) view.selectRows({static_cast<std::size_t>(row - rows.begin())});
}

void DetailsCard::refresh() {
    const QScopedValueRollback guard(updating_, true);
    const std::string experiment = results_.viewState() ? results_.viewState()->resultSet->descriptor().name : "";
    if (std::exchange(experiment_, experiment) != experiment) timeline_.search().clear();

    std::vector<DetailsTab> tabs;
    timeline_.whileRowsMove([&] {
        for (const auto& page : pages_) std::ranges::move(page->refresh(), std::back_inserter(tabs));
    });
    if (tabs.empty()) return;  // a program's tables are still being summed
    tabs_ = std::move(tabs);
    std::vector<DetailsTab> offered;
    if (results_.trace().timeline()->eventCount() > 0) {
        for (const reports::ReportName& report : reports::onDemandReports())
            offered.push_back(
                {.name = std::string(report.name), .title = qt(report.title), .group = TabGroup::WhatRan});
    }
    tabGroups_->setTabs(tabs_, offered);
    showTitle();
    showCurrentTab();
}

void DetailsCard::showTitle() {
    const analysis::ViewState* const viewState = results_.viewState().get();
    if (viewState == nullptr || viewState->selection.empty())
        return title_->setText(results_.trace().ofProgram() ? "" : "No point is selected");
    const std::size_t count = viewState->selection.size();
    title_->setText(count == 1 ? qt(viewState->resultSet->pointLabel(viewState->selection.back()))
                               : QString("%1 points, side by side").arg(count));
    title_->setWhatsThis(
        plainTooltip(title_->text() + "\nThe tabs are of the selected point. Ctrl+click another to compare them."));
    title_->setToolTip(title_->whatsThis());
}

const DetailsTab& DetailsCard::currentTab() const {
    const DetailsTab* const wanted = findNamed(tabs_, wantedTab_);
    if (wanted != nullptr) return *wanted;
    // A program has no Results tab, and opens on its first table of activity.
    const auto table = std::ranges::find_if(tabs_, [](const DetailsTab& tab) {
        return tab.group == TabGroup::WhatRan && dynamic_cast<TableView*>(tab.widget) != nullptr;
    });
    return table != tabs_.end() ? *table : tabs_.front();
}

void DetailsCard::showCurrentTab() {
    const QScopedValueRollback guard(updating_, true);
    const DetailsTab& tab = currentTab();
    tabGroups_->setCurrent(tab.name);

    // Each table has a filter of its own, since a kernel's name would empty the others.
    if (tab.widget != stack_->currentWidget()) {
        stack_->currentWidget()->setProperty("filter", filter_->text());
        stack_->setCurrentWidget(tab.widget);
        filter_->setText(tab.widget->property("filter").toString());
    }
    timeline_.setTable(currentTable());
    enableExplain();
    filter_->setVisible(currentTable() != nullptr);
    for (int i = 0; i < options_->count(); ++i)
        options_->itemAt(i)->widget()->setVisible(options_->itemAt(i)->widget() == tab.option);
    note_->setText(tab.note);
    note_->setVisible(!tab.note.isEmpty());
}

}  // namespace warpglass::views

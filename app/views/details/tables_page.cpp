// A tab for each table of activity: the selected points', or a program's.

#include <QCheckBox>

#include "app/qt_strings.h"
#include "app/views/details/details_page.h"
#include "profiling/reports/summaries.h"
#include "support/find_by_name.h"

namespace warpglass::views {
namespace {

TabGroup groupOf(const Table& table, bool ofExperiment, bool ofCounters) {
    if (ofCounters) return table.name.starts_with("replayed_") ? TabGroup::WhatRan : TabGroup::Why;
    if (ofExperiment && (table.name == "counters" || table.name == "lines")) return TabGroup::Why;
    return ofExperiment && (table.name == "samples" || table.name == "listing" || table.name == "published")
               ? TabGroup::HowFast
               : TabGroup::WhatRan;
}

class TablesPage final : public DetailsPage {
public:
    explicit TablesPage(const DetailsContext& context) : context_(context) {
        withPublished_->setObjectName("withPublished");
        context.options.addWidget(withPublished_);
        QObject::connect(withPublished_, &QCheckBox::clicked, withPublished_, [this](bool on) {
            context_.results.changeOptions([&](analysis::ViewOptions& options) { options.withPublished = on; });
        });
    }

    std::vector<DetailsTab> refresh() override {
        const analysis::ViewState* const viewState = context_.results.viewState().get();
        const VariantColours variants =
            viewState != nullptr ? variantColours(viewState->resultSet->descriptor()) : VariantColours();
        const bool offersPublished =
            viewState != nullptr && viewState->hasPublishedTables && !context_.results.trace().range();
        withPublished_->setChecked(context_.results.viewOptions().withPublished);

        std::vector<DetailsTab> tabs;
        for (const Table* table : tables()) {
            TableView& view = context_.tableView(table->name);
            view.setTable(*table, variants);
            view.describeParameters(viewState != nullptr ? viewState->resultSet->descriptor() : Descriptor());
            constexpr std::size_t longestTitle = 14;
            const bool titleTooLong = table->name == "listing" && table->title.size() > longestTitle;
            tabs.push_back(
                {.name = table->name,
                 .title = titleTooLong ? "Values" : qt(table->title),
                 .widget = &view,
                 .note = table->rows.empty() ? "" : qt(titleTooLong ? table->title : table->note),
                 .option = offersPublished && reports::findSummary(table->name) != nullptr ? withPublished_ : nullptr,
                 .group = groupOf(*table, viewState != nullptr, context_.results.trace().source().counted != nullptr),
                 .isMain = reports::findSummary(table->name) != nullptr ||
                           (viewState == nullptr && !context_.results.trace().source().tables.empty())});
        }
        return tabs;
    }

private:
    /// A selected range belongs to one point, so its summaries replace those of several points side by side.
    std::vector<const Table*> tables() const {
        const analysis::ViewState* const viewState = context_.results.viewState().get();
        const models::TraceModel& trace = context_.results.trace();
        if (viewState == nullptr && !trace.ofProgram()) return {};
        std::vector<const Table*> found;
        // ResultsPage shows the first of an experiment's tables.
        for (const Table& table :
             viewState != nullptr ? std::span(viewState->tables).subspan(1) : std::span(trace.tables())) {
            const Table* const inRange = trace.range() ? findNamed(trace.tables(), table.name) : nullptr;
            found.push_back(inRange != nullptr ? inRange : &table);
        }
        // A report that was added from the tabs' menu is of the point whose timeline is shown.
        if (viewState != nullptr && trace.tables().size() > reports::summaries().size())
            found.push_back(&trace.tables().back());
        return found;
    }

    const DetailsContext& context_;
    QCheckBox* withPublished_ = new QCheckBox("Beside published");
};

}  // namespace

std::unique_ptr<DetailsPage> makeTablesPage(const DetailsContext& context) {
    return std::make_unique<TablesPage>(context);
}

}  // namespace warpglass::views

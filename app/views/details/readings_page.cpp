// The tabs of a program's memory and GPU metrics.

#include "app/qt_strings.h"
#include "app/views/details/details_page.h"

namespace warpglass::views {
namespace {

class ReadingsPage final : public DetailsPage {
public:
    explicit ReadingsPage(const DetailsContext& context) : context_(context) {}

    std::vector<DetailsTab> refresh() override {
        const models::TraceModel& trace = context_.results.trace();
        if (!trace.ofProgram()) return {};
        // While a range is being judged, the last tables stay.
        if (trace.findings() || !trace.range())
            tables_ = trace.findings() ? trace.findings()->readings : std::vector<Table>();
        std::vector<DetailsTab> tabs;
        for (const Table& table : tables_) {
            TableView& view = context_.tableView(table.name);
            view.setTable(table, {});
            tabs.push_back({.name = table.name,
                            .title = qt(table.title),
                            .widget = &view,
                            .note = qt(table.note),
                            .group = TabGroup::WhatRan,
                            .isMain = false});
        }
        return tabs;
    }

private:
    const DetailsContext& context_;
    std::vector<Table> tables_;
};

}  // namespace

std::unique_ptr<DetailsPage> makeReadingsPage(const DetailsContext& context) {
    return std::make_unique<ReadingsPage>(context);
}

}  // namespace warpglass::views

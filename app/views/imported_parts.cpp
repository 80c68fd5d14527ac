#include "app/views/imported_parts.h"

#include <algorithm>
#include <iterator>

#include "app/analysis/facts.h"
#include "app/analysis/table_charts.h"
#include "app/models/qt_text.h"
#include "support/lookup.h"

namespace warpglass {

QWidget* makeFileFacts(const ProgramSession& program) {
    auto* const list = new QWidget;
    list->setObjectName("fileFacts");
    auto* const column = spaced(new QVBoxLayout(list), {}, 1);
    QObject::connect(&program, &ProgramSession::changed, list, [column, &program] {
        clearLayout(*column);
        if (!program.showsImport()) return;
        std::vector<Fact> facts = runFacts(*program.recording());
        std::ranges::move(machineFacts(*program.recording()), std::back_inserter(facts));
        for (const std::string& notice : program.recording()->notices()) facts.push_back({"Note", notice + '.'});
        for (const Fact& fact : facts) {
            column->addWidget(makeLabel(qt(fact.label).toUpper(), "section"));
            QLabel* const value = makeWrappingLabel("");
            value->setText(breakable(qt(fact.value)));
            value->setContentsMargins(7, 0, 0, 0);
            column->addWidget(value);
        }
    });
    return list;
}

TotalsCard::TotalsCard(Workspace& source) : ChartCard(source) {
    chartView->setObjectName("totals");
    choice_->setObjectName("totalsChoice");
    firstRow->addWidget(choice_);
    connect(choice_->menu(), &QMenu::aboutToShow, this, [this] {
        choice_->menu()->clear();
        for (const Table& table : workspace.trace().tables()) {
            addChoice(*choice_->menu(), qt(table.title), view().chart().title.starts_with(table.title),
                      [this, name = table.name] {
                          chosen_ = name;
                          refresh();
                      });
        }
    });
    connect(&workspace.trace(), &TraceModel::tablesChanged, this, &TotalsCard::refresh);
}

void TotalsCard::refresh() {
    const TraceModel& trace = workspace.trace();
    const std::vector<Table>& tables = trace.tables();
    if (!trace.ofProgram() || tables.empty()) return;
    const Table* table = findNamed(tables, chosen_);
    if (table == nullptr) {
        // With no events, the chart beside this one has the main table already.
        table = &mainTable(tables);
        const auto other = std::ranges::find_if(
            tables, [&](const Table& one) { return &one != table && one.name.starts_with("cuda"); });
        if (!trace.source().tables.empty() && tables.size() > 1)
            table = other != tables.end() ? &*other : &tables[table == tables.data() ? 1 : 0];
    }
    showChart(totalsChart(trace.source(), *table, trace.source().tables.empty() ? 6 : 10), "");
}

}  // namespace warpglass

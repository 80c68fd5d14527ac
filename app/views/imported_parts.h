#pragma once

#include "app/models/session.h"
#include "app/views/chart_card.h"

// What the window shows for another tool's file, in place of a form and of a program's output.

namespace warpglass {

/// The file's name, its format, what it holds and where it was recorded.
QWidget* makeFileFacts(const ProgramSession& program);

/// The largest rows of a table, with a menu of the tables.
class TotalsCard final : public ChartCard {
public:
    explicit TotalsCard(Workspace& source);

private:
    void refresh();

    QToolButton* choice_ = makeMenuButton("Table", "link");
    std::string chosen_;
};

}  // namespace warpglass

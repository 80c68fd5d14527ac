#include "app/views/workbench/code_comparison.h"

#include <algorithm>

#include "app/models/workbench/attempts.h"
#include "app/qt_strings.h"
#include "app/views/common/widgets.h"
#include "app/views/workbench/code_editor.h"
#include "app/views/workbench/margin_key.h"

namespace warpglass::views {

CodeComparison::CodeComparison() {
    auto* const row = spaced(new QHBoxLayout(this), {}, 10);
    for (Pane& pane : panes_) {
        pane = {new QWidget, new ElidedLabel("title"), new CodeEditor, new MarginKey};
        pane.code->setReadOnly(true);
        pane.code->setObjectName(&pane == panes_.data() ? "code" : "otherCode");
        pane.code->setAccessibleName("Source");
        auto* const column = spaced(new QVBoxLayout(pane.widget), {}, 2);
        column->addWidget(pane.title);
        column->addWidget(pane.code, 1);
        column->addWidget(pane.key);
        row->addWidget(pane.widget, 1);
    }
    panes_.front().title->hide();
    panes_.back().widget->hide();
}

void CodeComparison::setSides(std::vector<CodeSide> sides) {
    sides.resize(std::clamp<std::size_t>(sides.size(), 1, panes_.size()));
    if (sides == sides_) return;
    sides_ = std::move(sides);
    const bool both = sides_.size() == panes_.size();
    const models::LineChanges changes =
        both ? models::lineChanges(sides_.front().text, sides_.back().text) : models::LineChanges();
    panes_.back().widget->setVisible(both);
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        const CodeSide& side = sides_[i];
        Pane& pane = panes_.at(i);
        const std::vector<analysis::MarginLine> margin = side.margin.of(side.file);
        const std::vector<int>& changed = i == 0 ? changes.removed : changes.added;
        pane.title->setText(qt(side.title));
        pane.title->setVisible(both);
        pane.code->setReadOnly(false);
        pane.code->setBytes(side.text, false);
        pane.code->setReadOnly(true);
        pane.code->setVisible(!side.text.empty() || side.margin.note.empty());
        pane.code->showProfile(margin);
        pane.code->highlight(changed, i == 0 ? Severity::Bad : Severity::Good);
        pane.key->showFor(side.margin, side.file);
        pane.lineToShow = !margin.empty()   ? std::ranges::max(margin, {}, &analysis::MarginLine::share).line
                          : changed.empty() ? 1
                                            : changed.front();
    }
    scroll();
}

void CodeComparison::goToLine(int line) {
    Pane& pane = panes_.at(sides_.size() - 1);
    pane.lineToShow = line;
    if (sides_.size() == 1) pane.code->highlight({line});
    pane.code->goToLine(line);
    scroll();
}

/// It waits for the layout, since the lines wrap to their pane's width.
void CodeComparison::scroll() {
    QMetaObject::invokeMethod(
        this,
        [this] {
            for (const Pane& pane : panes_) pane.code->reveal(pane.lineToShow);
        },
        Qt::QueuedConnection);
}

void CodeComparison::showEvent(QShowEvent* /*event*/) {
    scroll();
}

}  // namespace warpglass::views

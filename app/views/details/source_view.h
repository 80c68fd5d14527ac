#pragma once

#include <memory>
#include <optional>

#include <QWidget>

#include "app/analysis/view_state.h"
#include "app/models/workbench/workbench_controller.h"
#include "app/views/common/widgets.h"
#include "app/views/workbench/code_comparison.h"

namespace warpglass::views {

/// The selected point's source with its margin, exactly as its recording stores it. With several points selected, the
/// last two stand side by side.
class SourceView final : public QWidget {
public:
    explicit SourceView(models::WorkbenchController& workbench);

    /// Null clears the view.
    void setViewState(std::shared_ptr<const analysis::ViewState> viewState);
    void goTo(const lines::SourcePlace& place);

protected:
    void showEvent(QShowEvent* event) override;

private:
    const RecordedPoint* point() const;
    void refresh();
    void showFiles();
    void listFiles();

    models::WorkbenchController& workbench_;
    std::shared_ptr<const analysis::ViewState> viewState_;
    std::optional<std::string> chosenFile_;  ///< by the user, while the variant stays the same
    std::string shownFile_;
    std::string variant_;
    QLabel* method_;
    QToolButton* files_;
    CodeComparison* code_ = new CodeComparison;
    QAction* edit_ = new QAction(this);
};

}  // namespace warpglass::views

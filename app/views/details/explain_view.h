#pragma once

#include <functional>
#include <optional>

#include <QScrollArea>

#include "app/analysis/explain/explanation.h"

namespace warpglass::views {

/// Why the selected point is as fast as it is: the words on the left, and each kernel's figures on the right. In
/// a narrow pane the figures go below.
class ExplainView final : public QScrollArea {
public:
    using ShowSource = std::function<void(const lines::SourcePlace&)>;

    explicit ExplainView(ShowSource showSource);

    /// Null when no point is selected.
    void setExplanation(const analysis::Explanation* explanation);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();
    void arrangeColumns();

    ShowSource showSource_;
    analysis::Explanation wanted_;
    std::optional<analysis::Explanation> shown_;
};

}  // namespace warpglass::views

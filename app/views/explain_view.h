#pragma once

#include <optional>

#include <QScrollArea>

#include "app/analysis/explanation.h"

namespace warpglass {

/// Why the selected point is as fast as it is: the words on the left, and each kernel's figures on the right.
class ExplainView final : public QScrollArea {
public:
    ExplainView();

    /// Null when no point is selected.
    void setExplanation(const Explanation* explanation);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();

    Explanation wanted_;
    std::optional<Explanation> shown_;
};

}  // namespace warpglass

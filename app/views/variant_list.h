#pragma once

#include <vector>

#include <QCheckBox>
#include <QWidget>

#include "app/models/draft.h"
#include "app/views/widgets.h"

namespace warpglass {

/// A check box for each variant. A long list folds into its groups, which then show only what is ticked.
class VariantList final : public QWidget {
public:
    explicit VariantList(Draft& draft);

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Group {
        QString name;
        QToolButton* button;  ///< null in a short list
        std::vector<QCheckBox*> boxes;
    };

    void rebuild();
    void refresh();

    Draft& draft_;
    QVBoxLayout* layout_;
    const Experiment* builtFor_ = nullptr;
    std::vector<Group> groups_;
};

}  // namespace warpglass

#pragma once

#include <QComboBox>
#include <QListWidget>
#include <QWidget>

#include "app/models/session.h"

namespace warpglass {

/// The experiments, and then "Your own program".
class ExperimentList final : public QWidget {
public:
    explicit ExperimentList(Session& session);

    /// Folded, it is a drop-down of one line.
    void setFolded(bool folded);

private:
    void choose(int row);
    void refresh();

    Session& session_;
    QListWidget* list_ = new QListWidget;
    QComboBox* dropDown_;
};

}  // namespace warpglass

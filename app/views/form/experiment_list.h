#pragma once

#include <QComboBox>
#include <QListWidget>
#include <QWidget>

#include "app/models/session/navigator.h"

namespace warpglass::views {

/// The experiments, and then "Your own program".
class ExperimentList final : public QWidget {
public:
    ExperimentList(const models::OwnExperiments& own, models::Navigator& navigator, const models::RequestModel& form);

    /// Collapses the list into a one-line drop-down, or expands it.
    void setFolded(bool folded);

protected:
    void changeEvent(QEvent* event) override;

private:
    int programRow() const { return list_->count() - 1; }
    void choose(int row);
    void fill();
    void refresh();

    const models::OwnExperiments& own_;
    models::Navigator& navigator_;
    const models::RequestModel& form_;
    QListWidget* list_ = new QListWidget;
    QComboBox* dropDown_;
};

}  // namespace warpglass::views

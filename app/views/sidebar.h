#pragma once

#include <QFrame>
#include <QLabel>

#include "app/models/session.h"

namespace warpglass {

class ExperimentList;

/// The experiments, the form and the runs.
class Sidebar final : public QFrame {
public:
    explicit Sidebar(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeForm();
    QString plan() const;

    Session& session_;
    ExperimentList* experiments_;
};

}  // namespace warpglass

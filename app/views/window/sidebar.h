#pragma once

#include <QFrame>

#include "app/models/session/session.h"

namespace warpglass::views {

class ExperimentList;

/// The experiments, the form and the runs.
class Sidebar final : public QFrame {
public:
    explicit Sidebar(models::Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeForm();
    QString plan() const;

    models::Session& session_;
    ExperimentList* experiments_;
};

}  // namespace warpglass::views

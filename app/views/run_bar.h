#pragma once

#include <QFrame>
#include <QProgressBar>

#include "app/views/actions.h"

namespace warpglass {

/// The strip along the top: Run and Stop, where runs go, how far one has come, Open and Export.
class RunBar final : public QFrame {
public:
    RunBar(Session& session, const Actions& actions);

protected:
    bool event(QEvent* event) override;

private:
    void fitButtons();
    void refresh();
    QString hardwareOf(const Machine& machine) const;
    void fillTargets();
    void addGpus(QMenu& menu);

    Session& session_;
    QToolButton* target_;
    QProgressBar* progress_ = makeProgressBar("Progress");
    QLabel* doing_;
};

}  // namespace warpglass

#pragma once

#include <QFrame>
#include <QLabel>
#include <QListWidget>

#include "app/models/session.h"

namespace warpglass {

/// The experiments, the form and the runs.
class Sidebar final : public QFrame {
public:
    explicit Sidebar(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitRuns();
    QWidget* makeForm();
    void refresh();
    QString plan() const;

    Session& session_;
    QListWidget* experiments_ = new QListWidget;
    QLabel* plan_;
    QListView* runs_ = nullptr;
};

}  // namespace warpglass

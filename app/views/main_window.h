#pragma once

#include <QMainWindow>
#include <QSplitter>

#include "app/models/session.h"

namespace warpglass {

/// Wires the parts together. The session must outlive it.
class MainWindow final : public QMainWindow {
public:
    explicit MainWindow(Session& session);

    /// Takes up where the user left off, asks the worker what the machine has, and shows these files or else the last
    /// experiment. From then on it remembers its layout.
    void resume(const Paths& files);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    Session& session_;
    QSplitter* charts_;
    QSplitter* rows_;
    QList<int> otherRowSizes_{3000, 7000};  ///< a program's timeline gets more room than an experiment's
    bool tallTimeline_ = false;
};

}  // namespace warpglass

#pragma once

#include <QListView>

#include "app/models/session.h"

namespace warpglass {

/// The experiment's runs. A click shows one, its box draws it over the one on show, and its star keeps it on top.
class RunList final : public QListView {
public:
    explicit RunList(Session& session);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void markShownRun();
    void openRun(const QModelIndex& index);
    void toggle(const QModelIndex& index, int role);
    void confirmRemoval(const QModelIndex& index);

    Session& session_;
};

}  // namespace warpglass

#pragma once

#include <QStatusBar>

#include "app/models/session.h"
#include "app/views/widgets.h"

namespace warpglass {

/// Why the selected point's number can be trusted, and where it was measured.
class TrustBar final : public QStatusBar {
public:
    explicit TrustBar(Session& session);

private:
    void refresh();

    Session& session_;
    std::vector<QLabel*> items_;
    QLabel* origin_;
};

}  // namespace warpglass

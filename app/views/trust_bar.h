#pragma once

#include <vector>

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
    void showItems(const std::vector<TrustItem>& trust);
    void showOrigin(const std::string& device, const std::string& isoTime);

    Session& session_;
    QHBoxLayout* row_;
    std::vector<QLabel*> items_;
    QLabel* origin_ = new ElidedLabel("note");
};

}  // namespace warpglass

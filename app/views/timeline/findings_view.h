#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <QTextBrowser>

#include "profiling/reports/findings.h"
#include "profiling/timeline/time_scale.h"

namespace warpglass {

/// Findings as prose, since a table would cut their evidence short. Each has a link to its stretch of the timeline.
class FindingsView final : public QTextBrowser {
public:
    explicit FindingsView(std::function<void(TimeSpan)> reveal);

    /// None while the rules are running. The reader keeps their place.
    void setFindings(const std::optional<std::vector<Finding>>& found);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    std::optional<std::vector<Finding>> found_;
    QString html_;
};

}  // namespace warpglass

#pragma once

#include <memory>
#include <vector>

#include <QObject>

#include "app/analysis/scene.h"
#include "app/models/latest_job.h"
#include "app/models/trace_model.h"

namespace warpglass {

/// The runs on show and the user's choices about them. Every change leads to a new Scene, made off this thread.
class Workspace final : public QObject {
    Q_OBJECT

public:
    /// Null until there is one.
    const std::shared_ptr<const Scene>& scene() const { return scene_; }
    const Choices& choices() const { return choices_; }
    bool busy() const { return job_.busy() || trace_.busy(); }

    /// Follows the last of the selected points.
    TraceModel& trace() { return trace_; }

    /// Another run comes first, so the selection and the focus are forgotten. With no runs there is no scene.
    void showRuns(std::vector<Run> runs);

    /// The same first run has grown, or those drawn over it have changed.
    void updateRuns(std::vector<Run> runs);

    /// The focus follows the last of them.
    void select(const std::vector<PointId>& points);

    /// The selection follows to the same variants there.
    void focusOn(const std::string& parameter, const Value& value);

    /// Changes any other choice.
    template <class Change>
    void choose(Change change) {
        change(choices_);
        job_.invalidate();
        refresh();
    }

signals:
    void sceneChanged();
    void failed(const QString& message);

private:
    void refresh();

    std::vector<Run> runs_;
    Choices choices_;
    std::shared_ptr<const Scene> scene_;
    bool sceneIsOfTheseRuns_ = false;
    TraceModel trace_;
    LatestJob job_;
};

}  // namespace warpglass

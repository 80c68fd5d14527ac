#include "app/models/workspace.h"

#include <utility>

namespace warpglass {

void Workspace::showRuns(std::vector<Run> runs) {
    const auto experimentOf = [](const std::vector<Run>& some) {
        return some.empty() ? "" : some.front().recording->descriptor().name;
    };
    if (experimentOf(runs) != experimentOf(runs_)) choices_ = {.filter = choices_.filter};
    runs_ = std::move(runs);
    sceneIsOfTheseRuns_ = false;
    choose([](Choices& choices) {
        choices.selection.clear();
        choices.lens.focus.clear();
    });
}

void Workspace::updateRuns(std::vector<Run> runs) {
    // The scene under way is not dropped, or a fast run would never get one shown.
    if (runs.size() != runs_.size()) std::erase_if(choices_.selection, [](PointId id) { return id.run > 0; });
    runs_ = std::move(runs);
    refresh();
}

void Workspace::select(const std::vector<PointId>& points) {
    if (!sceneIsOfTheseRuns_ || points.empty()) return;
    choose([&](Choices& choices) {
        choices.selection = points;
        choices.lens.focus = scene_->lens.focus;
        for (const auto& [name, value] : (*scene_->study)[points.back()].point.settings)
            choices.lens.focus[name] = value;
    });
}

void Workspace::focusOn(const std::string& parameter, const Value& value) {
    if (!sceneIsOfTheseRuns_) return;
    choose([&](Choices& choices) {
        choices.lens.focus = scene_->lens.focus;
        choices.lens.focus[parameter] = value;
        choices.selection = moveSelection(*scene_->study, choices.selection, choices.lens.focus);
    });
}

void Workspace::refresh() {
    if (runs_.empty()) {
        if (std::exchange(scene_, nullptr)) trace_.show({});
        emit sceneChanged();
        return;
    }
    job_.start(
        [runs = runs_, choices = choices_] { return std::make_shared<const Scene>(makeScene(runs, choices)); },
        [this](const std::shared_ptr<const Scene>& scene) {
            scene_ = scene;
            sceneIsOfTheseRuns_ = true;
            trace_.show(scene->selection.empty() ? TraceSource() : sourceOf(*scene->study, scene->selection.back()));
            emit sceneChanged();
        },
        [this](const QString& message) { emit failed(message); });
}

}  // namespace warpglass

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <QObject>

#include "app/lessons/lesson_file.h"
#include "app/lessons/slide.h"
#include "app/models/latest_job.h"
#include "app/models/step_runs.h"

namespace warpglass {

/// What is being presented: a lesson, or a tour of the run on show.
struct Talk {
    std::string title;
    std::vector<Slide> opening;  ///< come before the steps, and need no run
    std::vector<Step> steps;
    RecordedRuns recorded;
    RecordingPtr firstRun;  ///< of the first step, if that has been run already
};

Talk talkOf(const OpenedLesson& opened);

/// None if nothing is on show.
std::optional<Talk> talkOf(Session& session);

/// Moves through a talk. A step is run when its first result is reached.
class Presentation final : public QObject {
    Q_OBJECT

public:
    Presentation(Session& session, Talk talk);

    const Talk& talk() const { return talk_; }
    const Slide& slide() const { return slide_; }
    StepRuns& runs() { return runs_; }

    std::size_t position() const { return position_; }
    std::size_t length() const { return places_.size(); }

    /// None on an opening slide.
    std::optional<std::size_t> step() const { return places_[position_].step; }
    bool showsResults() const { return step() && places_[position_].page > 0; }

    /// While the results on show are still arriving, this hurries them instead.
    void next();
    void previous() { goTo(position_ - std::min<std::size_t>(position_, 1)); }
    void goTo(std::size_t position);

    bool busy() const { return job_.busy() || runs_.busy(); }

signals:
    void changed();

private:
    /// In a step, page 0 is the question.
    struct Place {
        std::optional<std::size_t> step;
        std::size_t page = 0;
    };

    void refresh();
    void show(const Slide& slide);

    Talk talk_;
    std::vector<Place> places_;
    std::size_t position_ = 0;
    Slide slide_;
    StepRuns runs_;
    LatestJob job_;
};

}  // namespace warpglass

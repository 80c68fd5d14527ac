#include "app/models/lessons/presentation.h"

namespace warpglass::models {

Presentation::Presentation(RunController& controller, SlideDeck deck, const Bookmark& start)
    : deck_(std::move(deck)), runs_(controller, deck_.steps, deck_.recorded) {
    std::size_t fixed = 0;
    for (std::size_t step = 0; step <= deck_.steps.size(); ++step) {
        for (; fixed < deck_.fixed.size() && deck_.fixed[fixed].beforeStep == step; ++fixed)
            places_.push_back({std::nullopt, fixed});
        if (step == deck_.steps.size()) break;
        for (std::size_t page = 0; page <= deck_.steps[step].pages.size(); ++page) places_.push_back({step, page});
    }
    goToBookmark(start);
    if (deck_.firstRun) runs_.adopt(0, deck_.firstRun);
    connect(&runs_, &StepRunner::changed, this, &Presentation::refresh);
    refresh();
}

const std::string& Presentation::titleOf(const Place& place) const {
    return place.step ? deck_.steps[*place.step].question : deck_.fixed[place.page].slide.title;
}

Bookmark Presentation::bookmark() const {
    Bookmark bookmark{position_, titleOf(places_[position_]), step() ? places_[position_].page : 0};
    for (std::size_t i = 0; i < deck_.steps.size(); ++i)
        bookmark.whatIfs.push_back({deck_.steps[i].question, deck_.steps[i].request, runs_[i].request});
    return bookmark;
}

/// If the title is gone, the same position stands in, but never further into a step than the bookmark was.
void Presentation::goToBookmark(const Bookmark& bookmark) {
    const auto rank = [&](std::size_t position) {
        const Place& place = places_[position];
        const std::size_t page = place.step ? place.page : 0;
        return std::tuple(page > bookmark.page, titleOf(place) != bookmark.title, page != bookmark.page,
                          std::max(position, bookmark.position) - std::min(position, bookmark.position));
    };
    for (std::size_t position = 0; position < places_.size(); ++position) {
        if (rank(position) < rank(position_)) position_ = position;
    }
    for (const auto& [question, asWritten, asked] : bookmark.whatIfs) {
        const auto same = std::ranges::find(deck_.steps, question, &lessons::Step::question);
        if (same == deck_.steps.end() || same->request != asWritten) continue;
        for (const auto& [parameter, text] : asked.values) runs_.setValues(same - deck_.steps.begin(), parameter, text);
    }
}

void Presentation::next() {
    if (showsResults() && runs_.skipToResult(*step())) return;
    goTo(position_ + 1);
}

void Presentation::goTo(std::size_t position) {
    if (position >= places_.size() || position == position_) return;
    position_ = position;
    job_.invalidate();
    runs_.clearNotice();
    refresh();
}

void Presentation::refresh() {
    const auto [step, page] = places_[position_];
    if (!step) return show(deck_.fixed[page].slide);
    if (page == 0) return show(lessons::questionSlide(deck_.steps[*step]));

    runs_.need(*step);
    job_.start(
        [lessonStep = deck_.steps[*step], index = page - 1, run = runs_[*step]] {
            return lessons::resultSlide(lessonStep, index, run.request, run.recording, run.whyNone);
        },
        [this](const lessons::Slide& slide) { show(slide); },
        [this](const QString& why) {
            show({.title = deck_.title, .view = analysis::Chart{.body = analysis::Chart::Empty{why.toStdString()}}});
        });
}

void Presentation::show(const lessons::Slide& slide) {
    slide_ = slide;
    emit changed();
}

}  // namespace warpglass::models

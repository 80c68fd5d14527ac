#include "app/models/presentation.h"

#include "app/analysis/program_report.h"
#include "app/models/session.h"
#include "app/recording/library.h"
#include "gpu/experiments/catalogue.h"
#include "gpu/harness/value_syntax.h"
#include "support/lookup.h"

namespace warpglass {
namespace {

/// The request whose points are those on show.
Request requestOf(const Study& study, const Options& options) {
    const Descriptor& descriptor = experimentNamed(study.descriptor().name).descriptor;
    Request request = presetRequest(descriptor);
    request.options = options;
    request.options.counters = false;  // no slide of a tour shows them
    request.variants.clear();
    for (const PointId id : study.points()) {
        if (!contains(request.variants, study[id].point.variant)) request.variants.push_back(study[id].point.variant);
    }
    for (const Parameter& parameter : study.descriptor().parameters) {
        const std::vector<Value>& values = study.valuesOf(parameter.name);
        if (!values.empty()) request.values[parameter.name] = spellValues(values);
    }
    return request;
}

Talk tourOf(const TraceModel& trace) {
    const TraceSource& source = trace.source();
    Talk talk{.title = source.experiment};
    const auto add = [&](const auto& view) {
        talk.opening.push_back({.title = "Where does " + shortCommand(source.label) + " spend its time?",
                                .view = view,
                                .hardware = source.hardware});
    };
    if (trace.timeline()->eventCount() > 0) {
        add(trace.activity());
        add(timelineChart(source, {.timeline = trace.timeline(), .view = trace.timeline()->span()}));
    }
    for (const Table& table : trace.tables()) {
        if (!table.rows.empty()) add(table);
    }
    return talk;
}

}  // namespace

Talk talkOf(const OpenedLesson& opened) {
    return {opened.lesson.title, {titleSlide(opened.lesson)}, opened.lesson.steps, opened.usable};
}

std::optional<Talk> talkOf(Session& session) {
    if (const TraceModel& trace = session.workspace().trace(); trace.ofProgram()) {
        Talk talk = tourOf(trace);
        return talk.opening.empty() ? std::nullopt : std::optional(std::move(talk));
    }
    const auto& scene = session.workspace().scene();
    const RecordingPtr shown = session.shown();
    if (!scene || !shown || scene->study->points().empty() || session.running()) return std::nullopt;

    const Request request = requestOf(*scene->study, shown->header().request.options);
    Talk talk{
        .title = shown->descriptor().title, .steps = {tourOf(*scene->study, scene->lens, request)}, .firstRun = shown};
    for (const Run& run : session.runs()) talk.recorded.add(run.recording);
    return talk;
}

Presentation::Presentation(Session& session, Talk talk)
    : talk_(std::move(talk)), runs_(session, talk_.steps, talk_.recorded) {
    for (std::size_t page = 0; page < talk_.opening.size(); ++page) places_.push_back({std::nullopt, page});
    for (std::size_t step = 0; step < talk_.steps.size(); ++step) {
        for (std::size_t page = 0; page <= talk_.steps[step].pages.size(); ++page) places_.push_back({step, page});
    }
    if (talk_.firstRun) runs_.adopt(0, talk_.firstRun);
    connect(&runs_, &StepRuns::changed, this, &Presentation::refresh);
    refresh();
}

void Presentation::next() {
    if (showsResults() && runs_.hurry(*step())) return;
    goTo(position_ + 1);
}

void Presentation::goTo(std::size_t position) {
    if (position >= places_.size() || position == position_) return;
    const std::optional<std::size_t> left = step();
    position_ = position;
    job_.invalidate();
    if (step() != left) runs_.clearNotice();
    refresh();
}

void Presentation::refresh() {
    const auto [step, page] = places_[position_];
    if (!step) return show(talk_.opening[page]);
    if (page == 0) return show(questionSlide(talk_.steps[*step]));

    runs_.need(*step);
    job_.start([lessonStep = talk_.steps[*step], index = page - 1,
                run = runs_[*step]] { return resultSlide(lessonStep, index, run.request, run.recording, run.whyNone); },
               [this](const Slide& slide) { show(slide); },
               [this](const QString& why) {
                   show({.title = talk_.title, .view = Chart{.body = Chart::Empty{why.toStdString()}}});
               });
}

void Presentation::show(const Slide& slide) {
    slide_ = slide;
    emit changed();
}

}  // namespace warpglass

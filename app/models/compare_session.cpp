#include "app/models/compare_session.h"

#include "app/models/qt_text.h"

namespace warpglass {

CompareSession::CompareSession() {
    for (FileLoader& loader : loaders_)
        connect(&loader, &FileLoader::failed, this, [this](const QString& why) { emit message(why + '.', Tone::Bad); });
}

void CompareSession::open(Side side, const Paths& files, const std::string& name) {
    if (files.empty()) return;
    loaders_[side].load(files, [this, side, name](const std::vector<LoadedRun>& runs) {
        if (runs.size() == 1) return take(side, runs.front(), name);
        emit message("These files are not of one run. Choose one for each side.", Tone::Bad);
    });
}

void CompareSession::take(Side side, const LoadedRun& run, const std::string& name) {
    loaders_[side].drop();
    sides_[side] = {run, name};
    refresh();
}

void CompareSession::swap() {
    for (FileLoader& loader : loaders_) loader.drop();
    std::swap(sides_[Before], sides_[After]);
    refresh();
}

Run CompareSession::run(Side side) const {
    const Chosen& chosen = sides_[side];
    if (!chosen.run.recording || !chosen.name.empty()) return {chosen.run.recording, chosen.name};
    const Paths& others = sides_[side == Before ? After : Before].run.files;
    return {chosen.run.recording, labelsOf(chosen.run.files, others.empty() ? Paths{""} : others).first};
}

void CompareSession::refresh() {
    job_.invalidate();
    comparison_.reset();
    const QString warnings = qt(sides_[Before].run.warning + ' ' + sides_[After].run.warning).simplified();
    if (run(Before).recording && run(After).recording) {
        job_.start([before = run(Before),
                    after = run(After)] { return std::make_shared<const Comparison>(compare(before, after)); },
                   [this, warnings](const std::shared_ptr<const Comparison>& comparison) {
                       comparison_ = comparison;
                       QString doubts = warnings;
                       for (const std::string& caution : comparison->cautions) doubts += ' ' + qt(caution);
                       emit message(doubts.trimmed(), Tone::Doubtful);
                       emit changed();
                   },
                   [this](const QString& why) { emit message(why + '.', Tone::Bad); });
    }
    emit message(warnings, Tone::Doubtful);
    emit changed();
}

}  // namespace warpglass

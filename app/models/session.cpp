#include "app/models/session.h"

#include <algorithm>
#include <set>

#include "app/lessons/lesson_file.h"
#include "app/models/qt_text.h"
#include "app/recording/library.h"
#include "gpu/experiments/catalogue.h"
#include "support/lookup.h"
#include "support/user_error.h"

namespace warpglass {

namespace fs = std::filesystem;

Session::Session() : draft_(catalogue().front()) {
    connect(&draft_, &Draft::changed, this, &Session::applyFormFilter);
    connect(&history_, &History::overlaysChanged, this, &Session::refreshOverlays);
    connect(&workspace_, &Workspace::failed, this, [this](const QString& why) { emit message(why, Tone::Bad); });
    connect(&replay_, &Replay::advanced, this, [this](const RecordingPtr& soFar) {
        replayed_ = soFar;
        replay_.position() == 0 ? workspace_.showRuns(runs()) : workspace_.updateRuns(runs());
    });
    connect(&replay_, &Replay::stateChanged, this, [this] {
        if (!replay_.active()) replayed_.reset();
        if (replay_.active())
            emit progressed(static_cast<int>(replay_.position()), static_cast<int>(replay_.length()),
                            "Replaying a recording");
        emit stateChanged();
    });

    connect(&live_, &LiveRun::machineKnown, this, [this](const Machine& machine) {
        machine_ = machine;
        if (hasGpu() && !running() && freshForm_ == draft_.request()) resetForm();
        if (!machine.workerProblem.empty()) emit message(qt(machine.workerProblem) + '.', Tone::Doubtful);
        applyFormFilter();
        emit stateChanged();
    });
    connect(&live_, &LiveRun::machineUnknown, this, [this](const QString& why) {
        emit message(why + ". Recordings still open, and Run will try again.", Tone::Bad);
    });
    connect(&live_, &LiveRun::connectingChanged, this, &Session::stateChanged);
    connect(&live_, &LiveRun::waitingChanged, this,
            [this](const QString& text) { emit message(text, Tone::Doubtful); });
    connect(&live_, &LiveRun::advanced, this, [this](const RecordingPtr& recording, const Progress& progress) {
        if (live_.profiling()) return emit progressed(0, 0, "Profiling");
        takeLive(recording);
        const int total = recording->started() && !recording->ending() ? recording->header().pointCount : 0;
        const Variant* const variant =
            total > 0 ? findNamed(recording->descriptor().variants, progress.point.variant) : nullptr;
        emit progressed(static_cast<int>(recording->points().size() - pointsBeforeLive_), total,
                        variant != nullptr ? qt(variant->label + ", " + progress.stage) : "Starting");
    });
    connect(&live_, &LiveRun::saveFailed, this, [this](const QString& why) {
        emit message(why + ". The results are in memory alone: keep them with File > Save Recording As.", Tone::Bad);
    });
    connect(&live_, &LiveRun::finished, this, &Session::finishLive);

    connect(&loader_, &FileLoader::failed, this, [this](const QString& why) { keepShown(why, Tone::Bad); });
    connect(&loader_, &FileLoader::cancelled, this, [this] { keepShown("Reading was cancelled.", Tone::Plain); });

    connect(&live_, &LiveRun::printed, this, &Session::printed);
    connect(&program_, &ProgramSession::changed, this, &Session::stateChanged);
    connect(&program_, &ProgramSession::message, this, &Session::message);
    connect(&workspace_.trace(), &TraceModel::failed, &workspace_, &Workspace::failed);
}

void Session::begin(const std::string& experiment, const std::vector<fs::path>& files) {
    const auto showFirst = [this, experiment, files] {
        if (files.empty()) return chooseExperiment(experiment);
        beginning_ = true;
        open(files);
    };
    connect(&history_, &History::scanned, this, showFirst, Qt::SingleShotConnection);
    history_.scan();
}

void Session::chooseTarget(const Target& target) {
    machine_.reset();
    if (!target.reachesSameAs(live_.target())) draft_.setDevice(0);
    live_.choose(target);
    emit stateChanged();
}

void Session::connectTo(const Target& target) {
    chooseTarget(target);
    live_.describe({});
}

void Session::chooseExperiment(const std::string& name) {
    if (name == History::programs) {
        loader_.drop();
        emit message({}, Tone::Plain);
        return showProgram(program_.latestPath());
    }
    const Experiment& experiment = findExperiment(name) != nullptr ? *findExperiment(name) : catalogue().front();
    history_.showExperiment(experiment.descriptor.name);
    emit message({}, Tone::Plain);
    const RunEntry* latest = nullptr;
    for (int row = 0; row < history_.rowCount(); ++row) {
        const RunEntry& entry = history_.at(row);
        if (entry.origin == RunEntry::Origin::History && entry.onGpu &&
            (latest == nullptr || entry.startedAt > latest->startedAt))
            latest = &entry;
    }
    if (latest != nullptr) return show({latest->path}, Form::Restore);
    if (const auto demo = demoPath(experiment.descriptor.name)) return show({*demo}, Form::Fresh);

    replay_.cancel();
    loader_.drop();
    program_.leave();
    shownPath_.clear();
    workspace_.showRuns({});
    draft_.replace(experiment, presetRequest(experiment.descriptor));
    emit stateChanged();
}

void Session::choosePreset(const std::string& name) {
    const Descriptor& descriptor = draft_.experiment().descriptor;
    draft_.replace(draft_.experiment(), presetRequest(descriptor, name));
    if (hasGpu()) return;
    const auto demo = demoPath(descriptor.name, name) ? demoPath(descriptor.name, name) : demoPath(descriptor.name);
    if (demo && *demo != shownPath_) show({*demo}, Form::Keep);
}

void Session::open(const std::vector<fs::path>& paths) {
    std::vector<fs::path> absolute;
    for (const fs::path& path : paths) {
        absolute.push_back(fs::absolute(path).lexically_normal());
        // A file may have changed since it was read. One of the history's may be in memory alone.
        if (absolute.back().parent_path() != historyFolder() && absolute.back() != shownPath_)
            loaded_.erase(absolute.back());
    }
    if (absolute.empty()) return;
    emit message({}, Tone::Plain);
    if (isLesson(absolute.front())) {
        if (!shown() && !program_.active()) chooseExperiment({});
        return emit lessonAsked(absolute.front());
    }
    // An experiment's main recording has every variant, which is too many for a first look.
    const bool mainDemo =
        absolute.front().parent_path() == demoFolder() && findExperiment(absolute.front().stem().string()) != nullptr;
    show(absolute, mainDemo ? Form::Fresh : Form::Restore);
}

void Session::remove(const fs::path& path) {
    if (running() && path == (live_.profiling() ? program_.latestPath() : livePath_))
        return emit message("Stop this run before deleting it.", Tone::Doubtful);
    try {
        history_.remove(path);
    } catch (const UserError& error) {
        return emit message(error.what(), Tone::Bad);
    }
    program_.forget(path);
    if (path == program_.path()) return showProgram({});
    path == shownPath_ ? chooseExperiment(draft_.experiment().descriptor.name) : refreshOverlays();
}

void Session::load(const std::vector<fs::path>& paths, const std::function<void()>& then) {
    std::vector<fs::path> missing;
    std::ranges::copy_if(paths, std::back_inserter(missing), [&](const fs::path& path) {
        return !loaded_.contains(path) && path != program_.latestPath();
    });
    loader_.drop();
    if (missing.empty()) return then();

    loader_.load(missing, [this, then](const std::vector<LoadedRun>& runs) {
        for (const LoadedRun& run : runs) {
            const fs::path& path = run.files.front();
            loaded_[path] = run.recording;
            history_.add(RunEntry(run));
            if (!run.warning.empty()) emit message(qt(run.warning), Tone::Doubtful);
            if (path.parent_path() != demoFolder() && path.parent_path() != historyFolder() && !loader_.isPasted(path))
                emit opened(run.files);
        }
        then();
    });
}

/// After a file has not opened. The first screen is never left empty.
void Session::keepShown(const QString& why, Tone tone) {
    if (std::exchange(beginning_, false)) chooseExperiment({});
    emit message(why, tone);
    emit stateChanged();
}

void Session::show(const std::vector<fs::path>& paths, Form form) {
    load(paths, [this, paths, form] { adopt(paths, form); });
}

void Session::adopt(const std::vector<fs::path>& paths, Form form) {
    beginning_ = false;
    if (paths.front() == program_.latestPath() || loaded_.at(paths.front())->isProgram())
        return showProgram(paths.front());
    program_.leave();
    replay_.cancel();
    shownPath_ = paths.front();
    const RunHeader& header = shown()->header();
    history_.showExperiment(header.descriptor.name);
    if (const Experiment* experiment = findExperiment(header.descriptor.name)) {
        if (form != Form::Keep || experiment != &draft_.experiment()) draft_.replace(*experiment, header.request);
        if (form == Form::Fresh) resetForm();
    }
    workspace_.showRuns(runs());
    for (const fs::path& path : paths) {
        if (!history_.indexOf(path).isValid())
            emit message(qtPath(path) + " is of another experiment, and is listed there.", Tone::Doubtful);
        if (path != shownPath_) overlay(path);
    }
    refreshOverlays();
    emit stateChanged();
}

void Session::showProgram(const fs::path& path) {
    replay_.cancel();
    shownPath_.clear();
    workspace_.showRuns({});
    history_.showExperiment(History::programs);
    const auto entry = loaded_.extract(path);
    program_.show(path, entry ? entry.mapped() : nullptr);
}

/// The default preset where there is a GPU. Elsewhere, that preset's few variants over all that was recorded.
void Session::resetForm() {
    Request request = presetRequest(draft_.experiment().descriptor);
    if (!hasGpu() && shown()) {
        const std::vector<std::string> few = request.variants;
        request = shown()->header().request;
        request.variants = few;
        request.options.counters = false;  // they make a run several times as long
    }
    draft_.replace(draft_.experiment(), request);
    freshForm_ = draft_.request();
}

void Session::overlay(const fs::path& path) {
    history_.setData(history_.indexOf(path), Qt::Checked, Qt::CheckStateRole);
}

void Session::refreshOverlays() {
    load(history_.overlaid(), [this] {
        const std::vector<fs::path> overlaid = history_.overlaid();
        std::erase_if(loaded_, [&](const auto& entry) {
            return entry.first != shownPath_ && entry.first != livePath_ && !contains(overlaid, entry.first);
        });
        workspace_.updateRuns(runs());
        applyFormFilter();
    });
}

RecordingPtr Session::shown() const {
    const auto found = loaded_.find(shownPath_);
    return found == loaded_.end() ? nullptr : found->second;
}

std::vector<Run> Session::runs() const {
    if (!shown()) return {};
    const auto labelOf = [&](const fs::path& path) { return history_.indexOf(path).data().toString().toStdString(); };
    std::vector<Run> runs{{replayed_ ? replayed_ : shown(), labelOf(shownPath_)}};
    for (const fs::path& path : history_.overlaid()) {
        if (path != shownPath_ && loaded_.contains(path)) runs.push_back({loaded_.at(path), labelOf(path)});
    }
    return runs;
}

bool Session::showsDemo() const {
    const auto isDemo = [](const fs::path& path) { return path.parent_path() == demoFolder(); };
    return isDemo(shownPath_) || (!hasGpu() && std::ranges::any_of(history_.overlaid(), isDemo));
}

bool Session::showsOwnRun() const {
    return shown() && shownPath_.parent_path() != demoFolder() &&
           shown()->descriptor().name == draft_.request().experiment;
}

bool Session::formPicksRecordedValues() const {
    return showsDemo() && !hasGpu();
}

/// A shipped recording holds more than one chart can show, so the form picks from it. A user's own run is shown whole.
void Session::applyFormFilter() {
    const bool applies = shown() && showsDemo() && shown()->descriptor().name == draft_.experiment().descriptor.name;
    workspace_.choose([&](Choices& choices) { choices.filter = applies ? draft_.filter(!hasGpu()) : Filter(); });
}

std::vector<Point> Session::runnablePoints(bool missingOnly) const {
    const Descriptor& descriptor = draft_.experiment().descriptor;
    std::set<Point> present;
    if (missingOnly && shown()) {
        for (const auto& point : shown()->points()) {
            if (point->timed()) present.insert(point->point);
        }
    }
    std::vector<Point> points = draft_.points();
    std::erase_if(points, [&](const Point& point) {
        return present.contains(point) ||
               (machine_ && !hasGpu() && descriptor.variant(point.variant).processor == Processor::Gpu);
    });
    return points;
}

void Session::run(Request request) {
    loader_.drop();
    program_.leave();
    request.options.device = draft_.request().options.device;
    draft_.replace(experimentNamed(request.experiment), request);
    start(false);
}

void Session::start(bool adding) {
    if (running() || program_.active()) return;
    if (!draft_.problem().empty()) return emit message(qt(draft_.problem()), Tone::Bad);
    const std::vector<Point> wanted = runnablePoints(adding);
    if (wanted.empty()) {
        return emit message(
            adding ? "This run has all of these points already."
                   : "None of the ticked variants runs without a GPU. Replay shows them as they ran on one.",
            Tone::Doubtful);
    }
    Request request = draft_.request();
    const std::set<Point> kept(wanted.begin(), wanted.end());
    std::ranges::copy_if(draft_.points(), std::back_inserter(request.omitted),
                         [&](const Point& point) { return !kept.contains(point); });

    replay_.skipToEnd();
    const RecordingPtr earlier = adding ? shown() : nullptr;
    livePath_ =
        earlier && shownPath_.parent_path() == historyFolder() ? shownPath_ : newHistoryPath(request.experiment);
    pointsBeforeLive_ = earlier ? earlier->points().size() : 0;
    liveIsListed_ = false;
    // The few CPU points of a machine with no GPU are drawn over the recording that they are to be compared with.
    if (machine_ && formPicksRecordedValues() && !adding && shownPath_.parent_path() == demoFolder())
        overlay(shownPath_);
    live_.start(request, livePath_, earlier);
    emit message({}, Tone::Plain);
    emit progressed(0, 0, "Starting");
    emit stateChanged();
}

void Session::takeLive(const RecordingPtr& recording) {
    if (!recording->started() || std::exchange(loaded_[livePath_], recording) == recording) return;
    if (!std::exchange(liveIsListed_, true)) {
        history_.add({livePath_, recording->header()});
        adopt({livePath_}, Form::Keep);
    } else if (shownPath_ == livePath_ || contains(history_.overlaid(), livePath_)) {
        workspace_.updateRuns(runs());
    }
}

void Session::finishLive(const RecordingPtr& recording) {
    if (live_.profiling()) return;
    takeLive(recording);
    // A lesson may have set the form to another experiment, for a run that then never began.
    if (const std::string& name = draft_.request().experiment;
        !recording->started() && !program_.active() && (!shown() || shown()->descriptor().name != name))
        chooseExperiment(std::string(name));
    QStringList news;
    if (recording->ending()->outcome == Outcome::Failed)
        news << qt(recording->ending()->explanation()) + ". The finished points are kept, and Run will start afresh.";
    const auto& points = recording->points();
    const auto failed = std::ranges::find_if(points.rbegin(), points.rend(),
                                             [](const auto& point) { return point->status == Status::Failed; });
    if (failed != points.rend())
        news << qt(spell((*failed)->point) + " failed. " + (*failed)->reason + ". The other points are kept.");
    const Tone tone = news.isEmpty() ? Tone::Doubtful : Tone::Bad;
    for (const std::string& notice : recording->notices()) news << qt(notice) + '.';
    if (!news.isEmpty()) emit message(news.join(' '), tone);
    emit stateChanged();
}

void Session::stop() {
    live_.stop();
    replay_.skipToEnd();
}

void Session::startReplay() {
    if (!shown() || running()) return;
    replay_.start(shown(), [filter = workspace_.choices().filter](const Point& point) { return filter.keeps(point); });
}

}  // namespace warpglass

#include "app/models/results/trace_model.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "support/posix/process.h"

namespace warpglass::models {

TraceModel::TraceModel() {
    // These read every event, so a live trace gets them at a slower pace than its timeline.
    sumSoon_.setInterval(250);
    findSoon_.setInterval(2000);
    for (QTimer* timer : {&indexSoon_, &sumSoon_, &findSoon_}) timer->setSingleShot(true);
    connect(&indexSoon_, &QTimer::timeout, this, &TraceModel::index);
    connect(&sumSoon_, &QTimer::timeout, this, &TraceModel::sum);
    connect(&findSoon_, &QTimer::timeout, this, &TraceModel::find);
}

analysis::TraceSource TraceModel::stoppable(analysis::TraceSource source, const LatestJob& job) {
    source.trace = source.trace.stoppedBy(job.unwanted());
    return source;
}

void TraceModel::show(analysis::TraceSource source) {
    // The label of several files grows as they are read.
    const bool sameLabel = source.label == wanted_.label || (wanted_.reading && !wanted_.trace.batches.empty());
    const bool same = source.of == wanted_.of && sameLabel && source.tables == wanted_.tables &&
                      timeline::continues(source.trace, wanted_.trace);
    if (same && source.trace.batches.size() == wanted_.trace.batches.size() && source.live == wanted_.live &&
        source.reading == wanted_.reading && source.whyEmpty == wanted_.whyEmpty) {
        return;
    }
    const bool betweenPoints = source.of == analysis::TraceSource::Of::Point && wanted_.of == source.of;
    wanted_ = std::move(source);
    if (!same) {
        for (LatestJob* job : {&indexJob_, &tablesJob_, &findingsJob_}) job->invalidate();
        range_.reset();
        sight_.reset();
        restarting_ = true;
        restartSearch();
        // A point is indexed at once, so the last one stays until then and nothing flickers.
        if (!betweenPoints) {
            Indexed old = std::exchange(indexed_, {wanted_});
            indexed_.source.trace = {};
            if (!wanted_.trace.batches.empty()) indexed_.source.whyEmpty = "Reading…";
            findings_.reset();
            clearTables(indexed_.source.whyEmpty);
            activity_ = analysis::activityChart(indexed_.source);
            activityIsPending_ = ofProgram() && wanted_.trace.eventCount() > 0;
            emit timelineChanged();
            emit tablesChanged();
            dispose(std::move(old));
        }
    }
    if (!same || !wanted_.live) return index();

    // One more batch hardly shows in a long trace, whose frames cost the most.
    constexpr std::size_t eventsPerMs = 20'000;
    constexpr std::size_t longestMs = 125;
    if (!indexSoon_.isActive())
        indexSoon_.start(static_cast<int>(std::min(timeline()->eventCount() / eventsPerMs, longestMs)));
}

void TraceModel::selectRange(std::optional<timeline::TimeSpan> range) {
    if (restarting_ || std::exchange(range_, range) == range) return;
    tablesJob_.invalidate();
    findingsJob_.invalidate();
    findings_.reset();
    durationsJob_.invalidate();
    durations_.reset();
    // Summing a long trace takes seconds, for which the old figures would pass as those of the new range.
    if (timeline()->outline() != nullptr && !source().reading) {
        clearTables("Summing…");
        emit tablesChanged();
    }
    sum();
    emit timelineChanged();
}

void TraceModel::highlight(timeline::Query query) {
    if (query == query_) return;
    query_ = std::move(query);
    restartSearch();
    measure();
    index();
}

void TraceModel::restartSearch() {
    for (LatestJob* job : {&durationsJob_, &stepJob_}) job->invalidate();
    durations_.reset();
    stepsWaiting_.reset();
}

void TraceModel::step(const std::optional<timeline::EventKey>& from, bool forward) {
    if (query_.empty() || restarting_) return;
    if (stepsWaiting_) {
        *stepsWaiting_ += forward ? 1 : -1;
        return;
    }
    stepsWaiting_ = 0;
    const auto work = [trace = source().trace.stoppedBy(stepJob_.unwanted()), query = query_, from, forward] {
        return timeline::nextMatch(trace, query, from, forward);
    };
    start(stepJob_, work, [this](const std::optional<timeline::EventKey>& match) {
        const int more = std::exchange(stepsWaiting_, std::nullopt).value_or(0);
        if (!match) return;
        emit matchFound(*match);
        for (int left = std::abs(more); left > 0; --left) step(match, more > 0);
    });
}

void TraceModel::lookAt(timeline::Sight sight) {
    if (restarting_ || timeline()->outline() == nullptr || sight == sight_) return;
    sight_ = std::move(sight);
    index();
}

void TraceModel::addReport(std::string name) {
    addedReport_ = std::move(name);
    sum();
}

void TraceModel::index() {
    const auto work = [&indexer = indexer_, source = wanted_, stop = indexJob_.unwanted(), query = query_,
                       sight = sight_, limits = limits_, shown = indexed_] {
        Indexed indexed{source, indexer.update(source.trace.stoppedBy(stop), sight, limits), nullptr, query};
        if (indexed.timeline == shown.timeline && query == shown.query) {
            indexed.highlights = shown.highlights;
        } else if (!query.empty()) {
            indexed.highlights = std::make_shared<timeline::Highlights>(*indexed.timeline, query);
        }
        return indexed;
    };
    start(indexJob_, work, [this](const Indexed& indexed) { take(indexed); });
}

void TraceModel::take(const Indexed& indexed) {
    const bool changed = restarting_ || indexed.timeline->eventCount() != timeline()->eventCount() ||
                         indexed.source.live != source().live || indexed.source.reading != source().reading ||
                         indexed.source.whyEmpty != source().whyEmpty;
    const bool readingEnds = source().reading && !indexed.source.reading;
    Indexed old = std::exchange(indexed_, indexed);
    if (std::exchange(restarting_, false)) emit restarted();
    if (readingEnds) emit wholeRead();
    emit timelineChanged();
    dispose(std::move(old));
    if (!changed) return;
    activityIsStale_ = ofProgram();
    if (source().live) {
        if (!sumSoon_.isActive()) sumSoon_.start();
        return;
    }
    // Whatever is still being summed is of a part of the trace, and may take long.
    if (timeline()->outline() != nullptr) {
        for (LatestJob* job : {&tablesJob_, &findingsJob_, &durationsJob_}) job->invalidate();
    }
    sum();
}

/// Freeing millions of events would stall the window.
void TraceModel::dispose(Indexed old) {
    constexpr std::size_t quickEvents = 100'000;
    if (old.timeline != timeline() && old.timeline->eventCount() > quickEvents)
        QThreadPool::globalInstance()->start([last = std::move(old)] {});
}

void TraceModel::clearTables(const std::string& why) {
    analysis::TraceSource nothing = source();
    nothing.trace = {};
    nothing.whyEmpty = why;
    tables_ = analysis::traceTables(nothing, std::nullopt, addedReport_);
    tablesArePending_ = true;
}

/// The findings wait for the tables, which on a small machine would otherwise share its cores with them. For the same
/// reason the tables wait until a file has been read.
void TraceModel::sum() {
    if (source().reading) return;
    measure();
    const auto work = [source = stoppable(source(), tablesJob_), range = range_, added = addedReport_,
                       withActivity = activityIsStale_] {
        return std::pair(analysis::traceTables(source, range, added),
                         withActivity ? std::optional(analysis::activityChart(source)) : std::nullopt);
    };
    start(tablesJob_, work, [this, summed = timeline()->eventCount()](const auto& result) {
        tables_ = result.first;
        tablesArePending_ = false;
        if (result.second) activity_ = *result.second;
        if (result.second) activityIsPending_ = false;
        if (result.second && summed == timeline()->eventCount()) activityIsStale_ = false;
        emit tablesChanged();
        if (!source().live) return find();
        if (!findSoon_.isActive()) findSoon_.start();
    });
}

void TraceModel::measure() {
    if (query_.names.empty() || restarting_) return;
    const auto work = [trace = source().trace.stoppedBy(durationsJob_.unwanted()), query = query_, range = range_] {
        constexpr std::size_t bins = 24;
        return timeline::durationsOf(trace, query, range.value_or(timeline::spanOf(trace)), bins);
    };
    start(durationsJob_, work, [this](const timeline::Durations& durations) {
        durations_ = durations;
        emit timelineChanged();
    });
}

void TraceModel::find() {
    const auto work = [source = stoppable(source(), findingsJob_), range = range_] {
        lowerThreadPriority();  // findings take longest, and are the least urgent
        analysis::FindingsReport report = analysis::findingsIn(source, range);
        report.readings = analysis::readingTables(source, range);
        return report;
    };
    start(findingsJob_, work, [this](const analysis::FindingsReport& found) {
        findings_ = found;
        emit tablesChanged();
    });
}

}  // namespace warpglass::models

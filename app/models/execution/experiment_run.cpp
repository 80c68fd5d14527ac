#include "app/models/execution/experiment_run.h"

#include <algorithm>
#include <utility>

#include <QStringList>

#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "support/find_by_name.h"
#include "support/posix/files.h"
#include "support/sentence_text.h"

namespace warpglass::models {
namespace {

/// A sentence or two each for the run itself and for the last point that failed.
QStringList failuresOf(const Recording& run) {
    QStringList failures;
    if (run.ending()->outcome == Outcome::Failed)
        failures << qt(run.ending()->explanation()) + ". The finished points are kept, and Run will start afresh.";
    const auto& points = run.points();
    // The editor tells of a user's variant, and so do the headline and the Results table.
    const auto failed = std::ranges::find_if(points.rbegin(), points.rend(), [](const auto& point) {
        return point->status == Status::Failed && !point->variant().isUsers();
    });
    if (failed != points.rend())
        failures << qt(toString((*failed)->point) + " failed. " + (*failed)->reason + ". The other points are kept.");
    return failures;
}

}  // namespace

ExperimentRun::ExperimentRun(WorkerConnection& connection, RunHistoryModel& history, Notifier& notifier)
    : connection_(connection), history_(history), notifier_(notifier) {
    connect(&connection, &WorkerConnection::advanced, this, &ExperimentRun::advance);
    connect(&connection, &WorkerConnection::finished, this, &ExperimentRun::finish);
}

void ExperimentRun::start(const Request& request, const RecordingPtr& earlier,
                          const std::filesystem::path& earlierPath) {
    path_ = earlier && isInHistory(earlierPath) && !isReadOnly(earlierPath) ? earlierPath
                                                                            : newHistoryPath(request.experiment);
    connection_.start(request, path_, earlier);
    notifier_.clear();
    emit progressed(0, 0, "Starting");
}

void ExperimentRun::take(const RecordingPtr& recording) {
    if (!recording->started() || recording == latest_) return;
    if (std::exchange(latest_, recording)) return emit grew(recording);
    history_.add({path_, recording->header()});
    emit began(recording);
}

void ExperimentRun::advance(const RecordingPtr& recording, const Progress& progress) {
    if (connection_.profiling() || connection_.compilingOnly()) return;
    take(recording);
    const int total = recording->started() && !recording->ending() ? recording->header().pointCount : 0;
    const Variant* const variant =
        total > 0 ? findNamed(recording->descriptor().variants, progress.point.variant) : nullptr;
    const auto isNew = [&](const auto& point) { return total > 0 && point->header.get() == &recording->header(); };
    emit progressed(static_cast<int>(std::ranges::count_if(recording->points(), isNew)), total,
                    variant != nullptr       ? qt(variant->label + ", " + progress.stage)
                    : progress.stage.empty() ? "Starting"
                                             : qt(capitalised(progress.stage)));
}

void ExperimentRun::finish(const RecordingPtr& recording) {
    if (connection_.profiling() || connection_.compilingOnly()) return;
    take(recording);
    if (!std::exchange(latest_, nullptr)) emit neverBegan();
    QStringList news = failuresOf(*recording);
    const Severity severity = news.isEmpty() ? Severity::Warning : Severity::Bad;
    for (const std::string& notice : recording->notices()) news << qt(notice) + '.';
    if (!news.isEmpty()) notifier_.post(news.join(' '), severity);
}

}  // namespace warpglass::models

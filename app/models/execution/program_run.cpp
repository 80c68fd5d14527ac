#include "app/models/execution/program_run.h"

#include <utility>

#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "support/posix/child_process.h"
#include "support/secrets.h"
#include "support/user_error.h"

namespace warpglass::models {

ProfileRequest ProgramForm::request() const {
    if (command.trimmed().isEmpty()) throw UserError("Type a command, as in: python train.py");
    if (lacksSecrets) throw UserError("A credential was not recorded. Type it in place of {}", secretMask);
    ProfileRequest request{splitWords(command.toStdString()), folder.trimmed().toStdString(), {}, capture};
    if (environment.trimmed().isEmpty()) return request;
    for (const std::string& word : splitWords(environment.toStdString())) {
        const std::size_t equals = word.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw UserError("The environment takes NAME=VALUE, which '{}' is not", word);
        request.environment[word.substr(0, equals)] = word.substr(equals + 1);
    }
    return request;
}

std::string ProgramForm::problem() const {
    try {
        request();
        return "";
    } catch (const UserError& error) {
        return error.what();
    }
}

std::string patternOf(const std::string& kernel) {
    std::string pattern = "^";
    for (const char letter : kernel) {
        if (std::string_view(R"(.[\()*+?{|^$)").find(letter) != std::string_view::npos) pattern += '\\';
        pattern += letter;
    }
    return pattern + '$';
}

ProgramRun::ProgramRun(WorkerConnection& connection, RunHistoryModel& history, Notifier& notifier)
    : connection_(connection), history_(history), notifier_(notifier) {
    connect(&connection, &WorkerConnection::advanced, this, &ProgramRun::take);
    connect(&connection, &WorkerConnection::finished, this, &ProgramRun::finish);
    connect(&connection, &WorkerConnection::printed, this, &ProgramRun::printed);
}

void ProgramRun::setForm(ProgramForm form) {
    form.lacksSecrets = form_.lacksSecrets && form.command.contains(qt(secretMask));
    form_ = std::move(form);
    emit formChanged();
}

/// A command from someone else's file must never be one keystroke away from running.
bool ProgramRun::isOwn(const std::filesystem::path& path, const Recording& recording) {
    return recording.started() && !recording.isImported() && isInHistory(path);
}

void ProgramRun::restoreCommand(const std::filesystem::path& path, const Recording& recording) {
    if (!isOwn(path, recording)) return;
    if (path == latestPath_ && !form_.lacksSecrets) return;  // the user may have edited it since
    const auto typed = typedCommands_.find(path);
    form_.command = typed != typedCommands_.end() ? typed->second : qt(recording.programHeader().command);
    form_.lacksSecrets = typed == typedCommands_.end() && form_.command.contains(qt(secretMask));
    emit formChanged();
}

void ProgramRun::forget(const std::filesystem::path& path) {
    if (path != latestPath_) return;
    latestPath_.clear();
    latest_.reset();
}

void ProgramRun::start() {
    startWith(form_.capture);
}

void ProgramRun::explain(const std::string& kernel) {
    startWith({.range = form_.capture.range, .counters = true, .kernel = patternOf(kernel)});
}

void ProgramRun::setPaused(bool paused) {
    connection_.setPaused(paused);
    emit pausedChanged();
}

void ProgramRun::startWith(const CaptureOptions& capture) {
    if (connection_.running()) return;
    if (const std::string problem = form_.problem(); !problem.empty()) return notifier_.postError(qt(problem));
    latestPath_ = newHistoryPath("program");
    typedCommands_[latestPath_] = form_.command;
    latest_ = std::make_shared<const Recording>();
    ProfileRequest request = form_.request();
    request.capture = capture;
    connection_.profile(request, latestPath_);
    notifier_.clear();
    emit started();
}

void ProgramRun::take(const RecordingPtr& recording) {
    if (!connection_.profiling() || recording == latest_) return;
    const bool begins = recording->started() && !latest_->started();
    latest_ = recording;
    if (begins) history_.add({latestPath_, recording->programHeader()});
    emit advanced();
}

void ProgramRun::finish(const RecordingPtr& recording) {
    if (!connection_.profiling()) return;
    take(recording);
    const bool failed = recording->ending()->outcome == Outcome::Failed;
    QStringList news;
    if (failed) news << qt(recording->ending()->explanation()) + '.';
    for (const std::string& notice : recording->notices()) news << qt(notice) + '.';
    if (!news.isEmpty()) notifier_.post(news.join(' '), failed ? Severity::Bad : Severity::Warning);
}

}  // namespace warpglass::models

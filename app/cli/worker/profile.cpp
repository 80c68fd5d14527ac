#include "app/cli/worker/profile.h"

#include <atomic>
#include <csignal>
#include <cstdio>

#include "app/analysis/counted/counted_reports.h"
#include "app/analysis/counted/counted_source.h"
#include "app/analysis/reports/report_registry.h"
#include "app/cli/commands.h"
#include "app/cli/progress_output.h"
#include "app/client/saved_targets.h"
#include "app/client/worker_client.h"
#include "app/recording/storage_paths.h"
#include "app/worker/profile/profiled_run.h"
#include "profiling/table/fitted_text.h"
#include "profiling/table/units.h"
#include "support/clock.h"
#include "support/posix/process.h"
#include "support/user_error.h"

namespace warpglass::cli {
namespace {

// Global, because a signal handler takes no context.
std::atomic<int> signalsCaught = 0;
std::atomic<int> signalToPassOn = 0;

/// We must outlast the program to record its end. A terminal signals the program itself; anyone else may have meant
/// to, and knew only of us.
void catchSignals() {
    struct sigaction catching{};
    catching.sa_flags = SA_SIGINFO | SA_RESTART;
    catching.sa_sigaction = [](int number, siginfo_t* origin, void*) {
        ++signalsCaught;
        if (origin->si_code != SI_KERNEL || number == SIGHUP) signalToPassOn = number;
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        // One that is ignored, as under nohup, stays so for the program.
        struct sigaction before{};
        sigaction(number, nullptr, &before);
        if (before.sa_handler != SIG_IGN) sigaction(number, &catching, nullptr);
    }
    std::signal(SIGPIPE, SIG_IGN);
}

ProfileRequest requestFor(const ProfileArguments& arguments) {
    if (arguments.command.empty()) throw UserError("Name the program to run, as in: warpglass profile -- ./a.out");
    ProfileRequest request{.command = arguments.command, .folder = arguments.folder, .capture = arguments.capture};
    for (const std::string& entry : arguments.environment) {
        const std::size_t equals = entry.find('=');
        if (equals == std::string::npos) throw UserError("--env takes NAME=VALUE, and '{}' has no =", entry);
        request.environment[entry.substr(0, equals)] = entry.substr(equals + 1);
    }
    return request;
}

/// All that is kept of the program's events, in constant memory. The events themselves are only in the file.
struct ActivityTotals {
    reports::Summariser summariser{reports::summaries(), reports::Summariser::Medians::InBoundedMemory};
    std::size_t events = 0;
    Losses losses;

    void add(const Batch& batch) {
        summariser.add(batch);
        events += batch.events.size();
        losses += batch.losses;
    }
};

/// Prints each notice as it arrives, and the count of events ever more rarely: the program has the terminal too.
class ProgressPrinter {
public:
    ProgressPrinter(const Recording& recording, const ActivityTotals& totals)
        : recording_(recording), totals_(totals) {}

    void update() {
        notices_.update(recording_);
        if (!recording_.started()) startNs_ = nowNs();
        if (nowNs() - startNs_ < dueAfterNs_) return;
        dueAfterNs_ *= 2;
        const std::vector<CountedLaunch>* const launches = recording_.countedLaunches();
        warn(fmt::format("{} so far", launches != nullptr ? analysis::countedLaunches(launches->size()) + " counted"
                                                          : counted(totals_.events, "event")));
    }

private:
    const Recording& recording_;
    const ActivityTotals& totals_;
    NoticePrinter notices_;
    std::int64_t startNs_ = nowNs();
    std::int64_t dueAfterNs_ = 5'000'000'000;
};

/// This process is the worker, so that the program can have its terminal.
RunEnd profileHere(const ProfileRequest& request, Recorder& recorder, ProgressPrinter& printer) {
    const std::optional<Machine> machine = worker::describeForProfile([] { return signalsCaught == 0; });
    if (!machine || signalsCaught > 0) return {Outcome::Stopped};
    worker::ProfiledRun profile(
        request, worker::Streams::Inherited, *machine,
        [&](Message message, std::string_view frame) { recorder.add(std::move(message), frame); });
    while (!profile.programEnded() && profile.advance()) {
        if (const int number = signalToPassOn.exchange(0)) profile.signal(number);
        printer.update();
    }

    const int caughtBefore = signalsCaught;
    std::optional<std::int64_t> explainAtNs = nowNs() + 1'000'000'000;
    while (profile.advance() && signalsCaught == caughtBefore) {
        if (explainAtNs && nowNs() > *explainAtNs) {
            warn("The program has ended, and processes that it started go on. Ctrl+C ends the recording");
            explainAtNs.reset();
        }
        printer.update();
    }
    return profile.finish(signalsCaught > 0 ? Outcome::Stopped : Outcome::Finished);
}

void show(const ProgramOutput& output) {
    std::FILE* const stream = output.isError ? stderr : stdout;
    std::fwrite(output.text.data(), 1, output.text.size(), stream);
    std::fflush(stream);
}

}  // namespace

ExitStatus profileProgram(const ProfileArguments& arguments) {
    const ProfileRequest request = requestFor(arguments);
    const client::Target target = client::resolveTarget(arguments.target);
    const std::filesystem::path path = newRecordingPath(arguments.output, "program");
    ActivityTotals totals;
    Recorder recorder(path);
    requireSaved(recorder);
    recorder.passActivityTo([&](const Batch& batch) { totals.add(batch); });

    catchSignals();
    const Recording& recording = recorder.recording();
    ProgressPrinter printer(recording, totals);
    if (target.isThisMachine()) {
        recorder.add(profileHere(request, recorder, printer));
    } else {
        WaitPrinter waits;
        const auto watch = [&](const Progress& progress) {
            waits.update(progress);
            printer.update();
            return signalsCaught == 0;
        };
        client::WorkerClient(target).profile(request, recorder, watch, show);
    }

    const RunEnd ending = *recording.ending();
    if (!recording.started() && ending.outcome == Outcome::Failed) throw UserError("{}", ending.explanation());
    if (!recording.started()) return ExitStatus::Interrupted;
    for (const Table& table :
         recording.countedLaunches() != nullptr
             ? analysis::countedReports(analysis::sourceOf(recording, false), {analysis::replayedKernelsName})
             : analysis::summariesOf(totals.summariser, totals.losses)) {
        if (!table.rows.empty()) std::fprintf(stderr, "\n%s", toFittedText(table, terminalWidth(stderr)).c_str());
    }
    printer.update();
    if (!ending.reason.empty()) warn(ending.explanation());
    tellWhereSaved(recorder);

    if (ending.outcome == Outcome::Stopped && !(ending.exitStatus && target.isThisMachine()))
        return ExitStatus::Interrupted;
    return ending.exitStatus ? static_cast<ExitStatus>(*ending.exitStatus) : ExitStatus::BadResult;
}

}  // namespace warpglass::cli

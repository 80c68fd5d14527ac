#include <algorithm>
#include <csignal>
#include <cstdio>

#include <fmt/core.h>

#include "app/analysis/answer.h"
#include "app/analysis/published.h"
#include "app/analysis/reports.h"
#include "app/cli/commands.h"
#include "app/cli/selection.h"
#include "app/cli/targets.h"
#include "app/recording/library.h"
#include "app/worker/client.h"
#include "gpu/experiments/catalogue.h"
#include "profiling/table/text.h"
#include "profiling/table/units.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

volatile std::sig_atomic_t interrupted = 0;  // global, because a signal handler takes no context

Request requestFor(const Descriptor& descriptor, const RunArguments& arguments) {
    Request request = presetRequest(descriptor, arguments.preset);
    if (!arguments.variants.empty()) request.variants = arguments.variants;
    if (request.variants == std::vector<std::string>{"all"}) {
        request.variants.clear();
        for (const Variant& variant : descriptor.variants) {
            if (!variant.demonstration) request.variants.push_back(variant.name);
        }
    }
    for (const auto& [name, values] : splitSettings(arguments.settings)) request.values[name] = values;

    Options& options = request.options;
    options = {
        arguments.samples.value_or(options.samples),     arguments.budgetSeconds.value_or(options.budgetSeconds),
        arguments.passes.value_or(options.passes),       arguments.cache.value_or(options.cache),
        arguments.coldStart.value_or(options.coldStart), arguments.trace.value_or(options.trace),
        arguments.device.value_or(options.device),       arguments.timeoutSeconds.value_or(options.timeoutSeconds),
        arguments.counters.value_or(options.counters)};
    return request;
}

/// Prints a line for each point and each notice as it arrives.
class ProgressPrinter {
public:
    void update(const Recording& recording) {
        for (; notices_ < recording.notices().size(); ++notices_) warn(recording.notices()[notices_]);
        for (; points_ < recording.points().size(); ++points_) {
            const RecordedPoint& point = *recording.points()[points_];
            std::string outcome = point.timed() ? readableTime(*timeNs(point, Timing::Region)) + ", " : "";
            outcome += statusName(point.status) + (point.reason.empty() ? "" : ": " + point.reason);
            const std::string line =
                fmt::format("[{}/{}] {}: {}", points_ + 1, recording.header().pointCount, spell(point.point), outcome);
            std::fprintf(stderr, "%s\n", printable(line).c_str());
        }
    }

private:
    std::size_t points_ = 0;
    std::size_t notices_ = 0;
};

void printTables(const Study& study) {
    std::vector<std::string> names{"results"};
    const auto traced = [&](PointId id) {
        return study[id].measurement.onGpu && study[id].header->request.options.trace;
    };
    if (study.swept().empty() && std::ranges::any_of(study.points(), traced)) names.emplace_back("cuda_gpu_kern_sum");
    if (!publishedRows(study).empty()) names.emplace_back("published");
    for (const std::string& name : names) print(toText(report(study, name, study.points())) + "\n");
    print(fmt::format("{}\n{}\n", study.descriptor().question, printable(plainText(answer(study, fitLens(study))))));
}

bool isBad(const std::shared_ptr<const RecordedPoint>& point) {
    return point->status == Status::Failed || (point->status == Status::Wrong && !point->variant().demonstration);
}

}  // namespace

ExitStatus execute(const RunArguments& arguments) {
    const Descriptor& descriptor = experimentNamed(arguments.experiment).descriptor;
    const Request request = requestFor(descriptor, arguments);
    planPoints(descriptor, request);
    if (!arguments.baseline.empty()) descriptor.variant(arguments.baseline);

    const Target target = resolveTarget(arguments.target);
    const std::filesystem::path path = newRecordingPath(arguments.output, descriptor.name);
    Recorder recorder(path);
    if (!recorder.saveError().empty()) throw UserError("{}", recorder.saveError());

    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
    const Recording& recording = recorder.recording();
    ProgressPrinter printer;
    WaitPrinter waits;
    WorkerClient(target).run(request, recorder, [&](const Progress& progress) {
        waits.update(progress);
        printer.update(recording);
        return interrupted == 0;
    });
    printer.update(recording);

    const Ending ending = *recording.ending();
    if (!recording.started()) {
        if (ending.outcome == Outcome::Stopped) return ExitStatus::Interrupted;
        throw UserError("{}", ending.explanation());
    }
    printTables(Study({{std::make_shared<Recording>(recording)}}, {}, arguments.baseline));
    if (!recorder.saveError().empty()) throw UserError("{}", recorder.saveError());
    std::fprintf(stderr, "Recorded in %s\n", path.c_str());

    if (ending.outcome == Outcome::Stopped) return ExitStatus::Interrupted;
    if (ending.outcome == Outcome::Failed) warn(ending.explanation());
    return ending.outcome == Outcome::Failed || std::ranges::any_of(recording.points(), isBad) ? ExitStatus::BadResult
                                                                                               : ExitStatus::Success;
}

}  // namespace warpglass

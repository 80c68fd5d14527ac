#include "app/cli/progress_output.h"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "app/analysis/lines/margin.h"
#include "app/analysis/reports/build_reports.h"
#include "app/analysis/results/timing.h"
#include "app/cli/commands.h"
#include "app/recording/storage_paths.h"
#include "profiling/table/text.h"
#include "profiling/table/units.h"
#include "support/posix/process.h"
#include "support/user_error.h"

namespace warpglass::cli {
namespace {

/// Prints a line for each of the compiler's messages, each point and each notice as it arrives.
class ProgressPrinter {
public:
    /// A part that is added to a run prints only its own points.
    explicit ProgressPrinter(const Recording& before)
        : earlierPart_(before.started() ? std::optional(before) : std::nullopt) {}

    void update(const Recording& recording) {
        if (!recording.started() || (earlierPart_ && &recording.header() == &earlierPart_->header())) return;
        notices_.update(recording);
        if (!std::exchange(begun_, true)) {
            const auto isEarlier = [&](const auto& point) { return point->header.get() != &recording.header(); };
            earlier_ = std::ranges::count_if(recording.points(), isEarlier);
        }
        if (!compilerTold_ && (recording.points().size() > earlier_ || recording.ending())) {
            compilerTold_ = true;
            for (const analysis::CompilerMessage& message : analysis::compilerMessages(recording))
                tellLine(message.described());
        }
        for (; earlier_ + told_ < recording.points().size(); ++told_) {
            const RecordedPoint& point = *recording.points()[earlier_ + told_];
            std::string outcome =
                point.timed() ? readableTime(*analysis::timeNs(point, analysis::Timing::Region)) + ", " : "";
            outcome += statusName(point.status) + (point.reason.empty() ? "" : ": " + point.reason);
            tellLine(fmt::format("[{}/{}] {}: {}", told_ + 1, recording.header().pointCount, toString(point.point),
                                 outcome));
            for (const std::string& line : analysis::linesOf(point.output)) tellLine("    | " + line);
        }
    }

private:
    static void tellLine(const std::string& line) { std::fprintf(stderr, "%s\n", printable(line).c_str()); }

    std::optional<Recording> earlierPart_;
    bool begun_ = false;
    bool compilerTold_ = false;
    std::size_t earlier_ = 0;
    std::size_t told_ = 0;
    NoticePrinter notices_;
};

}  // namespace

void WaitPrinter::update(const Progress& progress) {
    if (std::exchange(latest_, progress.waiting) != progress.waiting && !latest_.empty())
        warn("Waiting, until Ctrl+C: " + latest_);
}

void NoticePrinter::update(const Recording& recording) {
    for (; told_ < recording.notices().size(); ++told_) warn(recording.notices()[told_]);
}

void requireSaved(const Recorder& recorder) {
    if (!recorder.saveError().empty()) throw UserError("{}", recorder.saveError());
}

void tellWhereSaved(const Recorder& recorder) {
    requireSaved(recorder);
    if (recorder.keepsOldRecording())
        return warn(fmt::format("Nothing was measured, so {} keeps its earlier recording", recorder.path().string()));
    if (const std::string size = recorder.path().parent_path() == historyFolder() ? largeHistoryNote() : "";
        !size.empty())
        warn(size + ". To see what could be deleted: warpglass history --clean");
    std::fprintf(stderr, "Recorded in %s\n", recorder.path().c_str());
}

void runWithProgress(client::WorkerClient& client, const Request& request, Recorder& recorder) {
    catchInterrupts();
    const Recording& recording = recorder.recording();
    ProgressPrinter printer(recording);
    WaitPrinter waits;
    client.run(request, recorder, [&](const Progress& progress) {
        waits.update(progress);
        printer.update(recording);
        return !wasInterrupted();
    });
    printer.update(recording);
}

}  // namespace warpglass::cli

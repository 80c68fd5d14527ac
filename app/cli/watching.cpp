#include "app/cli/watching.h"

#include <csignal>
#include <cstdio>

#include <fmt/core.h>

#include "app/analysis/lens.h"
#include "app/cli/commands.h"
#include "app/cli/targets.h"
#include "profiling/table/text.h"
#include "profiling/table/units.h"

namespace warpglass {
namespace {

volatile std::sig_atomic_t interrupted = 0;  // global, because a signal handler takes no context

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

}  // namespace

void runWithProgress(WorkerClient& client, const Request& request, Recorder& recorder) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
    const Recording& recording = recorder.recording();
    ProgressPrinter printer;
    WaitPrinter waits;
    client.run(request, recorder, [&](const Progress& progress) {
        waits.update(progress);
        printer.update(recording);
        return interrupted == 0;
    });
    printer.update(recording);
}

}  // namespace warpglass

#include "app/cli/programs.h"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <functional>
#include <unistd.h>

#include "app/analysis/reports.h"
#include "app/cli/commands.h"
#include "app/cli/selection.h"
#include "app/recording/library.h"
#include "app/recording/opening.h"
#include "app/recording/trace_export.h"
#include "support/clock.h"
#include "support/files.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

/// Shows a long read on a terminal, in a line that it wipes at the end.
class TerminalProgress {
public:
    TerminalProgress() = default;
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress() {
        if (shown_) std::fputs("\r\033[K", stderr);
    }

    bool operator()(double share) {
        constexpr std::int64_t everyNs = 250'000'000;
        if (!onTerminal_ || nowNs() - lastNs_ < everyNs) return true;
        lastNs_ = nowNs();
        shown_ = true;
        std::fprintf(stderr, "\rReading: %.0f %%", share * 100);
        return true;
    }

private:
    bool onTerminal_ = isatty(STDERR_FILENO) != 0;
    std::int64_t lastNs_ = nowNs();
    bool shown_ = false;
};

OpenedRecording openWithProgress(const std::vector<std::string>& names) {
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(names, std::back_inserter(paths), resolveRecording);
    TerminalProgress progress;
    return openAsOne(paths, std::ref(progress));
}

ExitStatus exportEvents(const ExportArguments& arguments) {
    if (!arguments.view.empty()) {
        throw UserError("{} gets every event, and no view. For a table as JSON: warpglass stats --format json",
                        arguments.output);
    }
    if (namesPrograms(arguments.selection)) {
        const OpenedPrograms opened = openPrograms(arguments.selection);
        saveTrace(exportedTrace(opened.recording), arguments.output);
        return opened.status;
    }
    const Selection selection = openSelection(arguments.selection);
    ExportedTrace exported;
    for (const PointId id : selection.study.points())
        addPoint(exported, selection.study[id], selection.study.pointLabel(id));
    saveTrace(exported, arguments.output);
    return selection.status;
}

}  // namespace

bool namesPrograms(const SelectionArguments& arguments) {
    const std::filesystem::path path = resolveRecording(arguments.files.front());
    if (!isRecordingFile(path)) return true;
    std::error_code ignored;
    // A pipe can be read only once.
    return std::filesystem::is_regular_file(path, ignored) && std::holds_alternative<ProgramHeader>(readHeader(path));
}

OpenedPrograms openPrograms(const SelectionArguments& arguments) {
    if (!arguments.variants.empty() || !arguments.settings.empty() || !arguments.baseline.empty())
        throw UserError("{} is the recording of a program, which has no variants or parameters",
                        arguments.files.front());
    OpenedRecording opened = openWithProgress(arguments.files);
    if (!opened.warning.empty()) warn(opened.warning);
    for (const std::string& notice : opened.recording.notices()) warn(notice);
    return {std::move(opened.recording), opened.damaged ? ExitStatus::BadInput : ExitStatus::Success};
}

void saveProgramCsv(const std::string& report, const Recording& recording, const std::filesystem::path& path) {
    writeWholeFile(path, [&](const FileHandle& file, const std::filesystem::path&) {
        writeProgramCsv(report, recording, [&](std::string_view piece) { file.writeAll(piece); });
    });
}

void refuseToOverwrite(const SelectionArguments& inputs, const std::filesystem::path& output) {
    for (const std::string& input : inputs.files) {
        if (std::error_code ignored; std::filesystem::equivalent(resolveRecording(input), output, ignored))
            throw UserError("{} is being read, and is never changed. Name another output", input);
    }
}

std::optional<ExitStatus> exportData(const ExportArguments& arguments) {
    // A recording may be written back over itself only if none of it is left out.
    const SelectionArguments& selection = arguments.selection;
    if (!selection.variants.empty() || !selection.settings.empty() ||
        !isRecordingFile(resolveRecording(selection.files.front())) || selection.files.size() > 1)
        refuseToOverwrite(selection, arguments.output);
    if (namesTraceFile(arguments.output)) return exportEvents(arguments);
    std::string extension = std::filesystem::path(arguments.output).extension();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const bool isRecording = extension == recordingExtension;
    if ((!isRecording && extension != ".csv") || !namesPrograms(arguments.selection)) return std::nullopt;

    const auto [recording, status] = openPrograms(arguments.selection);
    if (!isRecording) {
        saveProgramCsv(arguments.view.empty() ? "cuda_gpu_kern_sum" : arguments.view, recording, arguments.output);
    } else if (arguments.selection.files.size() > 1 && !recording.isImported()) {
        throw UserError("A recording holds one run. Export each file by itself");
    } else {
        writeWholeFile(arguments.output, recording.encoded());
    }
    return status;
}

}  // namespace warpglass

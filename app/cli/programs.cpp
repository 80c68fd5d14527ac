#include "app/cli/programs.h"

#include <algorithm>
#include <cctype>

#include "app/analysis/reports.h"
#include "app/cli/commands.h"
#include "app/recording/library.h"
#include "app/recording/opening.h"
#include "profiling/table/csv.h"
#include "support/files.h"
#include "support/user_error.h"

namespace warpglass {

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
    OpenedPrograms all;
    for (const std::string& name : arguments.files) {
        const OpenedRecording opened = openFile(resolveRecording(name));
        if (!opened.recording.isProgram())
            throw UserError("{} is the recording of an experiment, and cannot be shown with a program's", name);
        if (!opened.warning.empty()) warn(opened.warning);
        if (opened.damaged) all.status = ExitStatus::BadInput;
        all.recording.join(opened.recording);
    }
    for (const std::string& notice : all.recording.notices()) warn(notice);
    return all;
}

std::optional<ExitStatus> exportProgramData(const ExportArguments& arguments) {
    std::string extension = std::filesystem::path(arguments.output).extension();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const bool isRecording = extension == recordingExtension;
    if ((!isRecording && extension != ".csv") || !namesPrograms(arguments.selection)) return std::nullopt;
    if (isRecording && arguments.selection.files.size() > 1)
        throw UserError("A recording holds one run. Export each file by itself");

    const auto [recording, status] = openPrograms(arguments.selection);
    const std::string report = arguments.view.empty() ? "cuda_gpu_kern_sum" : arguments.view;
    writeWholeFile(arguments.output, isRecording ? recording.encoded() : toCsv(programReport(report, recording)));
    return status;
}

}  // namespace warpglass

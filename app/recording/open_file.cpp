#include "app/recording/open_file.h"

#include <utility>

#include "profiling/formats/formats.h"
#include "profiling/table/units.h"
#include "support/find_by_name.h"
#include "support/posix/input_file.h"
#include "support/sentence_text.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

std::string warningOf(const formats::Imported& imported, const std::string& name) {
    std::string warning;
    if (const std::size_t count = imported.launches.size(); count > 0 && !imported.damage.empty()) {
        warning =
            fmt::format("{} {}. What could be read: {} launch{}.", name, imported.damage, count, count > 1 ? "es" : "");
    } else if (!imported.damage.empty()) {
        warning = fmt::format(
            "{} {}. What could be read: {}.", name, imported.damage,
            imported.tables.empty() ? counted(imported.trace.eventCount(), "event") : namesOf(imported.tables));
    }
    if (imported.skipped > 0) {
        const std::string skipped = counted(imported.skipped, imported.tables.empty() ? "event" : "row");
        addSentence(warning, fmt::format("Skipped {} of {} that could not be read.", skipped, name));
    }
    return warning;
}

}  // namespace

bool isRecordingFile(const std::filesystem::path& path) {
    return wire::beginsAsRecording(openInput(path).readSome());
}

OpenedRecording openFile(const std::filesystem::path& path, const formats::ReadProgress& progress,
                         const ReadSoFar& soFar) {
    const std::string head = openInput(path, [&] { formats::reportProgress(progress, 0); }).readSome();
    if (!wire::beginsAsRecording(head)) return recordingOf(formats::importFile(path, progress), path.filename());
    OpenedRecording opened =
        readRecording(path, [&](double share) { formats::reportProgress(progress, share); }, soFar);
    const Losses losses = opened.recording.trace().losses();
    if (opened.warning.empty() && opened.recording.isImported() && (losses.skipped > 0 || losses.countUnknown)) {
        opened.warning = path.string() + " was made from a damaged file, and lacks what could not be read of that.";
        opened.damaged = true;
    }
    return opened;
}

std::optional<OpenedRecording> openAmongOthers(const std::filesystem::path& path, std::vector<std::string>& refusals,
                                               const formats::ReadProgress& progress, const ReadSoFar& soFar) {
    try {
        return openFile(path, progress, soFar);
    } catch (const UserError& error) {
        if (std::error_code ignored; !exists(path, ignored)) throw;
        refusals.emplace_back(error.what());
        return std::nullopt;
    }
}

std::string leftOutWarning(const std::vector<std::string>& refusals, std::size_t fileCount) {
    if (refusals.empty()) return "";
    if (refusals.size() == fileCount) throw UserError("{}", refusals.front());
    return fmt::format("Left out {} of {} files. {}.", refusals.size(), fileCount, refusals.front());
}

OpenedRecording openAsOne(std::span<const std::filesystem::path> paths, const formats::ReadProgress& progress) {
    OpenedRecording all;
    double done = 0;
    const auto ofAll = [&](double share) {
        return !progress || progress((done + share) / static_cast<double>(paths.size()));
    };
    std::vector<std::string> refusals;
    for (const std::filesystem::path& path : paths) {
        const std::optional<OpenedRecording> read = openAmongOthers(path, refusals, ofAll);
        ++done;
        if (!read) continue;
        const OpenedRecording& opened = *read;
        if (!opened.recording.isProgram())
            throw UserError("{} is the recording of an experiment, and cannot be shown with a program's",
                            path.string());
        try {
            all.recording.join(opened.recording);
        } catch (const UserError& error) {
            throw UserError("{} {}", path.string(), error.what());
        }
        addSentence(all.warning, opened.warning);
        all.damaged |= opened.damaged;
    }
    addSentence(all.warning, leftOutWarning(refusals, paths.size()));
    all.damaged |= !refusals.empty();
    return all;
}

OpenedRecording recordingOf(formats::Imported imported, const std::string& name) {
    OpenedRecording opened{.warning = warningOf(imported, name)};
    opened.damaged = !opened.warning.empty();

    ProgramHeader header{.startedAt = imported.startedAt, .command = name, .importedFrom = imported.format};
    for (const formats::ImportedGpu& gpu : imported.gpus)
        header.machine.gpus.push_back({gpu.name, gpu.memoryBytes, gpu.computeCapability, gpu.multiprocessors});
    Recording& recording = opened.recording;
    recording = Recording(std::move(header), std::move(imported.trace), std::move(imported.tables),
                          std::move(imported.launches));
    // The damage stays with the recording, so that whatever is made from it can say so.
    if (opened.damaged)
        recording.add(Batch{.losses = {.countUnknown = !imported.damage.empty(), .skipped = imported.skipped}});
    for (const std::string& notice : imported.notices) recording.add(Notice{fmt::format("{}: {}", name, notice)});
    recording.add(RunEnd{.outcome = Outcome::Finished});
    return opened;
}

}  // namespace warpglass

#include "app/recording/storage_paths.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>

#include <fmt/chrono.h>

#include "profiling/formats/formats.h"
#include "profiling/table/units.h"
#include "support/ascii.h"
#include "support/job_place.h"
#include "support/posix/files.h"
#include "support/posix/process.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

fs::path environmentPath(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// Ours, under the folder that an XDG variable names. A relative one does not count, as the specification says.
fs::path userFolder(const char* variable, const char* underHome) {
    const fs::path chosen = environmentPath(variable);
    return ((chosen.is_absolute() ? chosen : environmentPath("HOME") / underHome) / "warpglass").lexically_normal();
}

std::string withRank(std::string path) {
    for (std::size_t at = 0; (at = path.find("%r")) != std::string::npos;)
        path.replace(at, 2, std::to_string(jobRank().value_or(0)));
    return path;
}

}  // namespace

std::string extensionOf(const fs::path& path) {
    return lowerCase(path.extension().native());
}

std::optional<int> jobRank() {
    const std::optional<JobPlace> place = jobPlace();
    return place ? std::optional(static_cast<int>(place->rank)) : std::nullopt;
}

fs::path cacheFolder() {
    return userFolder("XDG_CACHE_HOME", ".cache");
}

fs::path historyFolder() {
    return userFolder("XDG_DATA_HOME", ".local/share") / "runs";
}

void requireWritableHistory() {
    std::error_code error;
    fs::create_directories(historyFolder(), error);
    if (!error) error = folderWriteError(historyFolder());
    if (error) throw UserError("Cannot write to the history, {}: {}", historyFolder().string(), error.message());
}

std::string largeHistoryNote() {
    constexpr double largeBytes = 2e9;
    double bytes = 0;
    for (const fs::path& path : recordingsIn(historyFolder())) {
        std::error_code gone;
        if (const std::uintmax_t size = fs::file_size(path, gone); !gone) bytes += static_cast<double>(size);
    }
    return bytes > largeBytes ? "The history takes " + readableAmount(bytes, "B") : "";
}

fs::path settingsFolder() {
    return userFolder("XDG_CONFIG_HOME", ".config");
}

fs::path demoFolder() {
    return programFolder().parent_path() / "share/warpglass/recordings";
}

fs::path newHistoryPath(std::string_view experiment) {
    std::error_code ignored;  // writing the recording reports the cause
    fs::create_directories(historyFolder(), ignored);
    // The process tells two windows apart, and the microseconds two runs within a second. That no file has the name
    // is not enough, since a run that cannot be written is held in memory under it.
    while (true) {
        const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
        fs::path path =
            historyFolder() / fmt::format("{:%Y%m%d-%H%M%S}-{}-{}-{:06}{}",
                                          fmt::gmtime(std::chrono::system_clock::to_time_t(now)), experiment,
                                          processId(), now.time_since_epoch().count() % 1'000'000, recordingExtension);
        if (!fs::exists(path, ignored)) return path;
    }
}

fs::path newRecordingPath(const std::string& chosen, std::string_view experiment) {
    return chosen.empty() ? newHistoryPath(experiment) : fs::path(withRank(chosen));
}

std::optional<fs::path> demoPath(std::string_view experiment, std::string_view preset) {
    const std::string name = fmt::format("{}{}{}", experiment, preset.empty() ? "" : "-", preset);
    for (const fs::path& path : recordingsIn(demoFolder())) {
        if (path.stem() == name) return path;
    }
    return std::nullopt;
}

fs::path resolveRecording(const std::string& name) {
    constexpr std::string_view prefix = "demo:";
    if (!name.starts_with(prefix)) return name;
    if (const auto path = demoPath(name.substr(prefix.size()))) return *path;
    std::string names;
    for (const fs::path& path : recordingsIn(demoFolder()))
        names += fmt::format("{}{}{}", names.empty() ? "" : ", ", prefix, path.stem().string());
    throw UserError("There is no {}. There are: {}", name, names.empty() ? "none in " + demoFolder().string() : names);
}

std::vector<fs::path> tracesAt(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) return {path};
    std::vector<fs::path> paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
        const fs::path& file = entry.path();
        if (file.filename().native().starts_with('.') || !entry.is_regular_file(ignored)) continue;
        const std::string extension = extensionOf(extensionOf(file) == ".gz" ? file.stem() : file);
        // A report and its export hold the same events. Any other JSON file is likely to be the job's settings.
        if (extension == recordingExtension || extension == ".sqlite" ||
            (extension == ".json" && formats::isPytorchFile(file)) ||
            (extension == ".nsys-rep" && !fs::exists(fs::path(file).replace_extension(".sqlite"), ignored)))
            paths.push_back(file);
    }
    std::ranges::sort(paths);
    return paths;
}

std::vector<fs::path> recordingsIn(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == recordingExtension) paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace warpglass

#include "app/worker/profile/kernel_profiles.h"

#include <filesystem>

#include <fmt/format.h>

#include "profiling/formats/ncu/derived_counters.h"
#include "support/find_by_name.h"
#include "support/posix/files.h"

namespace warpglass::worker {

CountedLaunch withFigures(CountedLaunch launch) {
    launch.values = formats::ncu::figuresFrom(launch.values);
    std::erase_if(launch.values, [](const auto& figure) { return !(figure.second >= 0 && figure.second < 1e18); });
    return launch;
}

/// A recording holds no path, since one may name the user. A library's header counts at the line that calls it.
std::string ProgramSources::nameFor(const std::string& path, Sources& newFiles) {
    const auto [known, isNew] = nameOfPath_.try_emplace(path);
    if (!isNew || lines::isLibraryHeader(path)) return known->second;
    const std::filesystem::path file = path;
    std::string name = file.filename();
    for (int copy = 2; contains(names_, name); ++copy)
        name = fmt::format("{} ({}){}", file.stem().string(), copy, file.extension().string());
    if (std::error_code missing; std::filesystem::file_size(file, missing) <= maxFileBytes) {
        try {
            const FileHandle source = FileHandle::open(file);
            for (std::string piece; !(piece = source.readSome()).empty();) newFiles[name] += piece;
        } catch (const std::runtime_error&) {
            newFiles.erase(name);
        }
    }
    return known->second = names_.emplace_back(name);
}

ProgramLines ProgramSources::linesOf(std::vector<lines::InstructionProfile> instructions) {
    ProgramLines found;
    for (lines::InstructionProfile& instruction : instructions) {
        for (lines::SourcePlace& place : instruction.places) place.file = nameFor(place.file, found.files);
    }
    found.kernels = lines::sumByLine(instructions, names_);
    return found;
}

}  // namespace warpglass::worker

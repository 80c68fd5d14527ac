#include "app/worker/compile/build_cache.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <vector>

#include <fmt/format.h>

#include "app/recording/storage_paths.h"
#include "app/worker/compile/disassembly.h"
#include "app/worker/compile/toolchain.h"
#include "gpu/workbench/source_text.h"
#include "support/posix/files.h"

namespace warpglass::worker {
namespace {

namespace fs = std::filesystem;

/// The experiment's own files are named without a folder, so these are the others.
std::vector<fs::path> absolutePathsIn(const std::string& makeRule) {
    std::vector<fs::path> paths;
    std::istringstream words(makeRule);
    for (std::string word; words >> word;) {
        if (!word.starts_with('/')) continue;
        for (std::string rest; word.ends_with('\\') && words >> rest; word += rest) word.back() = ' ';
        paths.emplace_back(word);
    }
    return paths;
}

}  // namespace

std::string contentIfAny(const fs::path& path) {
    return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

fs::path buildsFolder() {
    return cacheFolder() / "builds";
}

void pruneBuilds(std::size_t maxBuilds) {
    constexpr std::chrono::days abandonedAfter(2);
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> libraries;
    for (const fs::directory_entry& entry : fs::directory_iterator(buildsFolder(), ignored)) {
        if (entry.path().extension() == ".so") libraries.emplace_back(entry.last_write_time(ignored), entry.path());
        // A worker that is killed just as it starts a compiler leaves that compiler's folder.
        if (entry.is_directory(ignored) &&
            fs::file_time_type::clock::now() - entry.last_write_time(ignored) > abandonedAfter)
            fs::remove_all(entry.path(), ignored);
    }
    std::ranges::sort(libraries, std::greater());
    for (std::size_t i = maxBuilds; i < libraries.size(); ++i) {
        for (const char* const extension : {".so", ".log", ".ptx", ".cubin", ".d", ".stamp"})
            fs::remove(libraries[i].second.replace_extension(extension), ignored);
    }
}

CachedBuild::CachedBuild(const std::string& inputs) : stem_(buildsFolder() / workbench::hashOf(inputs)) {}

std::optional<std::string> CachedBuild::reuse() const {
    std::error_code missing;
    fs::last_write_time(library(), fs::file_time_type::clock::now(), missing);
    if (missing || contentIfAny(file(".stamp")) != stamp()) return std::nullopt;
    return contentIfAny(file(".log"));
}

bool CachedBuild::keep(const fs::path& folder, const std::string& output) const {
    writeWholeFile(file(".log"), output);
    keepAssembly(folder, stem_);
    std::error_code missing;
    fs::rename(folder / dependenciesFile, file(".d"), missing);
    fs::rename(folder / libraryFile, library(), missing);
    if (!missing) writeWholeFile(file(".stamp"), stamp());
    return !missing;
}

fs::path CachedBuild::file(const char* extension) const {
    return fs::path(stem_) += extension;
}

std::string CachedBuild::stamp() const {
    std::error_code ignored;
    std::string stamp = std::to_string(fs::file_size(library(), ignored));
    for (const fs::path& header : absolutePathsIn(contentIfAny(file(".d")))) {
        stamp += fmt::format("\n{} {}", fs::file_size(header, ignored),
                             fs::last_write_time(header, ignored).time_since_epoch().count());
    }
    return stamp;
}

}  // namespace warpglass::worker

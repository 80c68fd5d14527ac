#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace warpglass::worker {

/// Where a compiler that is asked to lists the headers that it read, as a rule for make.
inline constexpr auto dependenciesFile = "headers.d";

/// Returns nothing for a file that is missing.
std::string contentIfAny(const std::filesystem::path& path);

std::filesystem::path buildsFolder();

/// Keeps the `maxBuilds` that were used last, and removes the folders that killed workers have left.
void pruneBuilds(std::size_t maxBuilds);

/// One compile's results in the cache.
class CachedBuild {
public:
    CachedBuild() = default;

    /// `inputs` has all that the result depends on, but for headers outside the experiment.
    explicit CachedBuild(const std::string& inputs);

    std::filesystem::path library() const { return file(".so"); }

    /// Returns what the compiler printed, if the library is there and whole, and its headers are unchanged.
    std::optional<std::string> reuse() const;

    /// Moves in the results from the folder of a compile. Returns false if it made no library. Throws UserError.
    bool keep(const std::filesystem::path& folder, const std::string& output) const;

private:
    std::filesystem::path file(const char* extension) const;
    std::string stamp() const;

    std::filesystem::path stem_;
};

}  // namespace warpglass::worker

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "gpu/harness/catalogue.h"
#include "gpu/workbench/user_code.h"

namespace warpglass::workbench {

// Reads and writes a user's files. None of this compiles or runs anything. Each function throws UserError.

inline constexpr std::size_t maxSourceBytes = 1'000'000;
inline constexpr std::size_t maxFolderBytes = 20'000'000;
inline constexpr std::size_t maxFolderFiles = 200;

/// Where a user's experiment is: a folder, a built-in experiment, or either with further variants.
struct Location {
    std::string name;  ///< of the experiment
    std::filesystem::path folder;
    std::vector<std::filesystem::path> variantFiles;

    bool operator==(const Location&) const = default;
};

/// Whether the path is a folder with an experiment.toml, or that file.
bool isExperimentFolder(const std::filesystem::path& path);

/// Takes a built-in experiment's name, or else a folder's path. A folder's experiment is named after it.
Location locate(const Catalogue& builtIn, const std::string& nameOrPath,
                const std::vector<std::string>& variantFiles = {});
std::string nameOfFolder(const Catalogue& builtIn, const std::filesystem::path& folder);

/// Returns the paths of all that readSources() reads, by their names. Headers count if a file beside them includes
/// them.
std::map<std::string, std::filesystem::path> filesAt(const Location& location);
Sources readSources(const Location& location);
std::string readSource(const std::filesystem::path& path);

/// Throws UserError for a larger file.
std::string readUpTo(const std::filesystem::path& path, std::size_t maxBytes);

/// Returns one file, and the headers beside it that it includes.
Sources readWithHeaders(const std::filesystem::path& path);

UserCode loadUserCode(const Catalogue& builtIn, const Location& location);

/// Returns the files that a new folder starts with: a built-in experiment's problem and variants, or another folder's.
Sources folderFrom(const Catalogue& builtIn, const std::string& nameOrPath);

/// The folder must be missing or empty.
void writeFolder(const std::filesystem::path& folder, const Sources& files);

}  // namespace warpglass::workbench

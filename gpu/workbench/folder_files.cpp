#include "gpu/workbench/folder_files.h"

#include "gpu/workbench/source_text.h"
#include "gpu/workbench/spec.h"
#include "support/posix/files.h"
#include "support/user_error.h"

namespace warpglass::workbench {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> visibleFilesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        std::error_code ignored;
        if (!entry.path().filename().string().starts_with('.') && entry.is_regular_file(ignored))
            files.push_back(entry.path());
    }
    if (error) throw UserError("Cannot read {}: {}", folder.string(), error.message());
    return files;
}

/// Adds the file, and then each header or .npy file beside it that it names in quotes.
void addWithNamed(const fs::path& path, std::map<std::string, fs::path>& found) {
    const std::string name = path.filename();
    if (name.find_first_of("\"\\\n\r") != std::string::npos)
        throw UserError("Rename {}: a compiler cannot include a name with a quote or a backslash", path.string());
    if (const auto [known, isNew] = found.emplace(name, path); !isNew) {
        if (std::error_code ignored; fs::equivalent(known->second, path, ignored)) return;
        throw UserError("Two files are called {}: {} and {}", name, known->second.string(), path.string());
    }
    if (found.size() > maxFolderFiles) throw UserError("An experiment may have {} files at most", maxFolderFiles);
    if (path.extension() == ".npy") return;
    const std::string text = readSource(path);
    for (const fs::path& other : visibleFilesIn(fs::absolute(path).parent_path())) {
        const fs::path kind = other.extension();
        const bool mayBeNamed = name == specFile ? kind == ".npy" : kind == ".h" || kind == ".hpp" || kind == ".cuh";
        if (mayBeNamed && (text.find(other.filename().string() + '"') != std::string::npos ||
                           text.find(other.filename().string() + '\'') != std::string::npos))
            addWithNamed(other, found);
    }
}

}  // namespace

std::string readUpTo(const fs::path& path, std::size_t maxBytes) {
    std::error_code error;
    if (fs::exists(path, error) && !fs::is_regular_file(path, error)) throw UserError("{} is no file", path.string());
    const FileHandle file = FileHandle::open(path);
    if (file.size() > maxBytes) throw UserError("{} is larger than {} MB", path.string(), maxBytes / 1'000'000);
    std::string bytes;
    for (std::string more; !(more = file.readSome()).empty();) bytes += more;
    return bytes;
}

bool isExperimentFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path.filename() == specFile ? path : path / specFile, ignored);
}

std::string nameOfFolder(const Catalogue& builtIn, const fs::path& folder) {
    const std::string name =
        plainName((fs::absolute(folder) / "").lexically_normal().parent_path().filename().string());
    return builtIn.find(name) != nullptr ? name + "-folder" : name;
}

Location locate(const Catalogue& builtIn, const std::string& nameOrPath, const std::vector<std::string>& variantFiles) {
    const std::vector<fs::path> added(variantFiles.begin(), variantFiles.end());
    std::error_code ignored;
    const fs::path path = nameOrPath;
    if (isExperimentFolder(path)) {
        if (builtIn.find(nameOrPath) != nullptr) {
            throw UserError(
                "{0} is both a built-in experiment and a folder here. Write ./{0} for the folder, or rename it",
                nameOrPath);
        }
        const fs::path folder = fs::weakly_canonical(
            path.filename() == specFile ? fs::absolute(path).parent_path() : fs::absolute(path), ignored);
        return {nameOfFolder(builtIn, folder), folder, added};
    }
    if (builtIn.find(nameOrPath) == nullptr && fs::is_directory(path, ignored))
        throw UserError("{} has no {}. 'warpglass new FOLDER' makes a folder to start from", nameOrPath, specFile);
    return {builtIn.named(nameOrPath).descriptor.name, {}, added};
}

std::map<std::string, fs::path> filesAt(const Location& location) {
    std::map<std::string, fs::path> found;
    if (!location.folder.empty()) {
        addWithNamed(location.folder / specFile, found);
        for (const fs::path& path : visibleFilesIn(location.folder)) {
            if (isCompiled(path.filename().string())) addWithNamed(path, found);
        }
    }
    for (const fs::path& path : location.variantFiles) {
        if (!isVariantFile(path.filename().string()))
            throw UserError(
                "{} is no variant, which is a .cu or a .cpp file that is not called reference, inputs or check",
                path.string());
        addWithNamed(path, found);
    }
    return found;
}

Sources readSources(const Location& location) {
    Sources sources;
    std::size_t bytes = 0;
    for (const auto& [name, path] : filesAt(location)) {
        const bool isData = name.ends_with(".npy");
        const std::string content = isData ? readUpTo(path, maxFolderBytes) : readSource(path);
        bytes += content.size();
        if (bytes > maxFolderBytes)
            throw UserError("An experiment's files may have {} MB in all", maxFolderBytes / 1'000'000);
        sources[name] = isData ? toHex(content) : content;
    }
    return sources;
}

std::string readSource(const fs::path& path) {
    std::string text = readUpTo(path, maxSourceBytes);
    if (text.find('\0') != std::string::npos)
        throw UserError("{}:1: This is not UTF-8 text, and may be UTF-16. Save it as UTF-8", path.filename().string());
    return text;
}

Sources readWithHeaders(const fs::path& path) {
    std::map<std::string, fs::path> found;
    addWithNamed(path, found);
    Sources sources;
    for (const auto& [name, file] : found) sources[name] = readSource(file);
    return sources;
}

UserCode loadUserCode(const Catalogue& builtIn, const Location& location) {
    return userCodeOf(builtIn, location.name, readSources(location));
}

Sources folderFrom(const Catalogue& builtIn, const std::string& nameOrPath) {
    const Location location = locate(builtIn, nameOrPath);
    return location.folder.empty() ? builtIn.named(location.name).folder : readSources(location);
}

void writeFolder(const fs::path& folder, const Sources& files) {
    if (std::error_code ignored;
        fs::exists(folder, ignored) && !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)))
        throw UserError("{} exists already. Name a new folder, or an empty one", folder.string());
    makeFolders(folder);
    try {
        for (const auto& [name, text] : files)
            writeWholeFile(folder / fs::path(name).filename(), name.ends_with(".npy") ? fromHex(text) : text);
    } catch (const UserError&) {  // the folder is left empty, so that another try is not refused
        std::error_code ignored;
        for (const auto& [name, text] : files) fs::remove(folder / fs::path(name).filename(), ignored);
        throw;
    }
}

}  // namespace warpglass::workbench

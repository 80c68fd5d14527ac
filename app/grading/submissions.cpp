#include "app/grading/submissions.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "gpu/workbench/assignment.h"
#include "gpu/workbench/folder_files.h"
#include "gpu/workbench/source_text.h"
#include "support/ascii.h"
#include "support/user_error.h"

namespace warpglass::grading {
namespace {

namespace fs = std::filesystem;

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

/// Leaves out hidden files, and the folder that macOS adds to an archive.
std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code ignored;
    for (const fs::path& path : fs::directory_iterator(folder, ignored)) {
        if (!path.filename().string().starts_with('.') && path.filename() != "__MACOSX") entries.push_back(path);
    }
    std::ranges::sort(entries);
    return entries;
}

/// Returns the name to compile a file under. Students' editors also write .CU, .cc and .cpp.txt.
std::string sourceNameOf(const fs::path& path) {
    fs::path name = path.filename();
    if (lowerCase(name.extension().string()) == ".txt") name = name.stem();
    const std::string extension = lowerCase(name.extension().string());
    return name.replace_extension(extension == ".cc" || extension == ".cxx" ? ".cpp" : extension);
}

/// Returns enough of a file to tell what it is for, even if it is UTF-16 and so cannot be compiled.
std::string roughText(const fs::path& path) {
    std::string text = workbench::readUpTo(path, workbench::maxSourceBytes);
    std::erase(text, '\0');
    return text;
}

void collectVariants(const fs::path& folder, int depth, std::vector<fs::path>& found) {
    constexpr int maxDepth = 6;
    for (const fs::path& path : entriesOf(folder)) {
        std::error_code ignored;
        if (fs::is_symlink(path, ignored)) continue;  // it may lead to another student's work
        if (isFolder(path) && depth < maxDepth) collectVariants(path, depth + 1, found);
        if (!isFolder(path) && workbench::isVariantFile(sourceNameOf(path))) found.push_back(path);
    }
}

/// Throws UserError unless exactly one file can be meant.
fs::path solutionIn(const fs::path& folder, const std::set<std::string>& handedOut) {
    std::vector<fs::path> files;
    collectVariants(folder, 0, files);
    if (files.empty()) throw UserError("The folder has no .cu or .cpp file");
    const auto prefer = [&](const auto& isLikelier) {
        if (files.size() > 1 && std::ranges::any_of(files, isLikelier)) std::erase_if(files, std::not_fn(isLikelier));
    };
    prefer([](const fs::path& file) { return workbench::usesIdentifier(roughText(file), "run"); });
    prefer([&](const fs::path& file) { return !handedOut.contains(roughText(file)); });
    prefer([](const fs::path& file) { return workbench::isCuda(sourceNameOf(file)); });
    prefer([](const fs::path& file) { return file.stem() == workbench::starterStem; });
    if (files.size() == 1) return files.front();
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const fs::path& file : files) names.push_back(file.lexically_relative(folder));
    throw UserError("Several files could be the solution: {}. Keep one, or call it {}", fmt::join(names, ", "),
                    workbench::starterStem + files.front().extension().string());
}

Submission readSubmission(const fs::path& path, const std::set<std::string>& handedOut) {
    Submission submission{(fs::absolute(path) / "").lexically_normal().parent_path().filename()};
    try {
        const fs::path file = isFolder(path) ? solutionIn(path, handedOut) : path;
        submission.file = sourceNameOf(file);
        if (submission.file.ends_with(".zip"))
            throw UserError("It is an archive. Unpack it into a folder, and grade again");
        if (!workbench::isCompiled(submission.file)) throw UserError("It is no .cu or .cpp file");
        submission.sources = workbench::readWithHeaders(file);
        auto own = submission.sources.extract(file.filename());
        submission.sources[submission.file] = std::move(own.mapped());
    } catch (const UserError& error) {
        submission.problem = error.what();
    }
    return submission;
}

/// Archives from Windows unpack to names that are not UTF-8. Their bytes are kept as escapes, as in M\xfcller.
std::string asUtf8(const std::string& text) {
    const std::string quoted = fmt::format("{:?}", text);
    return quoted.find("\\x") == std::string::npos ? text : quoted.substr(1, quoted.size() - 2);
}

}  // namespace

std::vector<Submission> findSubmissions(const std::vector<fs::path>& paths, const std::set<std::string>& handedOut) {
    for (const fs::path& path : paths) {
        if (std::error_code ignored; !fs::exists(path, ignored))
            throw UserError("There is no file or folder {}", path.string());
    }
    std::vector<fs::path> handedIn = paths;
    if (paths.size() == 1 && isFolder(paths.front()) && !workbench::isExperimentFolder(paths.front())) {
        handedIn = entriesOf(paths.front());
        if (std::ranges::none_of(handedIn, [](const fs::path& path) {
                return isFolder(path) || workbench::isCompiled(sourceNameOf(path));
            }))
            throw UserError("{} has no .cu or .cpp file, and no student's folder", paths.front().string());
    }
    if (handedIn.size() > maxSubmissions)
        throw UserError("There are {} submissions, and at most {} are graded at once", handedIn.size(), maxSubmissions);

    std::vector<Submission> submissions;
    std::map<std::string, int> uses;
    for (const fs::path& path : handedIn) ++uses[submissions.emplace_back(readSubmission(path, handedOut)).name];
    for (std::size_t i = 0; i < submissions.size(); ++i) {
        if (uses.at(submissions[i].name) > 1) submissions[i].name = handedIn[i];
        submissions[i].name = asUtf8(submissions[i].name);
        submissions[i].problem = asUtf8(submissions[i].problem);
    }
    return submissions;
}

Sources withPrefix(const Submission& submission, const std::string& prefix) {
    Sources renamed;
    for (auto [name, text] : submission.sources) {
        for (const auto& [header, unused] : submission.sources) {
            for (const std::string& quoted : {'"' + header + '"', "\"./" + header + '"'}) {
                const std::string replacement = std::string("\"").append(prefix).append(header) + '"';
                for (std::size_t at = 0; (at = text.find(quoted, at)) != std::string::npos; at += replacement.size())
                    text.replace(at, quoted.size(), replacement);
            }
        }
        renamed[prefix + name] = std::move(text);
    }
    return renamed;
}

}  // namespace warpglass::grading

#include "app/worker/compile/sanitizer.h"

#include <sstream>

#include <fmt/ranges.h>

#include "app/worker/compile/toolchain.h"
#include "support/ascii.h"
#include "support/user_error.h"

namespace warpglass::worker {
namespace {

bool isRace(const std::string& line) {
    return line.find("Race reported") != std::string::npos;
}

/// "kernel(float*)+0x70 in /a/folder/file.cu:12" becomes "kernel(float*) in file.cu:12".
std::string withShortPlace(std::string line) {
    if (const std::size_t offset = line.find("+0x"); offset != std::string::npos)
        line.erase(offset, line.find(' ', offset) - offset);
    if (const std::size_t path = line.find(" in /"); path != std::string::npos)
        line.erase(path + 4, line.rfind('/') - path - 3);
    return line;
}

/// "and Read access at kernel(float*) in file.cu:12 [8 hazards]" becomes "a read at file.cu:12". Library code has no
/// lines, and keeps its kernel's name.
std::string accessOf(std::string line) {
    constexpr std::string_view beforeKernel = " access at ";
    if (const std::size_t count = line.rfind(" ["); count != std::string::npos && line.ends_with(']'))
        line.resize(count);
    const std::size_t kernel = line.find(beforeKernel);
    if (kernel == std::string::npos) return "another access";
    const std::size_t file = line.find(" in ", kernel);
    return fmt::format("a {} at {}", line.substr(0, kernel).ends_with("Write") ? "write" : "read",
                       line.substr(file != std::string::npos ? file + 4 : kernel + beforeKernel.size()));
}

}  // namespace

std::vector<std::string> sanitizerCommand(const std::string& tool, const std::filesystem::path& log) {
    const std::filesystem::path program =
        firstProgram({"compute-sanitizer", findNvcc().replace_filename("compute-sanitizer")});
    if (program.empty())
        throw UserError("Sanitizing needs compute-sanitizer, which comes with the CUDA Toolkit. Put it on PATH");
    std::vector<std::string> words{program, "--tool",           tool, "--report-api-errors", "no", "--print-limit",
                                   "1",     "--show-backtrace", "no", "--log-file",          log};
    // cuSPARSE's threads write one word of shared memory at once, which its caller cannot change.
    if (tool == "racecheck") words.insert(words.end(), {"--kernel-name-exclude", "kns=cusparse"});
    return words;
}

SanitizerOutcome readSanitizerLog(const std::string& tool, const std::string& log) {
    constexpr std::size_t maxLines = 4;
    SanitizerOutcome outcome;
    std::istringstream lines(log);
    std::vector<std::string> report;
    bool reportEnded = false;
    for (std::string line; std::getline(lines, line);) {
        const std::string words(trimmed(line, "= \r"));
        outcome.completed |= words.find(" SUMMARY: ") != std::string::npos;
        const bool begins = words.starts_with("Invalid ") || words.starts_with("Misaligned") ||
                            words.starts_with("Illegal") || isRace(words);
        reportEnded |= !report.empty() && words.empty();
        if (reportEnded || (report.empty() && !begins)) continue;
        if (!words.starts_with("Address") && !words.starts_with("Access to")) report.push_back(withShortPlace(words));
        reportEnded = words.starts_with("by thread") || report.size() == maxLines;
    }
    if (report.size() >= 2 && isRace(report[0])) {
        outcome.finding =
            fmt::format("{}: {} races with {}. Threads use the same shared memory with no barrier between", tool,
                        accessOf(report[0]), accessOf(report[1]));
    } else if (!report.empty()) {
        outcome.finding = fmt::format("{}: {}", tool, fmt::join(report, " "));
    }
    return outcome;
}

}  // namespace warpglass::worker

#include "app/worker/compile/sanitizer.h"

#include <sstream>

#include "app/worker/compile/toolchain.h"
#include "support/ascii.h"
#include "support/user_error.h"

namespace warpglass::worker {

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
    constexpr int maxLines = 4;
    SanitizerOutcome outcome;
    std::istringstream lines(log);
    int taken = 0;
    for (std::string line; std::getline(lines, line);) {
        std::string words(trimmed(line, "= \r"));
        outcome.completed |= words.find(" SUMMARY: ") != std::string::npos;
        const bool begins = words.starts_with("Invalid ") || words.starts_with("Misaligned") ||
                            words.starts_with("Illegal") || words.find("Race reported") != std::string::npos;
        if (taken > 0 && words.empty()) taken = maxLines;
        if (taken == maxLines || (taken == 0 && !begins)) continue;

        // "kernel(float*)+0x70 in /a/folder/file.cu:12" becomes "kernel(float*) in file.cu:12".
        if (const std::size_t offset = words.find("+0x"); offset != std::string::npos)
            words.erase(offset, words.find(' ', offset) - offset);
        if (const std::size_t path = words.find(" in /"); path != std::string::npos)
            words.erase(path + 4, words.rfind('/') - path - 3);
        if (!words.starts_with("Address") && !words.starts_with("Access to"))
            outcome.finding.append(taken == 0 ? tool + ": " : " ").append(words);
        taken = words.starts_with("by thread") ? maxLines : taken + 1;
    }
    return outcome;
}

}  // namespace warpglass::worker

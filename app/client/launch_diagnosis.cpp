#include "app/client/launch_diagnosis.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/client/launch_plan.h"
#include "profiling/table/text.h"
#include "support/ascii.h"

namespace warpglass::client {
namespace {

/// A line that has one of the phrases, in any case, means this.
struct Sign {
    std::vector<std::string_view> phrases;
    std::string_view reason;
};

constexpr std::string_view passwordAdvice =
    "The login needs a password or a key, and Warpglass never asks for a password. Install your key with ssh-copy-id "
    "and unlock it with ssh-add, or share a connection that you opened in a terminal (ControlMaster)";

std::vector<Sign> jobSigns() {
    return {{{"due to time limit"}, "The Slurm job reached its time limit. Ask for longer with srun's --time"},
            {{"cancelled at", "has been revoked", "has been cancelled"}, "The Slurm job was cancelled"}};
}

std::vector<Sign> launchSigns() {
    std::vector<Sign> signs{
        {{"host key verification failed"},
         "ssh does not know this host's key, or the key has changed. Log in once from a terminal, and check it there"},
        {{"permission denied (", "too many authentication failures", "a password is required"}, passwordAdvice},
        {{"could not resolve hostname"}, "ssh does not know this host. Check its name, and your network or VPN"},
        {{"ssh: connect to host", "timed out during banner exchange"},
         "The host does not answer. Check your network or VPN, and the host's name and port"},
        {{"error while loading shared libraries"},
         "The worker cannot load a library. Give the target a set-up line that loads the modules it was built with"}};
    std::ranges::copy(jobSigns(), std::back_inserter(signs));
    signs.push_back({{"unable to allocate resources"}, "Slurm refused the job. Check srun's options in the launcher"});
    return signs;
}

bool mentions(std::string_view line, const std::vector<std::string_view>& phrases) {
    const std::string lower = lowerCase(line);
    return std::ranges::any_of(
        phrases, [&](std::string_view phrase) { return lower.find(lowerCase(phrase)) != std::string::npos; });
}

/// The last first. A banner's rules of dashes or stars are left out.
std::vector<std::string> wordyLines(std::string_view transcript, std::size_t count) {
    constexpr std::size_t longestBytes = 300;
    std::vector<std::string> lines;
    while (!transcript.empty() && lines.size() < count) {
        const std::size_t start = transcript.find_last_of("\r\n") + 1;
        const std::string_view line = transcript.substr(start, longestBytes);
        if (std::ranges::any_of(line, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter > 127; }))
            lines.push_back(printable(line.substr(0, line.find_last_not_of(' ') + 1)));
        transcript = transcript.substr(0, start == 0 ? 0 : start - 1);
    }
    return lines;
}

/// Earlier lines are a banner's, which may say anything.
constexpr std::size_t tellingLines = 8;

LaunchDiagnosis firstMatch(const std::vector<Sign>& signs, const std::vector<std::string>& lines) {
    for (const Sign& sign : signs) {
        for (const std::string& line : lines) {
            if (mentions(line, sign.phrases)) return {std::string(sign.reason), line};
        }
    }
    return {};
}

}  // namespace

LaunchDiagnosis diagnoseLaunch(const Target& target, std::string_view transcript) {
    if (endsInPrompt(transcript)) return {std::string(passwordAdvice), lastLines(transcript, 1)};
    if (const std::size_t mark = transcript.rfind(setupFailedMark); mark != std::string_view::npos)
        return {"The set-up line failed", lastLines(transcript.substr(0, mark), 2)};

    const std::vector<std::string> lines = wordyLines(transcript, tellingLines);
    if (LaunchDiagnosis known = firstMatch(launchSigns(), lines); !known.reason.empty()) return known;

    const std::filesystem::path worker = target.worker.empty() ? "warpglass-worker" : target.worker;
    const std::string name = (worker.has_filename() ? worker : worker.parent_path()).filename();
    const auto missing = std::ranges::find_if(lines, [&](const std::string& line) {
        return mentions(line, {name}) &&
               mentions(line, {"not found", "no such file", "unknown command", "permission denied", "is a directory"});
    });
    if (missing == lines.end()) return {"The launcher ended before a worker started", lastLines(transcript, 3)};
    if (mentions(*missing, {"permission denied"}) && !target.worker.empty())
        return {"The target's worker cannot be run. It must be the program's own file, and executable", *missing};
    return {
        "The worker was not found there. Build it with scripts/build-worker on that machine, and give the path that "
        "this prints as the target's worker",
        *missing};
}

LaunchDiagnosis diagnoseLoss(std::string_view transcript, const std::string& symptom) {
    const LaunchDiagnosis known = firstMatch(jobSigns(), wordyLines(transcript, tellingLines));
    return known.reason.empty() ? LaunchDiagnosis{"The link to the worker was lost", symptom}
                                : LaunchDiagnosis{known.reason};
}

bool endsInPrompt(std::string_view transcript) {
    std::string_view line = transcript.substr(transcript.find_last_of("\r\n") + 1);
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    return (line.ends_with(':') || line.ends_with('?')) &&
           mentions(line, {"password", "passphrase", "passcode", "verification code", "yes/no"});
}

std::string lastLines(std::string_view transcript, std::size_t count) {
    std::vector<std::string> lines = wordyLines(transcript, count);
    std::ranges::reverse(lines);
    return fmt::to_string(fmt::join(lines, " / "));
}

}  // namespace warpglass::client

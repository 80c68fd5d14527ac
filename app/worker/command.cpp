#include "app/worker/command.h"

#include <ctime>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "gpu/harness/value_syntax.h"

namespace warpglass {

std::string commandFor(const Descriptor& descriptor, const Request& request) {
    const Request preset = presetRequest(descriptor, request.preset);
    std::string command = fmt::format("warpglass run {} --preset {} --variant {}", descriptor.name, preset.preset,
                                      fmt::join(request.variants, ","));
    for (const auto& [name, typed] : request.values) {
        // Spelled anew, so that it holds nothing that a shell acts on but a caret, which zsh may.
        const std::string values = spellValues(parseValues(descriptor.parameter(name), typed));
        command += fmt::format(" --set {0}{1}={2}{0}", values.find('^') == std::string::npos ? "" : "'", name, values);
    }

    const Options& options = request.options;
    const auto mention = [&](auto Options::* option, const std::string& words) {
        if (options.*option != preset.options.*option || options.*option != Options().*option) command += " " + words;
    };
    mention(&Options::samples, fmt::format("--samples {}", options.samples));
    mention(&Options::budgetSeconds, fmt::format("--budget {}", options.budgetSeconds));
    mention(&Options::passes, fmt::format("--passes {}", options.passes));
    mention(&Options::cache, options.cache == Cache::Cold ? "--cache cold" : "--cache warm");
    mention(&Options::coldStart, options.coldStart ? "--cold-start" : "--no-cold-start");
    mention(&Options::trace, options.trace ? "--trace" : "--no-trace");
    if (options.counters) command += " --counters";
    mention(&Options::device, fmt::format("--device {}", options.device));
    mention(&Options::timeoutSeconds, fmt::format("--timeout {}", options.timeoutSeconds));
    return command;
}

std::string quotedForShell(const std::vector<std::string>& words) {
    constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    std::string command;
    for (const std::string& word : words) {
        const bool plain = !word.empty() && word.find_first_not_of(harmless) == std::string::npos;
        std::string escaped;
        for (const char letter : word) escaped += letter == '\'' ? R"('\'')" : std::string(1, letter);
        command += fmt::format("{0}{1}{2}{1}", command.empty() ? "" : " ", plain ? "" : "'", escaped);
    }
    return command;
}

std::string timestamp() {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
}

}  // namespace warpglass

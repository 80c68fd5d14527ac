#include "support/shell.h"

#include <string_view>

#include <fmt/format.h>

namespace warpglass {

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

}  // namespace warpglass

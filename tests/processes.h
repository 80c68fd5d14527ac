#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <sys/types.h>
#include <vector>

namespace warpglass::testing {

/// None for a process that has ended, even if nobody has reaped it yet.
inline std::optional<pid_t> parentOf(const std::string& process) {
    std::string stat;
    std::getline(std::ifstream("/proc/" + process + "/stat"), stat);
    std::istringstream fields(stat.substr(stat.rfind(')') + 1));
    char state = 0;
    pid_t parent = 0;
    return fields >> state >> parent && state != 'Z' ? std::optional(parent) : std::nullopt;
}

/// Those that are alive, by their numbers.
inline std::vector<pid_t> childrenOf(pid_t parent) {
    std::vector<pid_t> children;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        const std::string name = entry.path().filename();
        if (name.find_first_not_of("0123456789") == std::string::npos && parentOf(name) == parent)
            children.push_back(std::stoi(name));
    }
    return children;
}

/// 0 if there is none, or no parent.
inline pid_t firstChildOf(pid_t parent) {
    const std::vector<pid_t> children = parent > 0 ? childrenOf(parent) : std::vector<pid_t>();
    return children.empty() ? 0 : children.front();
}

}  // namespace warpglass::testing

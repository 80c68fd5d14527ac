#pragma once

#include <string>
#include <vector>

namespace warpglass {

/// The shell command that has these words.
std::string quotedForShell(const std::vector<std::string>& words);

}  // namespace warpglass

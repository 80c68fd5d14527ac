#pragma once

#include <cctype>
#include <string>

namespace warpglass {

inline std::string capitalised(std::string words) {
    if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    return words;
}

}  // namespace warpglass

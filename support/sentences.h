#pragma once

#include <cctype>
#include <string>
#include <string_view>

namespace warpglass {

inline std::string capitalised(std::string words) {
    if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    return words;
}

/// Puts a space between the two, if both have words.
inline void addSentence(std::string& text, std::string_view sentence) {
    if (!text.empty() && !sentence.empty()) text += ' ';
    text += sentence;
}

}  // namespace warpglass

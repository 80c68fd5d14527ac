#include "gpu/workbench/source_text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>

#include <fmt/format.h>

#include "support/ascii.h"
#include "support/find_by_name.h"
#include "support/plain_spaces.h"

namespace warpglass::workbench {
namespace {

constexpr std::string_view tf32Mark = "// arithmetic: tf32";
constexpr std::string_view capabilityMark = "// needs: compute capability ";

bool isIdentifierPart(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

}  // namespace

bool isCuda(std::string_view file) {
    return file.ends_with(".cu");
}

bool isCompiled(std::string_view file) {
    return isCuda(file) || file.ends_with(".cpp");
}

bool isVariantFile(std::string_view file) {
    const std::string_view stem = file.substr(0, file.rfind('.'));
    return isCompiled(file) && stem != referenceStem && stem != inputsStem && stem != checkStem;
}

std::string plainName(std::string_view stem) {
    std::string name;
    for (const char letter : lowerCase(stem)) {
        if (isIdentifierPart(letter)) name += letter;
        if (!isIdentifierPart(letter) && !name.empty() && name.back() != '-') name += '-';
    }
    if (name.ends_with('-')) name.pop_back();
    return name.empty() || name.front() < 'a' ? "v" + name : name;
}

std::string besideFile(const std::string& file, std::string_view header) {
    return file.substr(0, file.rfind('/') + 1).append(header);
}

std::vector<std::string> fileAndHeaders(const Sources& files, const std::string& file) {
    std::vector<std::string> names{file};
    for (std::size_t next = 0; next < names.size(); ++next) {
        const std::string& text = files.at(names[next]);
        for (std::size_t at = 0; (at = text.find("include", at)) != std::string::npos; ++at) {
            const std::size_t open = text.find_first_not_of(" \t", at + std::string_view("include").size());
            if (open == std::string::npos || text[open] != '"') continue;
            std::string name = text.substr(open + 1, text.find_first_of("\"\n", open + 1) - open - 1);
            name = besideFile(file, name.substr(name.starts_with("./") ? 2 : 0));
            if (files.contains(name) && !contains(names, name)) names.push_back(name);
        }
    }
    return names;
}

std::string withHeaders(const Sources& files, const std::string& file) {
    std::string text;
    for (const std::string& name : fileAndHeaders(files, file)) text += (name == file ? "" : "\n") + files.at(name);
    return text;
}

bool usesIdentifier(std::string_view code, std::string_view identifier) {
    const auto skipPast = [&](std::size_t found, std::size_t length) {
        code.remove_prefix(found == std::string_view::npos ? code.size() : found + length);
    };
    while (!code.empty()) {
        if (code.starts_with("//")) {
            skipPast(code.find_first_of("\r\n"), 1);
        } else if (code.starts_with("/*")) {
            skipPast(code.find("*/", 2), 2);
        } else if (code.starts_with('"')) {
            skipPast(code.find_first_of("\"\n", 1), 1);
        } else {
            const std::size_t length = std::ranges::find_if_not(code, isIdentifierPart) - code.begin();
            if (code.substr(0, length) == identifier) return true;
            code.remove_prefix(std::max<std::size_t>(length, 1));
        }
    }
    return false;
}

std::string firstComment(std::string_view code) {
    constexpr std::size_t maxLength = 300;
    std::string plain = withPlainSpaces(code.substr(0, 10 * maxLength));
    for (const std::string_view mark : {tf32Mark, capabilityMark}) {
        for (std::size_t at = 0; (at = plain.find(mark, at)) != std::string::npos;)
            plain.erase(at, plain.find('\n', at) - at);
    }
    const std::size_t start = std::min({plain.find("//"), plain.find("/*"), plain.size()});
    const bool isBlock = plain.compare(start, 2, "/*") == 0;
    std::istringstream lines(plain.substr(start, isBlock ? plain.find("*/", start) - start : std::string::npos));
    std::string text;
    for (std::string line; std::getline(lines, line) && (isBlock || trimmed(line).starts_with("//"));) {
        const std::string_view words = trimmed(line, " \t/*");
        if (words.empty() && !text.empty()) break;
        text.append(text.empty() ? "" : " ").append(words);
    }
    if (text.size() > maxLength) text.resize(std::min(text.rfind(' ', maxLength), maxLength));
    return std::string(trimmed(text, " ."));
}

bool declaresTf32(std::string_view code) {
    return code.find(tf32Mark) != std::string_view::npos;
}

double neededComputeCapability(const std::string& code) {
    double needed = 0;
    if (const std::size_t at = code.find(capabilityMark); at != std::string::npos)
        std::from_chars(code.data() + at + capabilityMark.size(), code.data() + code.size(), needed);
    return needed;
}

/// FNV-1a.
std::string hashOf(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
    return fmt::format("{:016x}", hash);
}

std::string toHex(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const unsigned char byte : bytes) text.append({digits[byte / 16], digits[byte % 16]});
    return text;
}

std::string fromHex(std::string_view digits) {
    const auto valueOf = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
    std::string bytes(digits.size() / 2, '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<char>(16 * valueOf(digits[2 * i]) + valueOf(digits[2 * i + 1]));
    return bytes;
}

}  // namespace warpglass::workbench

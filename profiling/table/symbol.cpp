#include "profiling/table/symbol.h"

#include <fmt/core.h>

namespace warpglass {
namespace {

/// Drops the return type, the namespaces and the parameters.
std::string_view unqualified(std::string_view name) {
    if (name.starts_with('[') || name.find_first_of("(<") == std::string_view::npos) return name;
    constexpr std::string_view anonymous = "(anonymous namespace)";
    std::size_t start = 0;
    int depth = 0;
    int parentheses = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char letter = name[i];
        // In a template's arguments, a < or > between parentheses is an operator.
        if (depth > 0 && (letter == '(' || letter == ')')) parentheses += letter == '(' ? 1 : -1;
        if (parentheses > 0) continue;
        if (letter == '<') ++depth;
        if (letter == '>') --depth;
        if (depth > 0) continue;
        if (name.substr(i).starts_with(anonymous)) {
            i += anonymous.size() - 1;
        } else if (letter == '(') {
            return i > start ? name.substr(start, i - start) : name;
        } else if (letter == ' ' || letter == ':') {
            start = i + 1;
        }
    }
    return depth == 0 && name.ends_with('>') && name[start] != '<' ? name.substr(start) : name;
}

}  // namespace

std::string shortSymbol(std::string_view name) {
    constexpr std::size_t longestArguments = 28;
    const std::string_view own = unqualified(name);
    const std::size_t bracket = own.find('<');
    if (bracket == std::string_view::npos || bracket == 0 || own.size() - bracket <= longestArguments)
        return std::string(own);
    return std::string(own.substr(0, bracket)) + "<…>";
}

std::string briefSymbol(std::string_view name) {
    const std::string whole = shortSymbol(name);
    const std::string start = fmt::format("{:.44}", whole);
    return start == whole ? whole : start + "…";
}

std::string bareSymbol(std::string_view name) {
    const std::string_view own = unqualified(name);
    return std::string(own.starts_with('<') ? own : own.substr(0, own.find('<')));
}

}  // namespace warpglass

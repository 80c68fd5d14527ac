#include "profiling/compare/name_matching.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include "profiling/symbols/symbol.h"

namespace warpglass::compare {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view ellipsis = "…";

bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// The length of the parenthesis that opens the text, or of all the text if that is cut off within it.
std::size_t parenthesisLength(std::string_view text) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
        if (depth == 0) return i + 1;
    }
    return text.size();
}

std::string_view neutralWord(std::string_view word) {
    if (word == "const" || word == "void") return "";
    if (word == "true" || word == "false") return word == "true" ? "1" : "0";
    return digits.find(word.front()) == std::string_view::npos ? word
                                                               : word.substr(0, word.find_last_not_of("uUlL") + 1);
}

std::string_view withoutCallSuffixes(std::string_view call) {
    const std::size_t mark = call.rfind("_v");
    if (mark != std::string_view::npos && call.find_first_not_of(digits, mark + 2) == std::string_view::npos)
        call = call.substr(0, mark);
    return call.ends_with("_ptsz") || call.ends_with("_ptds") ? call.substr(0, call.rfind('_')) : call;
}

/// Takes names out of the running as each round of matching pairs them.
class Matcher {
public:
    Matcher(std::span<const std::string> before, std::span<const std::string> after)
        : names_{before, after}, taken_{std::vector<bool>(before.size()), std::vector<bool>(after.size())} {}

    std::vector<Match> match() {
        const auto asIs = [](std::string_view name) { return std::string(name); };
        pairEqual(asIs, asIs);
        pairEqual(neutralName, neutralName);
        for (const std::size_t side : {0, 1}) {
            pairCut(side, asIs);
            pairCut(side, neutralName);
        }
        // `nsys stats --report cuda_gpu_kern_sum:base` gives bare names, each for all of a template's instances.
        pairEqual(asIs, symbols::bareSymbol);
        pairEqual(symbols::bareSymbol, asIs);
        for (const auto& [name, places] : groups(0, asIs)) matches_.push_back({places, {}});
        for (const auto& [name, places] : groups(1, asIs)) matches_.push_back({{}, places});
        return std::move(matches_);
    }

private:
    using Key = std::string (*)(std::string_view);
    using Places = std::vector<std::size_t>;

    std::map<std::string, Places> groups(std::size_t side, Key key) const {
        std::map<std::string, Places> found;
        for (std::size_t i = 0; i < names_[side].size(); ++i) {
            if (!taken_[side][i]) found[key(names_[side][i])].push_back(i);
        }
        return found;
    }

    void pair(const Places& before, const Places& after) {
        for (const std::size_t i : before) taken_[0][i] = true;
        for (const std::size_t i : after) taken_[1][i] = true;
        matches_.push_back({before, after});
    }

    void pairEqual(Key keyBefore, Key keyAfter) {
        const std::map<std::string, Places> after = groups(1, keyAfter);
        for (const auto& [name, before] : groups(0, keyBefore)) {
            if (const auto twin = after.find(name); twin != after.end() && !name.empty()) pair(before, twin->second);
        }
    }

    /// A name that is cut off goes with all those that begin as it does. Longer beginnings choose first.
    void pairCut(std::size_t side, Key key) {
        std::map<std::string, Places, std::greater<>> beginnings;
        for (std::size_t i = 0; i < names_[side].size(); ++i) {
            const std::string_view name = names_[side][i];
            if (!taken_[side][i] && (name.ends_with(ellipsis) || name.ends_with("...")))
                beginnings[key(name.substr(0, name.size() - ellipsis.size()))].push_back(i);
        }
        std::map<std::string, Places> whole = groups(1 - side, key);
        for (const auto& [beginning, cut] : beginnings) {
            Places others;
            auto next = beginning.empty() ? whole.end() : whole.lower_bound(beginning);
            for (; next != whole.end() && next->first.starts_with(beginning); next = whole.erase(next))
                others.insert(others.end(), next->second.begin(), next->second.end());
            if (!others.empty()) pair(side == 0 ? cut : others, side == 0 ? others : cut);
        }
    }

    std::array<std::span<const std::string>, 2> names_;
    std::array<std::vector<bool>, 2> taken_;
    std::vector<Match> matches_;
};

}  // namespace

std::string neutralName(std::string_view name) {
    if (name.starts_with(':')) name.remove_prefix(1);
    if (name.starts_with('[') || name.find_first_of("(<") == std::string_view::npos)
        return std::string(name.starts_with("cu") ? withoutCallSuffixes(name) : name);

    constexpr std::array<std::string_view, 2> unnamed{"(anonymous namespace)::", "<unnamed>::"};
    constexpr std::string_view instance = "(instance ";  // of a lambda, where GCC has "#1"
    std::string neutral;
    int depth = 0;
    for (std::size_t length = 1; !name.empty(); name.remove_prefix(std::exchange(length, 1))) {
        const char letter = name.front();
        const auto* const space =
            std::ranges::find_if(unnamed, [&](auto spelling) { return name.starts_with(spelling); });
        if (space != unnamed.end()) {
            length = space->size();
        } else if (name.starts_with(instance)) {
            length = instance.size();
        } else if (letter == '(') {
            length = parenthesisLength(name);
            if (depth == 0 && !name.substr(length).starts_with("::")) break;
        } else if (isWordLetter(letter)) {
            length = std::ranges::find_if_not(name, isWordLetter) - name.begin();
            neutral += neutralWord(name.substr(0, length));
        } else if (letter == ' ' && depth == 0) {
            neutral.clear();
        } else if (std::string_view(" )[]{}#").find(letter) == std::string_view::npos) {
            depth += letter == '<' ? 1 : letter == '>' ? -1 : 0;
            neutral += letter;
        }
    }
    return neutral;
}

std::vector<Match> matchNames(std::span<const std::string> before, std::span<const std::string> after) {
    return Matcher(before, after).match();
}

}  // namespace warpglass::compare

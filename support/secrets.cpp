#include "support/secrets.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "support/ascii.h"
#include "support/credentials.h"
#include "support/find_by_name.h"

namespace warpglass {
namespace {

constexpr auto npos = std::string_view::npos;

/// A part of the whole text, without the quotes and backslashes that a shell would remove.
struct Word {
    struct Source {
        std::size_t first;  ///< in the whole text; before `last` where the letter was escaped
        std::size_t last;
        bool quoted;
    };

    std::string text;
    std::vector<Source> sources;  ///< of each letter
};

/// Splits as a shell does, at blanks and at the ends of commands. An open quote runs to the end.
std::vector<Word> shellWords(const Word& script) {
    std::vector<Word> words(1);
    char quote = 0;
    for (std::size_t i = 0; i < script.text.size(); ++i) {
        const char letter = script.text[i];
        if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else if (quote == 0 && contains(std::string_view(" \t\r\n;|&"), letter)) {
            if (!words.back().text.empty()) words.emplace_back();
        } else {
            const std::size_t first = script.sources[i].first;
            const bool escapes = letter == '\\' && quote != '\'' && i + 1 < script.text.size();
            if (escapes) ++i;
            words.back().text += script.text[i];
            words.back().sources.push_back({first, script.sources[i].last, quote != 0 || escapes});
        }
    }
    return words;
}

bool isNameLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-' || letter == '.';
}

/// The name that the text ends in.
std::string_view lastName(std::string_view text) {
    return {std::ranges::find_if_not(text.rbegin(), text.rend(), isNameLetter).base(), text.end()};
}

/// As in "Authorization: Bearer VALUE".
bool isAuthScheme(std::string_view word) {
    const std::string lower = lowerCase(word);
    return lower == "bearer" || lower == "basic" || lower == "token" || lower == "apikey";
}

/// Finds the credentials of one text.
class Masker {
public:
    explicit Masker(std::string_view text) : text_(text), secret_(text.size()) {}

    std::string masked() {
        Word whole{std::string(text_)};
        whole.sources.reserve(text_.size());
        for (std::size_t i = 0; i < text_.size(); ++i) whole.sources.push_back({i, i, false});
        searchTokens(whole);
        searchScript(whole, 0);

        std::string result;
        for (std::size_t i = 0; i < text_.size(); ++i) {
            if (!secret_[i]) result += text_[i];
            if (secret_[i] && (i == 0 || !secret_[i - 1])) result += secretMask;
        }
        return result;
    }

private:
    void mark(const Word& word, std::size_t begin, std::size_t end = npos) {
        for (std::size_t i = begin; i < std::min(end, word.text.size()); ++i) {
            for (std::size_t at = word.sources[i].first; at <= word.sources[i].last; ++at) secret_[at] = true;
        }
    }

    /// Credentials that need no name.
    void searchTokens(const Word& whole) {
        for (std::size_t i = 0; i < text_.size(); ++i) {
            if (i > 0 && std::isalnum(static_cast<unsigned char>(text_[i - 1])) != 0) continue;
            const std::size_t length = knownTokenLength(text_.substr(i));
            mark(whole, i, i + length);
            i += length;
        }
        constexpr std::string_view keyBegins = "PRIVATE KEY-----";
        for (std::size_t at = 0; (at = text_.find(keyBegins, at)) != npos;) {
            const std::size_t end = text_.find("-----END", at);
            mark(whole, at + keyBegins.size(), end);
            at = text_.find(keyBegins, end) == npos ? npos : text_.find(keyBegins, end) + 1;
        }
    }

    void searchScript(const Word& script, int depth) {
        constexpr int deepest = 8;
        const std::vector<Word> words = shellWords(script);
        bool takesPassword = false;  // -p is a port or a partition to most programs
        for (std::size_t i = 0; i < words.size(); ++i) {
            const Word& word = words[i];
            const auto before = [&](std::size_t count) {
                return i < count ? std::string_view() : std::string_view(words[i - count].text);
            };
            searchValue(word, before(1), before(2));
            if (takesPassword && (before(1) == "-p" || word.text.starts_with("-p"))) {
                mark(word, before(1) == "-p" ? 0 : 2);
                takesPassword = word.text == "-p";
            }
            const auto isOneOf = [&](std::initializer_list<std::string_view> programs) {
                return contains(programs, lastName(word.text));
            };
            takesPassword |= isOneOf({"sshpass", "mysql", "login"});
            takesPassword &= !isOneOf({"srun", "salloc", "sbatch"});  // a cluster's host is often called login

            const bool isScript = before(1).size() <= 4 && before(1).starts_with('-') && before(1).ends_with('c');
            searchPairs(word, !isScript);
            searchUrls(word);
            if (depth < deepest && std::ranges::any_of(word.sources, &Word::Source::quoted))
                searchScript(word, depth + 1);
        }
    }

    /// Where a value begins at `begin`, within a list or a call: at its closing quote, or else at punctuation.
    static std::size_t valueEnd(const Word& word, std::size_t begin) {
        std::size_t end = begin;
        while (end < word.text.size() &&
               (word.sources[end].quoted || !contains(std::string_view(",)]}"), word.text[end])))
            ++end;
        return end;
    }

    /// A word that the words before it name: --token VALUE, "token": VALUE, token = VALUE, Bearer VALUE.
    void searchValue(const Word& word, std::string_view previous, std::string_view earlier) {
        const std::string_view value = word.text;
        if (value.empty() || value.starts_with("--") || (value.size() == 2 && value[0] == '-')) return;
        if (previous == "-u" || previous == "--user" || previous == "--proxy-user") {
            // To docker it is a user and a group, which are numbers.
            const std::size_t colon = value.find(':');
            if (colon != npos && value.find_first_not_of("0123456789", colon + 1) != npos && !value.starts_with('$'))
                mark(word, colon + 1);
        } else if (previous.starts_with('-') && lastName(previous) == previous) {
            if (isCredential(previous, value, Pairing::Argument)) mark(word, 0);
        } else if (previous == "=" || previous.ends_with(':')) {
            const bool isLabel = previous != "=" && !word.sources[0].quoted;
            const std::string_view name = lastName(previous == "=" ? earlier : previous.substr(0, previous.size() - 1));
            const std::size_t end = valueEnd(word, 0);
            if (!isAuthScheme(value) &&
                isCredential(name, value.substr(0, end), isLabel ? Pairing::Label : Pairing::Argument))
                mark(word, 0, end);
        } else if (previous == "login" || isAuthScheme(lastName(previous))) {
            const bool isHeader = lowerCase(earlier).ends_with("authorization:") || previous.ends_with("Bearer");
            if (isHeader ? isCredential("secret", value, Pairing::Argument) : looksGenerated(value))
                mark(word, 0, valueEnd(word, 0));
        }
    }

    /// NAME=VALUE and NAME:VALUE within a word. In an argument that begins so, the value is all the rest.
    void searchPairs(const Word& word, bool isArgument) {
        const std::string_view text = word.text;
        const std::size_t leadEnd =
            std::ranges::find_if(text, [](char letter) { return !isNameLetter(letter) && letter != '='; }) -
            text.begin();
        constexpr std::size_t longestName = 100;
        constexpr std::size_t longestJudged = 500;  // keeps the time linear where a word has many = signs
        std::size_t listEnd = 0;
        for (std::size_t at = 0; (at = text.find_first_of("=:", at)) != npos && at + 1 < text.size(); ++at) {
            const bool leads = at <= leadEnd && (isArgument || !word.sources[at].quoted);
            // A quoted pair belongs to a script or to JSON, and is found when that is split.
            if ((!leads && word.sources[at].quoted) || text[at + 1] == ':' || text.substr(at, 3) == "://") continue;
            const std::size_t nameEnd = at > 0 && text[at - 1] == ']' ? at - 1 : at;  // as in environ["NAME"]=
            const std::string_view name =
                lastName(text.substr(0, nameEnd).substr(nameEnd - std::min(nameEnd, longestName)));
            std::size_t begin = std::min(text.find_first_not_of(' ', at + 1), text.size() - 1);
            if (const std::size_t space = text.substr(begin, 8).find(' '); isAuthScheme(text.substr(begin, space)))
                begin = space == npos ? text.size() : begin + space + 1;
            if (listEnd < begin) listEnd = valueEnd(word, begin);
            const std::size_t end = leads ? text.size() : listEnd;

            const std::size_t nameBegin = word.sources[nameEnd - name.size()].first;
            const bool inQuery = nameBegin > 0 && contains(std::string_view("?&"), text_[nameBegin - 1]);
            const bool isLabel = text[at] == ':' && (word.sources[at].quoted || !word.sources[at + 1].quoted);
            const Pairing pairing = inQuery ? Pairing::Query : isLabel ? Pairing::Label : Pairing::Argument;
            if (!isCredential(name, text.substr(begin, std::min(end - begin, longestJudged)), pairing)) continue;
            mark(word, begin, end);
            at = end;
        }
    }

    /// scheme://user:PASSWORD@host, and scheme://TOKEN@host.
    void searchUrls(const Word& word) {
        const std::string_view text = word.text;
        for (std::size_t begin = 0; (begin = text.find("://", begin)) != npos;) {
            begin += 3;
            const std::string_view url = text.substr(begin, std::min(text.find("://", begin), text.size()) - begin);
            // People leave a / or an @ in a password unescaped, so it runs up to the last @.
            const std::size_t length = url.substr(0, url.find_first_of(" \t\n")).rfind('@');
            if (length == npos) continue;
            const std::string_view login = url.substr(0, length);
            const std::size_t colon = login.find_first_of(":/");
            if (colon == npos && looksGenerated(login)) mark(word, begin, begin + length);
            if (colon == npos || login[colon] == '/') continue;
            const std::string_view password = login.substr(colon + 1);
            const std::size_t digits = password.find_first_not_of("0123456789");
            const bool isPort = digits != npos && digits > 0 && password[digits] == '/';
            if (!isPort && isCredential("password", password, Pairing::Argument))
                mark(word, begin + colon + 1, begin + length);
        }
    }

    std::string_view text_;
    std::vector<bool> secret_;  ///< for each letter of the text
};

}  // namespace

std::string withSecretsMasked(std::string_view text) {
    // A trace may have millions of names such as "step 17". With no separator, only a long word can be a credential.
    constexpr std::size_t shortestToken = 18;
    if (text.size() < shortestToken && text.find_first_of("=:-") == npos) return std::string(text);
    return Masker(text).masked();
}

}  // namespace warpglass

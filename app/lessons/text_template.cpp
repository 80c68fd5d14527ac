#include "app/lessons/text_template.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "app/lessons/evaluation.h"
#include "app/lessons/markdown_blocks.h"
#include "app/lessons/maths.h"
#include "profiling/table/units.h"
#include "support/ascii.h"
#include "support/find_by_name.h"

namespace warpglass::lessons {
namespace {

/// Takes the word off the front, if it stands there whole.
bool takeWord(std::string_view& text, std::string_view word) {
    if (!text.starts_with(word) || (text.size() > word.size() && !contains(blanks, text[word.size()]))) return false;
    text = trimmed(text.substr(word.size()));
    return true;
}

Placeholder parsePlaceholder(std::string_view text, const std::optional<FormulaScope>& scope) {
    if (!scope)
        throw UserError(
            "Braces take numbers from a run, which only Explain and choices may do. Write \\{{ for a brace");
    Placeholder placeholder{.source = std::string(text)};
    constexpr std::string_view asPercent = "as %";
    constexpr std::string_view asWhole = "as whole";
    if (takeWord(text, "check")) {
        placeholder.kind = Placeholder::Kind::Claim;
    } else if (takeWord(text, "right")) {
        placeholder.kind = Placeholder::Kind::Right;
        if (!text.empty() && !takeWord(text, "if")) throw UserError("Write {{right}}, or {{right if a < b}}");
        if (text.empty()) text = "1 = 1";
    } else if (text.ends_with(asPercent)) {
        placeholder.kind = Placeholder::Kind::Percent;
        text.remove_suffix(asPercent.size());
    } else if (text.ends_with(asWhole)) {
        placeholder.kind = Placeholder::Kind::Whole;
        text.remove_suffix(asWhole.size());
    }
    placeholder.formula = parseFormula(text, *scope);
    const bool wantsCondition = placeholder.kind >= Placeholder::Kind::Claim;
    if (placeholder.formula.isCondition() != wantsCondition)
        throw UserError("{}",
                        wantsCondition ? "This needs a comparison, as in a < b" : "Put 'check' before a comparison");
    return placeholder;
}

/// Spaces that do not break, so that a number never leaves its unit behind at the end of a line.
std::string shown(const Quantity& quantity, Placeholder::Kind kind) {
    const std::optional<double> number = numberIn(quantity.value);
    if (!number) return escapedForMarkdown(readable(quantity.value, quantity.column));
    std::string text =
        kind == Placeholder::Kind::Percent
            ? fmt::format("{:.{}f}%", 100 * *number, std::abs(*number) < 0.01 ? 1 : 0)
            : readable(kind == Placeholder::Kind::Whole ? Cell(std::round(*number)) : quantity.value, quantity.column);
    for (std::size_t at = 0; (at = text.find(' ')) != std::string::npos;) text.replace(at, 1, "\u00A0");
    return escapedForMarkdown(text);
}

/// A number as it was measured. A name that noise decides, as that of the fastest in a tie, is all that it could be.
std::optional<Quantity> valueToShow(const Formula& formula, const analysis::ResultSet& resultSet,
                                    const analysis::SweepSlice& slice) {
    std::optional<Quantity> value = Evaluator{resultSet, slice}.valueOf(formula);
    if (!value || !std::holds_alternative<std::string>(value->value)) return value;
    std::vector<std::string> names;
    acrossNoise(resultSet, slice, [&](Evaluator& evaluator) {
        const std::optional<Quantity> some = evaluator.valueOf(formula);
        const auto* const name = some ? std::get_if<std::string>(&some->value) : nullptr;
        if (name != nullptr && !contains(names, *name)) names.push_back(*name);
    });
    value->value = fmt::to_string(fmt::join(names, " or "));
    return value;
}

/// Empty if it holds however the noise falls.
std::string whyUnfounded(const Formula& claim, const analysis::ResultSet& resultSet,
                         const analysis::SweepSlice& slice) {
    std::string why;
    acrossNoise(resultSet, slice, [&](Evaluator& evaluator) {
        if (why.empty() && !evaluator.holds(claim))
            why = evaluator.favoured ? "is within the noise of this run" : "does not hold of this run";
    });
    return why;
}

bool isRight(const Paragraph& choice, Evaluator& evaluator) {
    return std::ranges::any_of(choice.pieces, [&](const auto& piece) {
        const auto* const placeholder = std::get_if<Placeholder>(&piece);
        return placeholder != nullptr && placeholder->kind == Placeholder::Kind::Right &&
               evaluator.holds(placeholder->formula);
    });
}

}  // namespace

Paragraph parseParagraph(std::string_view markdown, int firstLine, const std::optional<FormulaScope>& scope,
                         std::vector<LessonError>* errors) {
    const std::vector<bool> inCode = codeMask(markdown);
    Paragraph paragraph;
    std::size_t taken = 0;
    int line = firstLine;
    const auto takeTextUntil = [&](std::size_t end) {
        const std::string_view text = markdown.substr(taken, end - taken);
        line += static_cast<int>(std::ranges::count(text, '\n'));
        taken = end;
        return text;
    };
    // Replaces the source from `at` up to `end` by what `read` makes of it.
    const auto replace = [&](std::size_t at, std::size_t end, const auto& read) {
        paragraph.pieces.emplace_back(std::string(takeTextUntil(at)));
        const int startLine = line;
        takeTextUntil(end);
        try {
            paragraph.pieces.emplace_back(read(startLine));
        } catch (const UserError& error) {
            if (errors == nullptr) throw LessonError{startLine, error.what()};
            errors->push_back({startLine, error.what()});
        }
        return end;
    };
    for (std::size_t at = 0; at < markdown.size();) {
        const std::string_view text = inCode[at] ? "" : markdown.substr(at);
        if (text.starts_with('\\')) {
            at += 2;
        } else if (const std::optional<MathsSpan> maths = leadingMaths(text)) {
            at = replace(at, at + maths->length, [&](int) { return escapedForMarkdown(mathsAsText(maths->latex)); });
        } else if (text.starts_with('{')) {
            const std::size_t closer = text.find('}');
            at = replace(at, closer == std::string_view::npos ? markdown.size() : at + closer + 1, [&](int startLine) {
                if (closer == std::string_view::npos) throw UserError("A {{ is never closed. Write \\{{ for a brace");
                Placeholder placeholder = parsePlaceholder(trimmed(text.substr(1, closer - 1)), scope);
                placeholder.line = startLine;
                return placeholder;
            });
        } else {
            ++at;
        }
    }
    paragraph.pieces.emplace_back(std::string(takeTextUntil(markdown.size())));
    return paragraph;
}

FilledParagraph fill(const Paragraph& paragraph, const analysis::ResultSet& resultSet,
                     const analysis::SweepSlice& slice) {
    FilledParagraph filled;
    for (const auto& piece : paragraph.pieces) {
        const auto* const placeholder = std::get_if<Placeholder>(&piece);
        if (placeholder == nullptr) {
            std::string_view text = std::get<std::string>(piece);
            // A ratio brings its own ×, and people write "{a / b}x faster".
            for (const std::string_view times : {"x", "×"}) {
                if (!filled.markdown.ends_with("×") || !text.starts_with(times)) continue;
                if (text == times || std::isalnum(static_cast<unsigned char>(text[times.size()])) == 0)
                    text.remove_prefix(times.size());
            }
            filled.markdown += text;
        } else if (placeholder->kind == Placeholder::Kind::Right) {
            continue;
        } else if (placeholder->kind == Placeholder::Kind::Claim) {
            if (const std::string why = whyUnfounded(placeholder->formula, resultSet, slice); !why.empty())
                filled.failedChecks.push_back({placeholder->line, "{" + placeholder->source + "} " + why});
        } else if (const std::optional<Quantity> value = valueToShow(placeholder->formula, resultSet, slice)) {
            filled.markdown += shown(*value, placeholder->kind);
        } else {
            filled.failedChecks.push_back(
                {placeholder->line, "{" + placeholder->source + "} has no value in this run"});
        }
    }
    filled.markdown = std::string(trimmed(filled.markdown));
    return filled;
}

std::vector<std::size_t> rightChoices(std::span<const Paragraph> choices, const analysis::ResultSet& resultSet,
                                      const analysis::SweepSlice& slice) {
    std::set<std::size_t> right;
    acrossNoise(resultSet, slice, [&](Evaluator& evaluator) {
        const auto first = std::ranges::find_if(choices, [&](const Paragraph& one) { return isRight(one, evaluator); });
        if (first != choices.end()) right.insert(first - choices.begin());
    });
    return {right.begin(), right.end()};
}

std::string bareText(const Paragraph& paragraph) {
    std::string text;
    for (const auto& piece : paragraph.pieces) {
        if (const auto* markdown = std::get_if<std::string>(&piece)) text += *markdown;
    }
    return std::string(trimmed(text));
}

std::string escapedForMarkdown(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (contains(std::string_view("\\`*_[]<>#|~&!"), letter)) escaped += '\\';
        escaped += letter == '\n' || letter == '\r' ? ' ' : letter;
    }
    return escaped;
}

}  // namespace warpglass::lessons

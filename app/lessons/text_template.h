#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "app/analysis/results/sweep_slice.h"
#include "app/lessons/formula.h"
#include "support/user_error.h"

namespace warpglass::lessons {

/// An error in a lesson, with its line number.
struct LessonError {
    int line = 0;
    std::string text;
};

/// A formula in braces within a lesson's text.
struct Placeholder {
    enum class Kind : std::uint8_t {
        Shown,    ///< `{naive / padded}`
        Percent,  ///< `{padded / naive as %}`
        Whole,    ///< `{naive.counters.store_sectors_per_request as whole}`
        Claim,    ///< `{check naive > padded}`, which shows nothing
        Right,    ///< `{right if naive > padded}`, after a choice
    };

    Kind kind = Kind::Shown;
    Formula formula;
    std::string source;
    int line = 0;
};

/// Markdown text with placeholders.
struct Paragraph {
    std::vector<std::variant<std::string, Placeholder>> pieces;
};

/// Parses placeholders, and turns maths into text. Braces in code, or after a backslash, are text. With no scope, no
/// placeholder is allowed. Each mistake is added to `errors`, or thrown as a LessonError if that is null.
Paragraph parseParagraph(std::string_view markdown, int firstLine, const std::optional<FormulaScope>& scope,
                         std::vector<LessonError>* errors = nullptr);

struct FilledParagraph {
    std::string markdown;
    std::vector<LessonError>
        failedChecks;  ///< each value that the run lacks, and each claim that does not hold beyond noise
};

FilledParagraph fill(const Paragraph& paragraph, const analysis::ResultSet& resultSet,
                     const analysis::SweepSlice& slice);

/// Returns the index of the first choice whose `right` condition holds. If noise decides which that is, returns all
/// candidates in ascending order.
std::vector<std::size_t> rightChoices(std::span<const Paragraph> choices, const analysis::ResultSet& resultSet,
                                      const analysis::SweepSlice& slice);

/// Returns the paragraph's text without its placeholders.
std::string bareText(const Paragraph& paragraph);

/// Escapes text so that Markdown shows it literally.
std::string escapedForMarkdown(std::string_view text);

}  // namespace warpglass::lessons

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/lessons/passage.h"

namespace warpglass {

inline constexpr std::size_t maxLessonBytes = 1'000'000;
inline constexpr std::size_t maxLessonSteps = 100;

/// One view of a step's run, and what is said about it.
struct Page {
    std::string view = "chart";  ///< a chart's name, or a report's
    std::string variant;         ///< for a view of one point
    Lens lens;
    std::vector<std::string> columns;  ///< of a report; empty takes the usual ones
    std::vector<Paragraph> explanation;
};

struct Step {
    int line = 0;
    std::string question;
    std::string setUp;  ///< Markdown
    Request request;
    std::string baseline;
    std::string prompt;  ///< Markdown: what the room is to predict
    std::vector<Paragraph> choices;
    std::vector<Page> pages;  ///< never empty
};

struct Lesson {
    std::string title;
    std::string introduction;  ///< Markdown
    std::vector<Step> steps;   ///< never empty
};

/// docs/teaching.md gives the form. Throws a UserError that begins "NAME:LINE: ".
Lesson parseLesson(std::string_view markdown, const std::string& name);

/// "NAME:LINE: what"
std::string describe(const Mistake& mistake, const std::string& name);

}  // namespace warpglass

#include "app/lessons/handout.h"

#include <utility>

#include "support/ascii.h"

namespace warpglass::lessons {
namespace {

/// Returns a step of a drawing in words, or why a chart is empty.
std::string viewInWords(const Slide& slide) {
    const auto* const chart = std::get_if<analysis::Chart>(&slide.view);
    if (chart == nullptr) return "";
    if (const auto* const sketch = std::get_if<analysis::Sketch>(&chart->body))
        return "- " + escapedForMarkdown(chart->title + ". " + sketch->summary + '.');
    const auto* const empty = std::get_if<analysis::Chart::Empty>(&chart->body);
    return empty != nullptr ? '*' + escapedForMarkdown(empty->reason) + '*' : "";
}

}  // namespace

std::string handout(const Lesson& lesson, const RecordedRuns& runs, const ViewWriter& writeView) {
    std::string text;
    const auto add = [&](const std::string& paragraph) {
        if (!paragraph.empty()) (text += trimmed(paragraph)) += "\n\n";
    };
    std::string hardware;
    for (const Slide& slide : recordedSlides(lesson, runs)) {
        if (slide.opensSection) {
            add((slide.isOpening ? "# " : "## ") + slide.title);
            add(slide.text);
            add(slide.prompt);
            std::string choices;
            for (std::size_t i = 0; i < slide.choices.size(); ++i)
                choices += fmt::format("- **{}** {}\n", choiceLetter(i), slide.choices[i]);
            add(choices);
        }
        if (std::exchange(hardware, slide.hardware).empty() && !hardware.empty())
            add("*Measured on " + escapedForMarkdown(hardware) + ".*");
        if (!slide.outcome.empty()) add("Answer: " + slide.outcome);
        if (slide.view.index() > 0) add(writeView ? writeView(slide) : viewInWords(slide));
        if (!hardware.empty()) add(slide.text);
    }
    text.pop_back();
    return text;
}

}  // namespace warpglass::lessons

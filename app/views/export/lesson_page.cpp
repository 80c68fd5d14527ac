#include <algorithm>
#include <md4c-html.h>

#include <QImage>
#include <QUrl>
#include <fmt/format.h>

#include "app/lessons/slide.h"
#include "app/qt_strings.h"
#include "app/views/charts/picture.h"
#include "app/views/export/lesson_export.h"
#include "app/views/export/web_page.h"
#include "profiling/table/html.h"

namespace warpglass::views {
namespace {

/// HTML in it stays text. Pictures are embedded.
std::string markdownAsHtml(const std::string& markdown, const lessons::Pictures& pictures) {
    constexpr std::string_view opening = "<img src=\"";
    std::string html;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* to) {
        static_cast<std::string*>(to)->append(text, size);
    };
    md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html, MD_DIALECT_GITHUB | MD_FLAG_NOHTML,
            0);
    for (std::size_t at = 0; (at = html.find(opening, at)) != std::string::npos;) {
        at += opening.size();
        const std::size_t length = html.find('"', at) - at;
        const std::string written = qt(html.substr(at, length)).replace("&amp;", "&").toStdString();
        const auto picture = std::ranges::find_if(pictures, [&](const auto& one) {
            return QUrl::fromPercentEncoding(one.first.c_str()) == QUrl::fromPercentEncoding(written.c_str());
        });
        html.replace(
            at, length,
            picture == pictures.end() ? "" : dataUrl(pngOf(QImage::fromData(QByteArrayView(picture->second)))));
    }
    return html;
}

/// The picture, under an invisible box for each mark that has a tooltip.
std::string chartAsHtml(const analysis::Chart& chart, bool underMuchText) {
    const QSize card(760, underMuchText ? 250 : 290);
    const MagnifiedChart drawn = magnifiedChart(chart, card, 2.5);
    std::string html =
        fmt::format(R"(<div class="chart" style="aspect-ratio: {} / {}"><img alt="{}" src="{}">)", card.width(),
                    card.height(), htmlText(chart.title + ' ' + chart.subtitle), dataUrl(pngOf(drawn.image)));
    for (const auto& [area, mark] : drawn.layout.targets) {
        if (mark.tooltip.empty()) continue;
        const QRectF box = QRectF(area.center(), QSizeF()).adjusted(-6, -6, 6, 6).united(area);
        html += fmt::format(
            R"(<span class="mark" style="left: {:.2f}%; top: {:.2f}%; width: {:.2f}%; height: {:.2f}%" data-tip="{}"></span>)",
            100 * box.left() / card.width(), 100 * box.top() / card.height(), 100 * box.width() / card.width(),
            100 * box.height() / card.height(), htmlLines(mark.tooltip));
    }
    return html + "</div>\n";
}

std::string slideAsHtml(const lessons::Slide& slide, const lessons::Lesson& lesson) {
    constexpr std::size_t muchText = 260;
    const auto prose = [&](const char* kind, const std::string& markdown) {
        return markdown.empty()
                   ? ""
                   : fmt::format("<div class=\"{}\">{}</div>\n", kind, markdownAsHtml(markdown, *lesson.pictures));
    };
    std::string content;
    if (slide.view.index() == 0) {
        std::string choices;
        for (std::size_t i = 0; i < slide.choices.size(); ++i)
            choices += fmt::format(R"(<button class="choice" aria-pressed="false"><b>{}</b>{}</button>)",
                                   lessons::choiceLetter(i), prose("words", slide.choices[i]));
        const std::string asked = prose("prompt", slide.prompt) + choices;
        content = "<div class=\"columns\">" + prose("text", slide.text) +
                  (asked.empty() ? "" : "<aside><h3>PREDICT</h3>" + asked + "</aside>") + "</div>\n";
    } else {
        const auto* const chart = std::get_if<analysis::Chart>(&slide.view);
        const std::string title = chart == nullptr ? std::get<Table>(slide.view).title : captionOf(*chart);
        content = fmt::format(
            "<div class=\"caption\"><h3>{}</h3>{}</div>\n<div class=\"view\">{}</div>\n{}", htmlText(title),
            slide.outcome.empty() ? "" : "<span class=\"chosen\"></span>" + prose("outcome", "✓ " + slide.outcome),
            chart != nullptr ? chartAsHtml(*chart, slide.text.size() > muchText) : toHtml(std::get<Table>(slide.view)),
            prose("text", slide.text));
    }
    return fmt::format("<section class=\"slide{}\">\n<header><span>{}</span><span>{}</span></header>\n{}{}</section>\n",
                       slide.isOpening          ? " opening"
                       : slide.view.index() > 0 ? " result"
                                                : "",
                       slide.isOpening ? "" : htmlText(lesson.title),
                       slide.hardware.empty() ? "" : "Recorded on " + htmlText(slide.hardware),
                       prose("title", (slide.isOpening ? "# " : "## ") + slide.title), content);
}

}  // namespace

std::string lessonPage(const lessons::OpenedLesson& opened) {
    std::string body = "<main>\n";
    for (const lessons::Slide& slide : lessons::recordedSlides(opened.lesson, opened.usable))
        body += slideAsHtml(slide, opened.lesson);
    body += "</main>\n<div id=\"tip\" role=\"tooltip\" hidden></div>\n";
    return htmlOf(
        {opened.lesson.title, body,
         R"(The arrow keys turn the slides, and F fills the screen. <nav><button id="back" aria-label="Back">←</button> <span id="place"></span> <button id="next" aria-label="Next">→</button></nav>)",
         "slides"},
        Theme::current());
}

}  // namespace warpglass::views

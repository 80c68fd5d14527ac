#include "app/views/lessons/slide_painter.h"

#include <algorithm>

#include <QPainter>

#include "app/qt_strings.h"
#include "app/views/charts/picture.h"
#include "app/views/common/theme.h"
#include "app/views/lessons/prose.h"
#include "app/views/lessons/slide_table.h"

namespace warpglass::views {
namespace {

constexpr double margin = 48;

/// Makes a chart's labels as large as the smallest type, and its lines as much thicker.
constexpr double chartMagnification = 1.55;

/// A few bars or rows leave room for everything to be larger.
bool isSparse(const lessons::Slide& slide) {
    constexpr std::size_t few = 3;
    if (const auto* table = std::get_if<Table>(&slide.view)) return table->rows.size() <= few + 1;
    const auto* const rows = std::get_if<analysis::RowChart>(&std::get<analysis::Chart>(slide.view).body);
    return rows != nullptr && rows->bars.size() <= few;
}

/// Fills the slide from its edges inward: each part takes its space from the room that is left.
class SlidePainter {
public:
    SlidePainter(QImage& image, QSizeF size, double scale)
        : painter_(&image), scale_(scale), room_(QRectF(QPointF(), size).adjusted(margin, 18, -margin, -8)) {
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.scale(scale, scale);
    }

    bool whole() const { return whole_; }

    void paintFrame(const SlideFrame& frame) {
        pictures_ = frame.pictures;
        painter_.fillRect(QRectF(0, 0, frame.progress * (room_.right() + margin), 5), theme_.accent);
        const QFont font = interfaceFont(Prose::smallestPixels);
        const double originWidth = std::min(QFontMetricsF(font).horizontalAdvance(frame.origin) + 1, room_.width() / 2);
        paintLine(room_.adjusted(room_.width() - originWidth, 0, 0, 0), frame.origin, font, theme_.muted);
        paintLine(room_.adjusted(0, 0, -originWidth - 24, 0), frame.heading, font, theme_.muted);
        room_.adjust(0, 26, 0, 0);
        if (!frame.notice.isEmpty())
            takeBottom(qt(lessons::escapedForMarkdown(frame.notice.toStdString())), 76, 20, theme_.warning);
    }

    void paintOpening(const lessons::Slide& slide) {
        room_.adjust(margin, room_.height() / 8, -margin, 0);
        takeTop("**" + qt(slide.title) + "**", 150, 56, 14);
        painter_.fillRect(QRectF(room_.topLeft(), QSizeF(120, 6)), theme_.accent);
        room_.adjust(0, 36, 0, 0);
        takeTop(qt(slide.text), room_.height(), 34, 0);
    }

    /// The set-up on the left, and what to predict on the right.
    void paintQuestion(const lessons::Slide& slide) {
        takeTop("**" + qt(slide.title) + "**", 110, 38, 22);
        const bool predicts = !slide.prompt.empty() || !slide.choices.empty();
        const QRectF card = slide.text.empty() ? room_ : room_.adjusted(room_.width() * 0.6, 0, 0, 0);
        if (predicts) room_.setRight(card.left() - 36);
        if (!slide.text.empty()) takeTop(qt(slide.text), room_.height() - 10, 32, 0);
        if (!predicts) return;

        painter_.setPen(Qt::NoPen);
        painter_.setBrush(theme_.selection);
        painter_.drawRoundedRect(card.adjusted(0, 0, 0, -10), 14, 14);
        room_ = card.adjusted(26, 20, -26, -24);
        paintLine(room_, "PREDICT", interfaceFont(Prose::smallestPixels, QFont::Bold), theme_.accent);
        room_.adjust(0, 30, 0, 0);
        takeTop(qt(slide.prompt), room_.height() / 2, 32, 26);
        for (std::size_t i = 0; i < slide.choices.size(); ++i) paintChoice(slide, i);
    }

    void paintResult(const lessons::Slide& slide) {
        takeTop("**" + qt(slide.title) + "**", 46, 32, 6);
        if (!slide.text.empty())
            takeBottom(qt(slide.text), room_.height() * (isSparse(slide) ? 0.36 : 0.3), isSparse(slide) ? 28 : 24,
                       theme_.text);
        const auto* const chart = std::get_if<analysis::Chart>(&slide.view);
        const std::string title = chart == nullptr ? std::get<Table>(slide.view).title : captionOf(*chart);
        const double outcomeWidth = slide.outcome.empty() ? 0 : paintOutcome(qt(slide.outcome));
        paintLine(room_.adjusted(0, 4, -outcomeWidth, 0), qt(title), interfaceFont(20, QFont::DemiBold), theme_.muted);
        room_.adjust(0, 42, 0, 0);
        if (chart == nullptr) {
            whole_ &= paintSlideTable(painter_, room_, std::get<Table>(slide.view));
            return;
        }
        const double magnification = isSparse(slide) ? 1.3 * chartMagnification : chartMagnification;
        const QSize card = (room_.size() / magnification).toSize().expandedTo({1, 1});
        const QImage image = magnifiedChart(*chart, card, magnification * scale_).image;
        painter_.resetTransform();
        painter_.drawImage((room_.topLeft() * scale_).toPoint(), image);
    }

private:
    void paintLine(QRectF box, const QString& text, const QFont& font, const QColor& colour) {
        painter_.setFont(font);
        painter_.setPen(colour);
        painter_.drawText(box, Qt::AlignTop | Qt::TextSingleLine,
                          QFontMetricsF(font).elidedText(text, Qt::ElideRight, box.width()));
    }

    void takeTop(const QString& markdown, double maxHeight, int pixels, double gap) {
        const Prose prose(markdown, {room_.width(), maxHeight}, pixels, pictures_);
        prose.paint(painter_, room_.topLeft(), theme_.text);
        whole_ &= prose.fits();
        room_.adjust(0, std::min(prose.height(), maxHeight) + gap, 0, 0);
    }

    void takeBottom(const QString& markdown, double maxHeight, int pixels, const QColor& colour) {
        const Prose prose(markdown, {room_.width(), maxHeight}, pixels, pictures_);
        room_.adjust(0, 0, 0, -std::min(prose.height(), maxHeight));
        prose.paint(painter_, room_.bottomLeft(), colour);
        whole_ &= prose.fits();
        room_.adjust(0, 0, 0, -12);
    }

    void paintChoice(const lessons::Slide& slide, std::size_t index) {
        const QRectF badge(room_.topLeft(), QSizeF(42, 42));
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(theme_.accent);
        painter_.drawEllipse(badge);
        painter_.setPen(theme_.card);
        painter_.setFont(interfaceFont(24, QFont::Bold));
        painter_.drawText(badge, Qt::AlignCenter, qt(lessons::choiceLetter(index)));

        const double share = room_.height() / static_cast<double>(slide.choices.size() - index);
        room_.adjust(58, 2, 0, 0);
        takeTop(qt(slide.choices[index]), share - 8, 30, std::clamp(share - 48, 12.0, 26.0));
        room_.adjust(-58, 0, 0, 0);
    }

    /// At the right of the view's title. Gives the width that it took.
    double paintOutcome(const QString& markdown) {
        const Prose prose("✓ " + markdown, {room_.width() / 2, 32}, 22);
        const QRectF pill(room_.right() - prose.width() - 32, room_.top(), prose.width() + 32, 36);
        painter_.setPen(QPen(theme_.good, 2));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawRoundedRect(pill, 18, 18);
        prose.paint(painter_, {pill.left() + 16, pill.center().y() - prose.height() / 2}, theme_.good);
        whole_ &= prose.fits();
        return pill.width() + 16;
    }

    const Theme& theme_ = Theme::current();
    QPainter painter_;
    double scale_;
    QRectF room_;
    const lessons::Pictures* pictures_ = nullptr;
    bool whole_ = true;
};

}  // namespace

PaintedSlide paintSlide(const lessons::Slide& slide, const SlideFrame& frame, QSizeF size, double scale) {
    PaintedSlide painted{QImage((size * scale).toSize(), QImage::Format_RGB32)};
    painted.image.fill(Theme::current().card);
    {
        SlidePainter painter(painted.image, size, scale);
        painter.paintFrame(frame);
        if (slide.view.index() > 0) {
            painter.paintResult(slide);
        } else {
            slide.isOpening ? painter.paintOpening(slide) : painter.paintQuestion(slide);
        }
        painted.whole = painter.whole();
    }
    return painted;
}

}  // namespace warpglass::views

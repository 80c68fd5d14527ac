
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

#include "app/lessons/handout.h"
#include "app/qt_strings.h"
#include "app/views/charts/picture.h"
#include "app/views/common/code_view.h"
#include "app/views/common/rich_text.h"
#include "app/views/common/theme.h"
#include "app/views/export/lesson_export.h"
#include "profiling/table/markdown.h"

namespace warpglass::views {
namespace {

constexpr int handoutPixels = 13;

/// The caption is part of the picture, so that no page ends between the two.
QImage captionedPicture(const analysis::Chart& chart) {
    constexpr double magnification = 2.5;
    constexpr int captionHeight = 60;
    const bool isDrawing = std::holds_alternative<analysis::Sketch>(chart.body);
    const QImage drawn = magnifiedChart(chart, {720, isDrawing ? 200 : 260}, magnification).image;
    QImage picture(drawn.size() + QSize(0, captionHeight), QImage::Format_RGB32);
    picture.fill(Theme::current().card);
    QPainter painter(&picture);
    painter.drawImage(QRect({0, captionHeight}, drawn.size()), drawn);
    painter.setFont(interfaceFont(static_cast<int>(magnification * (handoutPixels + 1)), QFont::DemiBold));
    painter.setPen(Theme::current().text);
    painter.drawText(QRect(0, 0, picture.width(), captionHeight), Qt::AlignVCenter, qt(captionOf(chart)));
    return picture;
}

void styleHandout(QTextDocument& document, const QHash<QString, QImage>& pictures, double width) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const bool isCode = block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
        for (const auto& [start, length, format] : block.textFormats()) {
            QTextImageFormat image = format.toImageFormat();
            if (format.isImageFormat() && pictures.contains(image.name())) {
                const QSizeF size =
                    QSizeF(pictures[image.name()].size()).scaled(width, 0.42 * width, Qt::KeepAspectRatio);
                document.addResource(QTextDocument::ImageResource, QUrl(image.name()), pictures[image.name()]);
                image.setWidth(size.width());
                image.setHeight(size.height());
                selection(block, start, length).setCharFormat(image);
            } else if (isCode || format.fontFixedPitch()) {
                QTextCharFormat code;
                code.setFont(codeFont(handoutPixels - 1));
                selection(block, start, length).mergeCharFormat(code);
            }
        }
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(1.5 * handoutPixels);
            format.setBottomMargin(0.5 * handoutPixels);
            QTextCursor(block).setBlockFormat(format);
        } else if (block.textList() == nullptr) {
            const bool continuesCode =
                isCode && block.previous().blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
            format.setTopMargin(continuesCode ? 0 : 0.6 * handoutPixels);
            QTextCursor(block).setBlockFormat(format);
        }
    }
    styleTables(document, handoutPixels);
}

}  // namespace

QByteArray lessonHandout(const lessons::OpenedLesson& opened) {
    QHash<QString, QImage> pictures;
    for (const auto& [name, file] : *opened.lesson.pictures)
        pictures[qt(name)] = QImage::fromData(QByteArrayView(file));
    const std::string markdown = lessons::handout(opened.lesson, opened.usable, [&](const lessons::Slide& slide) {
        const auto* const chart = std::get_if<analysis::Chart>(&slide.view);
        if (chart == nullptr) return toMarkdown(std::get<Table>(slide.view));
        const QString name = QString("warpglass-chart-%1").arg(pictures.size());
        pictures[name] = captionedPicture(*chart);
        return "![chart](" + name.toStdString() + ')';
    });

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator("Warpglass");
    pdf.setTitle(qt(opened.lesson.title));
    pdf.setResolution(96);
    pdf.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {50, 45, 50, 45}});
    QTextDocument document;
    document.setResourceProvider([](const QUrl&) { return QVariant(QImage(1, 1, QImage::Format_ARGB32)); });
    document.setDefaultFont(interfaceFont(handoutPixels));
    document.setMarkdown(qt(markdown), {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    styleHandout(document, pictures, pdf.width() - 10);
    document.setPageSize(QSizeF(pdf.width(), pdf.height()));
    document.print(&pdf);
    return buffer.data();
}

}  // namespace warpglass::views

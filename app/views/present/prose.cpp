#include "app/views/present/prose.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextBlock>
#include <QTextCursor>

#include "app/views/cuda_colours.h"
#include "app/views/theme.h"

namespace warpglass {
namespace {

bool isCode(const QTextBlock& block) {
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void merge(const QTextBlock& block, int start, int length, const QTextCharFormat& format) {
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + start);
    cursor.setPosition(block.position() + start + length, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(format);
}

/// Each line of code is a block of its own, and together they make one shaded box.
void style(const QTextBlock& block, int pixels) {
    QTextCharFormat code;
    code.setFont(codeFont(std::max(Prose::smallestPixels, pixels * 5 / 6)));
    QTextBlockFormat format = block.blockFormat();
    const bool goesOn = !block.next().isValid() || (isCode(block) && isCode(block.next()));
    format.setTopMargin(0);
    format.setBottomMargin(goesOn ? 0 : block.textList() != nullptr ? 0.25 * pixels : 0.55 * pixels);
    if (isCode(block)) {
        format.setBackground(Theme::current().page);
        format.setTextIndent(0.5 * pixels);
        merge(block, 0, block.length() - 1, code);
        for (const auto& [start, length, colour] : cudaColours(block.text())) merge(block, start, length, colour);
    } else {
        for (const auto& [start, length, span] : block.textFormats()) {
            if (span.fontFixedPitch()) merge(block, start, length, code);
        }
    }
    QTextCursor(block).setBlockFormat(format);
}

}  // namespace

Prose::Prose(const QString& markdown, QSizeF room, int pixels) : room_(room) {
    document_->setDocumentMargin(0);
    document_->setIndentWidth(pixels * 1.3);
    document_->setResourceProvider([](const QUrl&) { return QVariant(QImage(1, 1, QImage::Format_ARGB32)); });
    do {
        typeset(markdown, pixels);
    } while (!fits() && --pixels >= smallestPixels);
}

void Prose::typeset(const QString& markdown, int pixels) {
    document_->setDefaultFont(interfaceFont(pixels));
    document_->setMarkdown(markdown, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    for (QTextBlock block = document_->begin(); block.isValid(); block = block.next()) style(block, pixels);
    document_->setTextWidth(room_.width());
}

void Prose::paint(QPainter& painter, QPointF corner, const QColor& colour) const {
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, colour);
    painter.save();
    painter.translate(corner);
    painter.setClipRect(QRectF(QPointF(), room_), Qt::IntersectClip);
    document_->documentLayout()->draw(&painter, context);
    painter.restore();
}

}  // namespace warpglass

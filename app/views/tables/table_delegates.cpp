#include "app/views/tables/table_delegates.h"

#include <algorithm>

#include <QPainter>

#include "app/models/common/table_model.h"
#include "app/views/common/theme.h"
#include "app/views/common/widgets.h"

namespace warpglass::views {
namespace {

constexpr int padding = 10;
constexpr int shareTextWidth = 62;

int lineHeight() {
    return scaled(23);
}

int groupHeight() {
    return scaled(20);
}

}  // namespace

QColor cellColour(const QString& columnName, const QString& text) {
    const Theme& theme = Theme::current();
    if (columnName == "status") return text == "ok" ? theme.good : text == "skipped" ? theme.muted : theme.bad;
    if (columnName == "verdict") return text == "faster" ? theme.good : text == "slower" ? theme.bad : theme.muted;
    return theme.text;
}

GroupedHeader::GroupedHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {
    setSectionsClickable(true);
    // A heading is painted across its sections, so all must be painted when one changes.
    connect(this, &QHeaderView::sectionResized, viewport(), qOverload<>(&QWidget::update));
}

QString GroupedHeader::groupOf(int section) const {
    return model()->headerData(section, Qt::Horizontal, models::TableModel::GroupRole).toString();
}

std::pair<int, int> GroupedHeader::spanOf(int section) const {
    int first = section;
    int last = section;
    while (first > 0 && groupOf(first - 1) == groupOf(section)) --first;
    while (last + 1 < count() && groupOf(last + 1) == groupOf(section)) ++last;
    return {first, last};
}

QSize GroupedHeader::sectionSizeFromContents(int section) const {
    const int width =
        fontMetrics().horizontalAdvance(model()->headerData(section, Qt::Horizontal).toString() + " ▾") + padding + 4;
    if (groupOf(section).isEmpty()) return {width, lineHeight()};
    const auto [first, last] = spanOf(section);
    const int headingWidth =
        QFontMetrics(interfaceFont(scaled(13), QFont::DemiBold)).horizontalAdvance(groupOf(section)) + 2 * padding + 2;
    return {std::max(width, headingWidth / (last - first + 1) + 1), lineHeight() + groupHeight()};
}

void GroupedHeader::paintSection(QPainter* painter, const QRect& rect, int section) const {
    const Theme& theme = Theme::current();
    const bool sorted = section == sortIndicatorSection();
    const QString arrow = !sorted ? "" : sortIndicatorOrder() == Qt::AscendingOrder ? " ▴" : " ▾";
    const int alignment = model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
    painter->setClipRect(rect);
    painter->fillRect(rect, theme.card);
    painter->setFont(font());
    painter->setPen(sorted ? theme.text : theme.muted);
    painter->drawText(rect.adjusted(padding, rect.height() - lineHeight(), -padding, 0), alignment | Qt::TextDontClip,
                      model()->headerData(section, Qt::Horizontal).toString() + arrow);
    painter->setPen(theme.border);
    painter->drawLine(rect.bottomLeft(), rect.bottomRight());
    if (groupOf(section).isEmpty()) return;

    const auto [first, last] = spanOf(section);
    const QRect span(QPoint(sectionViewportPosition(first) + padding, 2),
                     QPoint(sectionViewportPosition(last) + sectionSize(last) - padding, groupHeight() + 1));
    painter->drawLine(span.bottomLeft(), span.bottomRight());
    painter->setPen(theme.text);
    painter->setFont(interfaceFont(scaled(13), QFont::DemiBold));
    painter->drawText(span, Qt::AlignCenter,
                      painter->fontMetrics().elidedText(groupOf(section), Qt::ElideMiddle, span.width()));
}

void CellDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    if (!option->state.testFlag(QStyle::State_KeyboardFocusChange))
        option->state.setFlag(QStyle::State_HasFocus, false);
    if (const QVariant seriesColour = index.data(models::TableModel::ColourIndexRole); seriesColour.isValid()) {
        option->icon = variantIcon(seriesColour.toInt());
        option->decorationSize = {14, 14};
        option->features |= QStyleOptionViewItem::HasDecoration;
    }
    const QString columnName =
        index.model()->headerData(index.column(), Qt::Horizontal, models::TableModel::NameRole).toString();
    option->palette.setColor(QPalette::Text, cellColour(columnName, option->text));
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyledItemDelegate::paint(painter, option, index);
    const QVariant share = index.data(models::TableModel::ShareRole);
    if (!share.isValid()) return;
    QRectF bar = option.rect.adjusted(padding, 5, -scaled(shareTextWidth), -5);
    bar.setWidth(bar.width() * std::clamp(share.toDouble(), 0.0, 1.0));
    QColor colour = Theme::current().colour({analysis::SeriesColour::Of::Compute});
    colour.setAlphaF(0.25F);
    painter->fillRect(bar, colour);
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    constexpr int leastBarWidth = 40;
    const QSize size = QStyledItemDelegate::sizeHint(option, index);
    return index.data(models::TableModel::ShareRole).isValid()
               ? size.expandedTo({padding + leastBarWidth + scaled(shareTextWidth), 0})
               : size;
}

}  // namespace warpglass::views

#include "app/views/common/widgets.h"

#include <QPainter>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QStyle>

#include "app/qt_strings.h"
#include "app/views/common/theme.h"
#include "app/views/help/glossary.h"

namespace warpglass::views {

void setStyleProperty(QWidget& widget, const char* name, const QVariant& value) {
    if (widget.property(name) == value) return;
    widget.setProperty(name, value);
    widget.style()->polish(&widget);
    widget.update();
}

void setSeverity(QWidget& widget, Severity severity) {
    setStyleProperty(widget, "tone", static_cast<int>(severity));
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* const label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* makeWrappingLabel(const char* role) {
    QLabel* const label = makeLabel({}, role);
    letWrap(*label);
    return label;
}

void letWrap(QLabel& label) {
    label.setTextInteractionFlags(Qt::TextSelectableByMouse);
    label.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label.setWordWrap(true);
}

QString breakable(const QString& text) {
    constexpr qsizetype longestWhole = 30;
    static const QRegularExpression piece(R"(([^_]{0,23}_|.{24})(?=.))");
    QStringList words = text.split(' ');
    for (QString& word : words) {
        if (word.size() > longestWhole) word.replace(piece, "\\1\u200B");  // a space of no width
    }
    return words.join(' ');
}

ElidedLabel::ElidedLabel(const char* role) {
    setTextFormat(Qt::PlainText);
    setProperty("role", role);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, QLabel::minimumSizeHint().height()};
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1);
    if (whatsThis().isEmpty()) setToolTip(shown == text() ? "" : plainTooltip(text()));
    QPainter(this).drawText(contentsRect(), static_cast<int>(alignment().toInt()), shown);
}

QToolButton* makeButton(QAction* action, const char* role) {
    auto* const button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setProperty("role", role);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setFocusPolicy(Qt::TabFocus);
    button->setVisible(action->isVisible());
    QObject::connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
    return button;
}

QToolButton* makeLinkButton(const QString& name, const QString& text) {
    auto* const button = new QToolButton;
    button->setObjectName(name);
    button->setProperty("role", "link");
    button->setFocusPolicy(Qt::TabFocus);
    button->setText(text);
    return button;
}

QToolButton* makeMenuButton(const QString& text, const char* role) {
    auto* const button = new QToolButton;
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    setMenuButtonText(*button, text);
    return button;
}

void setMenuButtonText(QToolButton& button, const QString& text) {
    button.setText(withoutMnemonic(text) + " ▾");
    button.setAccessibleName(text);
}

void addChoice(QMenu& menu, const QString& text, bool current, const std::function<void()>& choose) {
    QAction* const action = menu.addAction(withoutMnemonic(text));
    action->setCheckable(true);
    action->setChecked(current);
    QObject::connect(action, &QAction::triggered, action, choose);
}

QAction* addCommand(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& perform) {
    QAction* const action = menu.addAction(text, shortcut, &menu, perform);
    action->setObjectName(name);
    return action;
}

QLineEdit* makeSearchField(const char* name, const QString& purpose) {
    auto* const field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(purpose);
    field->setPlaceholderText(purpose + "…");
    field->setClearButtonEnabled(true);
    field->setMaximumWidth(170);
    return field;
}

QProgressBar* makeProgressBar(const QString& accessibleName) {
    auto* const bar = new QProgressBar;
    bar->setAccessibleName(accessibleName);
    bar->setTextVisible(false);
    bar->setFixedHeight(6);
    return bar;
}

QSplitter* makeSplitter(Qt::Orientation orientation, QWidget* first, int firstShare, QWidget* second, int secondShare) {
    auto* const splitter = new QSplitter(orientation);
    splitter->setHandleWidth(7);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes({100 * firstShare, 100 * secondShare});  // or a card's least size would count in its place
    return splitter;
}

QTabBar* makeTabs(const QString& accessibleName, const char* role) {
    auto* const tabs = new QTabBar;
    tabs->setAccessibleName(accessibleName);
    tabs->setObjectName(accessibleName);
    tabs->setProperty("role", role);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    tabs->setElideMode(Qt::ElideNone);
    return tabs;
}

void setTabs(QTabBar& tabs, const QStringList& titles, int current) {
    const QSignalBlocker quiet(tabs);
    while (tabs.count() > titles.size()) tabs.removeTab(tabs.count() - 1);
    for (int i = 0; i < titles.size(); ++i) {
        const QString title = withoutMnemonic(titles[i]);
        if (i == tabs.count()) tabs.addTab(title);
        if (tabs.tabText(i) != title) tabs.setTabText(i, title);
        tabs.setTabToolTip(i, plainTooltip(meaningOf(titles[i].section(" (", 0, 0))));
    }
    tabs.setCurrentIndex(current);
    tabs.updateGeometry();  // a hidden bar would keep its old width
}

void clearLayout(QLayout& layout) {
    while (const QLayoutItem* const item = layout.takeAt(0)) {
        // The widget may be the one whose signal led here.
        if (QWidget* const widget = item->widget()) {
            widget->hide();
            widget->setObjectName({});
            widget->deleteLater();
        }
        delete item;
    }
}

QIcon variantIcon(int seriesColour) {
    constexpr int side = 14;
    constexpr int sharpness = 4;
    const QColor colour = Theme::current().colour(analysis::SeriesColour{.index = seriesColour});
    // Qt keeps a scaled copy of every pixmap that it draws, so a new one for each cell would pile up.
    const QString key = QString("variant %1 %2").arg(seriesColour).arg(colour.name());
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = QPixmap(side * sharpness, side * sharpness);
        pixmap.setDevicePixelRatio(sharpness);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paintMarker(painter, {side / 2.0, side / 2.0}, seriesColour, colour, colour, 4);
        painter.end();
        QPixmapCache::insert(key, pixmap);
    }
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

}  // namespace warpglass::views

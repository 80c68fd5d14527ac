#pragma once

#include <functional>

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QTabBar>
#include <QToolButton>

// Small parts that several views share. A `role` picks a rule of the style sheet.

namespace warpglass {

/// Its text is never read as HTML.
QLabel* makeLabel(const QString& text, const char* role = "");
QLabel* makeWrappingLabel(const char* role);

/// One line that is cut short, with its whole text in a tooltip, where a QLabel would widen the window.
class ElidedLabel final : public QLabel {
public:
    explicit ElidedLabel(const char* role = "");

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

QToolButton* makeButton(QAction* action, const char* role = "");

/// A button that opens its menu(), which starts empty.
QToolButton* makeMenuButton(const QString& text, const char* role = "");
void setMenuButtonText(QToolButton& button, const QString& text);

/// Adds one of a menu's exclusive choices.
void addChoice(QMenu& menu, const QString& text, bool current, const std::function<void()>& choose);

/// Ignores the wheel, which is for scrolling the form that it stands in.
class FormComboBox final : public QComboBox {
public:
    FormComboBox();

protected:
    void wheelEvent(QWheelEvent* event) override;
};

QTabBar* makeTabs(const QString& accessibleName, const char* role = "");

/// Emits nothing.
void setTabs(QTabBar& tabs, const QStringList& titles, int current);

/// Deletes all that a layout holds.
void clearLayout(QLayout& layout);

/// Sets the margins and the spacing, and gives the layout back.
template <class Layout>
Layout* spaced(Layout* layout, QMargins margins, int spacing) {
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

QIcon variantIcon(int ink);

}  // namespace warpglass

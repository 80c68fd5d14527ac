#pragma once

#include <cstdint>
#include <functional>

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QProgressBar>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

#include "support/severity.h"

// Small parts that several views share. A `role` picks a rule of the style sheet.

namespace warpglass::views {

/// The room that a pane leaves at the right of its heading, for the buttons that enlarge, hide and move it.
inline constexpr int paneButtonsWidth = 40;

/// Sets a property that the style sheet selects on, and applies the rules again if it has changed.
void setStyleProperty(QWidget& widget, const char* name, const QVariant& value);

/// Colours a label or a banner through the style sheet, so that it follows the theme.
void setSeverity(QWidget& widget, Severity severity);

/// Makes a label whose text is never read as HTML.
QLabel* makeLabel(const QString& text, const char* role = "");
QLabel* makeWrappingLabel(const char* role);

/// Makes the label wrap to whatever width it is given, and makes its text selectable.
void letWrap(QLabel& label);

/// Inserts break points into long kernel and file names, since a label wraps only at spaces.
QString breakable(const QString& text);

/// A one-line label that elides its text, and shows all of it in a tooltip.
class ElidedLabel final : public QLabel {
public:
    explicit ElidedLabel(const char* role = "");

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

QToolButton* makeButton(QAction* action, const char* role = "");

/// Makes a small button with no frame.
QToolButton* makeLinkButton(const QString& name, const QString& text);

/// A button that opens its menu(), which starts empty.
QToolButton* makeMenuButton(const QString& text, const char* role = "");
void setMenuButtonText(QToolButton& button, const QString& text);

/// Adds one of a menu's exclusive choices.
void addChoice(QMenu& menu, const QString& text, bool current, const std::function<void()>& choose);

QAction* addCommand(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& perform);

QLineEdit* makeSearchField(const char* name, const QString& purpose);

/// Makes a thin progress bar with no text.
QProgressBar* makeProgressBar(const QString& accessibleName);

/// Makes a splitter that divides its length between two cards in this proportion, until the user drags its handle.
QSplitter* makeSplitter(Qt::Orientation orientation, QWidget* first, int firstShare, QWidget* second, int secondShare);

QTabBar* makeTabs(const QString& accessibleName, const char* role = "");

/// Replaces the tabs without emitting signals.
void setTabs(QTabBar& tabs, const QStringList& titles, int current);

/// Deletes all that a layout holds.
void clearLayout(QLayout& layout);

/// Sets the margins and the spacing, and returns the layout.
template <class Layout>
Layout* spaced(Layout* layout, QMargins margins, int spacing) {
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    return layout;
}

QIcon variantIcon(int seriesColour);

}  // namespace warpglass::views

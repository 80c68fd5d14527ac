#include "app/views/common/style_sheet.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>
#include <QRegularExpression>

namespace warpglass::views {
namespace {

constexpr auto styleSheet = R"(
QMainWindow, #page { background: @page; }
#runBar, #sidebar, #form, #explainPage, QMenuBar, QStatusBar { background: @card; }
#runBar { border-bottom: 1px solid @border; }
#sidebar { border-right: 1px solid @border; }
QStatusBar { border-top: 1px solid @border; }
QStatusBar::item { border: none; }
#card { background: @card; border: 1px solid @border; border-radius: 8px; }
QSplitter::handle { background: transparent; }

QLabel[role="question"] { font-size: 19px; font-weight: 700; }
#verdict { font-size: 17px; font-weight: 700; }
QLabel[role="title"] { font-weight: 700; }
QLabel[role="section"] { color: @muted; font-size: 11px; font-weight: 700; padding: 8px 0 2px 4px; }
QLabel[role="muted"] { color: @muted; }
QLabel[role="note"] { color: @muted; font-size: 12px; }
QLabel[role="problem"] { color: @bad; font-size: 12px; }

QPushButton, QToolButton, QComboBox, QLineEdit, QAbstractSpinBox {
    background: @card; color: @text; border: 1px solid @border; border-radius: 6px; padding: 5px 11px; }
QComboBox, QLineEdit, QAbstractSpinBox { padding: 3px 7px; }
#form QComboBox, #form QAbstractSpinBox { padding: 2px 7px; }
QComboBox QLineEdit { border: none; padding: 0; }
QPushButton:hover, QToolButton:hover { background: @page; }
QPushButton:focus, QToolButton:focus, QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus { border-color: @accent; }
QPushButton:disabled, QToolButton:disabled, QComboBox:disabled { color: @faint; }
QComboBox[invalid="true"] { border-color: @bad; }
QComboBox::drop-down { border: none; width: 20px; }
QComboBox::down-arrow { image: url(:/icons/down.png); width: 9px; height: 9px; }
QFileDialog QToolButton { padding: 2px; }
QToolButton::menu-indicator { image: none; }
QToolButton[role="primary"], #useTarget { background: @accent; border-color: @accent; color: @card; font-weight: 700; }
QToolButton[role="primary"]:focus, #useTarget:focus { border-color: @text; }
QToolButton[role="primary"]:disabled { background: @grid; border-color: @grid; color: @faint; }
QToolButton[role="link"] { border-color: transparent; background: transparent; color: @muted; padding: 1px 3px; font-size: 12px; }
QToolButton[role="link"]:hover, QToolButton[role="link"]:focus { color: @accent; border-color: @border; }
QToolButton[role="chip"], #follow:checked { border-color: transparent; background: @selection; color: @accent; padding: 1px 3px; font-size: 12px; }
QToolButton[role="chip"]:hover, QToolButton[role="chip"]:focus { border-color: @accent; }
#form QToolButton[role="link"] { padding: 0 3px; }
#suggestedLesson { background: @selection; border-color: @accent; color: @accent; font-size: 12px; font-weight: 600; padding: 3px 6px; }
#suggestedLesson:hover, #suggestedLesson:focus { background: @accent; color: @card; }
#timeline { background: @card; }
#runBar QToolButton { padding: 3px 10px; }
#eventDetails { border: none; border-top: 1px solid @grid; border-radius: 0; padding: 1px 0; font-size: 12px; }
#valuesSummary { background: @card; }
QLabel[role="group"] { color: @muted; font-size: 10px; font-weight: 700; }
QLabel[role="group"][current="true"] { color: @accent; }
QToolButton[role="tab"] { border: none; border-bottom: 2px solid transparent; border-radius: 0; background: transparent; color: @muted; padding: 1px 0 2px 0; }
QToolButton[role="tab"]:hover, QToolButton[role="tab"]:focus { color: @text; border-bottom-color: @border; }
QToolButton[role="tab"]:checked, QToolButton[role="tab"][current="true"] { color: @accent; border-bottom-color: @accent; }
#upperTabs::tab { background: @card; color: @muted; border: 1px solid @border; padding: 3px 10px; font-size: 12px; }
#upperTabs::tab:selected { background: @selection; color: @accent; border-color: @accent; }

QCheckBox { spacing: 6px; }
QCheckBox:focus { color: @accent; }
QCheckBox::indicator, QListView::indicator { width: 13px; height: 13px; border: 1px solid @faint; border-radius: 4px; background: @card; }
QCheckBox::indicator:checked, QListView::indicator:checked { background: @accent; border-color: @accent; image: url(:/icons/check.png); }

#sidebar QScrollArea, #list { border: none; background: @card; outline: none; }
#list::item { padding-left: 6px; border-radius: 6px; border: 1px solid transparent; }
#list::item:hover { background: @page; }
#list::item:selected { background: @selection; color: @accent; }
#list::item:focus { border-color: @accent; }
#list QLineEdit { padding: 0 2px; }
#targets #list, #checkResult { background: @card; border: 1px solid @border; border-radius: 8px; padding: 4px; }

#card QLineEdit#filter, #card QLineEdit#search { padding: 1px 5px; }
#card QTabBar::tab { color: @muted; padding: 5px 0; margin-right: 13px; border-bottom: 2px solid transparent; }
#card QTabBar QToolButton { padding: 0; border-radius: 3px; }
#card QTabBar::tab:hover { color: @text; }
#card QTabBar::tab:selected { color: @accent; border-bottom-color: @accent; }
#card QTabBar[role="small"]::tab { padding: 1px 0; margin: 0 5px; }
#card QTableView, #card QTreeView, #card QPlainTextEdit, #card QTextBrowser, #explain { border: none; border-top: 1px solid @grid; background: @card; }
#card QTreeView::item { padding: 2px 7px 2px 0; }
#card QTableView::item { border-bottom: 1px solid @grid; padding: 0 7px; }
#card QTableView::item:selected, #card QTreeView::item:selected { background: @selection; color: @text; }
#card QHeaderView { background: @card; }

QProgressBar { border: none; border-radius: 3px; background: @grid; text-align: center; }
QProgressBar::chunk { border-radius: 3px; background: @accent; }
QScrollBar { background: transparent; width: 10px; height: 10px; }
QScrollBar::handle { background: @border; border-radius: 3px; margin: 2px; min-width: 6px; min-height: 6px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: @faint; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner { background: transparent; }
QToolTip { background: @card; color: @text; border: 1px solid @border; padding: 4px; }
)";

QString withScaledFonts(QString sheet) {
    static const QRegularExpression size(R"(font-size: (\d+)px)");
    for (QRegularExpressionMatch match;
         (match = size.match(sheet, std::max<qsizetype>(match.capturedEnd(), 0))).hasMatch();)
        sheet.replace(match.capturedStart(1), match.capturedLength(1),
                      QString::number(scaled(match.captured(1).toInt())));
    return sheet;
}

/// What setSeverity() picks from.
QString toneRules(const Theme& theme) {
    QString rules;
    for (const Severity severity : {Severity::Plain, Severity::Good, Severity::Warning, Severity::Bad}) {
        rules += QString(R"(QLabel[tone="%1"] { color: #%2; })"
                         R"(#banner[tone="%1"] { border: 1px solid #%2; border-radius: 6px; background: %3; })")
                     .arg(QString::number(static_cast<int>(severity)), theme.colour(severity).name().mid(1),
                          theme.card.name());
    }
    return rules;
}

}  // namespace

void applyTheme(const Theme& theme, int textPixels) {
    const QColor faint = theme.isDark ? 0x6A7380 : 0xA3AAB5;
    QPalette palette(theme.card, theme.page);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::Base, theme.card);
    palette.setColor(QPalette::ToolTipBase, theme.card);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.card);
    palette.setColor(QPalette::Link, theme.accent);

    QString sheet = QString(styleSheet).replace("@faint", faint.name());
    for (const auto& [name, colour] : theme.namedColours()) sheet.replace(QString("@") + name, colour.name());
    if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QApplication::setFont(interfaceFont(textPixels));
    QApplication::setWindowIcon(QIcon(":/icons/warpglass.png"));
    qApp->setStyleSheet(withScaledFonts(sheet) + toneRules(theme));
}

}  // namespace warpglass::views

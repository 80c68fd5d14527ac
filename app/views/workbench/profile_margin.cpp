#include "app/views/workbench/profile_margin.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include "app/qt_strings.h"
#include "app/views/charts/margin_bar.h"

namespace warpglass::views {

ProfileMargin::ProfileMargin(QsciScintilla& editor, int margin, int marker)
    : QWidget(&editor), editor_(editor), margin_(margin), marker_(marker) {
    setObjectName("margin");
    editor.markerDefine(QsciScintilla::Invisible, marker);
    connect(&editor, &QsciScintilla::SCN_UPDATEUI, this, qOverload<>(&QWidget::update));
    connect(editor.verticalScrollBar(), &QScrollBar::valueChanged, this, qOverload<>(&QWidget::update));
    connect(&editor, &QsciScintilla::textChanged, this, [this] {
        edited_ = true;
        update();
    });
    hide();
}

void ProfileMargin::setLines(std::vector<analysis::MarginLine> lines) {
    lines_ = std::move(lines);
    edited_ = false;
    editor_.markerDeleteAll(marker_);
    handles_.clear();
    for (const analysis::MarginLine& line : lines_) handles_.push_back(editor_.markerAdd(line.line - 1, marker_));
    fit();
}

std::map<int, const analysis::MarginLine*> ProfileMargin::lines() const {
    std::map<int, const analysis::MarginLine*> placed;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        if (const int line = editor_.markerLine(handles_[i]); line >= 0) placed[line] = &lines_[i];
    }
    return placed;
}

void ProfileMargin::fit() {
    const int width = lines_.empty() ? 0 : scaled(72);
    editor_.setMarginWidth(margin_, width);
    setGeometry({editor_.viewport()->pos(), QSize(width, editor_.viewport()->height())});
    setVisible(width > 0);
    update();
}

QRect ProfileMargin::boxOf(int line) const {
    const long start = editor_.SendScintilla(QsciScintilla::SCI_POSITIONFROMLINE, line);
    const auto top = static_cast<int>(editor_.SendScintilla(QsciScintilla::SCI_POINTYFROMPOSITION, 0UL, start));
    return {2, top, width() - 2, editor_.textHeight(line)};
}

void ProfileMargin::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(interfaceFont(scaled(11)));
    painter.setOpacity(edited_ ? 0.35 : 1);
    for (const auto& [line, shown] : lines()) paintMarginBar(painter, boxOf(line), *shown, Theme::current());
}

bool ProfileMargin::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    QString text;
    for (const auto& [line, shown] : lines()) {
        if (boxOf(line).contains(help.pos())) text = (edited_ ? "Before your latest edit:\n" : "") + qt(shown->tooltip);
    }
    QToolTip::showText(help.globalPos(), text.isEmpty() ? text : plainTooltip(text), this);
    return true;
}

}  // namespace warpglass::views

#include "app/views/explain_view.h"

#include <algorithm>
#include <utility>

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>

#include "app/models/qt_text.h"
#include "app/views/theme.h"
#include "app/views/widgets.h"
#include "profiling/table/symbol.h"

namespace warpglass {
namespace {

void paintMeter(QPainter& painter, QRectF track, double share, const QColor& colour) {
    const double radius = track.height() / 2;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::current().border);
    painter.drawRoundedRect(track, radius, radius);
    track.setWidth(std::clamp(share * track.width(), track.height(), std::max(track.width(), track.height())));
    painter.setBrush(colour);
    painter.drawRoundedRect(track, radius, radius);
}

class Meter final : public QWidget {
public:
    explicit Meter(double share) : share_(share) { setFixedHeight(8); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintMeter(painter, rect(), share_, Theme::current().accent);
    }

private:
    double share_;
};

class Tile final : public QWidget {
public:
    explicit Tile(Explanation::Fact fact) : fact_(std::move(fact)) {
        setMinimumWidth(80);
        setFixedHeight(66);
        setAccessibleName(qt(fact_.label + ": " + fact_.value + ", " + fact_.caption));
        setToolTip(plainTooltip(accessibleName() + ".\n" + qt(fact_.meaning)));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = Theme::current();
        const bool bad = fact_.tone == Tone::Bad;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(bad ? QPen(theme.bad, 1) : QPen(Qt::NoPen));
        painter.setBrush(theme.page);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

        const int room = width() - 14;
        const auto write = [&](int baseline, const std::string& text, const QFont& font, const QColor& colour) {
            painter.setFont(font);
            painter.setPen(colour);
            painter.drawText(9, baseline, painter.fontMetrics().elidedText(qt(text), Qt::ElideRight, room));
        };
        write(16, fact_.label, interfaceFont(11), theme.muted);
        write(37, fact_.value, interfaceFont(17, QFont::Bold), bad ? theme.bad : theme.text);
        write(52, fact_.caption, interfaceFont(11), theme.muted);
        if (fact_.share) paintMeter(painter, QRectF(9, 57, room - 4, 4), *fact_.share, theme.accent);
    }

private:
    Explanation::Fact fact_;
};

/// No line ends between a number and its unit.
QString unbroken(const std::string& text) {
    return qt(text).replace(QRegularExpression(R"((\d) (%|[nµm]?s\b|[kMGTP]?(B|FLOP)\b))"), "\\1\u00A0\\2");
}

QLabel* paragraph(const std::string& text, const char* role, const char* name = "") {
    QLabel* const label = makeWrappingLabel(role);
    label->setObjectName(name);
    label->setText(unbroken(text));
    return label;
}

QLayout* reasonRow(const Explanation::Reason& reason) {
    QLabel* const sign = makeLabel(reason.tone == Tone::Good ? "✓" : reason.tone == Tone::Bad ? "▼" : "●");
    sign->setStyleSheet("color: " + Theme::current().colour(reason.tone).name());
    sign->setFixedWidth(13);
    QLabel* const words = paragraph({}, "", "reason");
    words->setTextFormat(Qt::RichText);
    words->setText(
        QString("<b>%1.</b> %2").arg(qt(reason.title).toHtmlEscaped(), unbroken(reason.text).toHtmlEscaped()));
    auto* const row = spaced(new QHBoxLayout, {}, 5);
    row->addWidget(sign, 0, Qt::AlignTop);
    row->addWidget(words, 1);
    return row;
}

QLayout* wordsColumn(const Explanation& explanation) {
    auto* const column = spaced(new QVBoxLayout, {}, 8);
    QLabel* const headline = paragraph(explanation.headline, "", "verdict");
    headline->setStyleSheet("font-size: 17px; font-weight: 700");
    column->addWidget(headline);
    if (explanation.shareOfLimit) {
        auto* const row = spaced(new QHBoxLayout, {}, 10);
        row->addWidget(new Meter(*explanation.shareOfLimit), 1);
        row->addWidget(makeLabel(qt(explanation.standing), "title"));
        column->addLayout(row);
    }
    column->addWidget(paragraph(explanation.summary, "muted", "limitSummary"));
    for (const Explanation::Reason& reason : explanation.reasons) column->addLayout(reasonRow(reason));
    column->addStretch();
    return column;
}

void addKernel(QVBoxLayout& column, const Explanation::Kernel& kernel) {
    auto* const name = new ElidedLabel("title");
    name->setText(qt(shortSymbol(kernel.name)));
    name->setMaximumWidth(300);
    name->setWhatsThis(qt(kernel.name));
    name->setToolTip(plainTooltip(qt(kernel.name)));
    auto* const launch = new ElidedLabel("note");
    launch->setText(qt(kernel.launch));
    auto* const heading = spaced(new QHBoxLayout, {}, 8);
    heading->addWidget(name);
    heading->addWidget(launch, 1);
    column.addLayout(heading);

    const int perRow = kernel.facts.size() > 4 ? 5 : 4;
    auto* const grid = spaced(new QGridLayout, {0, 0, 0, 6}, 5);
    for (int i = 0; i < std::ssize(kernel.facts); ++i)
        grid->addWidget(new Tile(kernel.facts[i]), i / perRow, i % perRow);
    for (int i = 0; i < perRow; ++i) grid->setColumnStretch(i, 1);
    column.addLayout(grid);
}

QLayout* commandRow(const std::string& command) {
    auto* const field = new QLineEdit;
    field->setObjectName("ncuCommand");
    field->setAccessibleName("The same with Nsight Compute");
    field->setMaxLength(static_cast<int>(command.size()));
    field->setText(qt(command));
    field->setReadOnly(true);
    field->setFocusPolicy(Qt::ClickFocus);  // with the focus it would take Ctrl+E for itself
    field->setCursorPosition(0);
    auto* const copy = new QPushButton("Copy");
    copy->setObjectName("copyNcuCommand");
    QObject::connect(copy, &QPushButton::clicked, field,
                     [field] { QGuiApplication::clipboard()->setText(field->text()); });
    auto* const row = spaced(new QHBoxLayout, {}, 6);
    row->addWidget(makeLabel("With Nsight Compute", "note"));
    row->addWidget(field, 1);
    row->addWidget(copy);
    return row;
}

QLayout* figuresColumn(const Explanation& explanation) {
    auto* const column = spaced(new QVBoxLayout, {0, 3, 0, 0}, 5);
    const auto addNote = [&] {
        if (!explanation.note.empty()) column->addWidget(paragraph(explanation.note, "note", "countersNote"));
        if (!explanation.ncuCommand.empty()) column->addLayout(commandRow(explanation.ncuCommand));
    };
    // A note under a long list of kernels would never be seen.
    const bool noteFirst = explanation.kernels.size() > 1 && !explanation.note.empty();
    if (noteFirst) addNote();
    for (const Explanation::Kernel& kernel : explanation.kernels) addKernel(*column, kernel);
    if (!noteFirst) addNote();
    column->addStretch();
    return column;
}

}  // namespace

ExplainView::ExplainView() {
    setObjectName("explain");
    setAccessibleName("Explanation");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ExplainView::setExplanation(const Explanation* explanation) {
    wanted_ = explanation != nullptr ? *explanation : Explanation{.headline = "No point is selected"};
    if (isVisible()) rebuild();
}

void ExplainView::showEvent(QShowEvent* event) {
    rebuild();
    QScrollArea::showEvent(event);
}

/// A live run asks many times a second, and mostly for what is there already.
void ExplainView::rebuild() {
    if (shown_ == wanted_ && shownDark_ == Theme::current().isDark) return;
    shown_ = wanted_;
    shownDark_ = Theme::current().isDark;
    auto* const page = new QWidget;
    page->setObjectName("explainPage");
    auto* const columns = spaced(new QHBoxLayout(page), {0, 9, 4, 0}, 24);
    columns->addLayout(wordsColumn(wanted_), 42);
    columns->addLayout(figuresColumn(wanted_), 58);
    setWidget(page);
}

}  // namespace warpglass

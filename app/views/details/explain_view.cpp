#include "app/views/details/explain_view.h"

#include <algorithm>
#include <utility>

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>

#include "app/qt_strings.h"
#include "app/views/common/theme.h"
#include "app/views/common/widgets.h"
#include "app/views/help/glossary.h"
#include "profiling/symbols/symbol.h"

namespace warpglass::views {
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
    explicit Tile(analysis::Explanation::Fact fact) : fact_(std::move(fact)) {
        setMinimumWidth(70);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setFixedHeight(scaled(66));
        setAccessibleName(qt(fact_.label + ": " + fact_.value + ", " + fact_.caption));
        setToolTip(plainTooltip(accessibleName() + ".\n" + meaningOf(qt(fact_.label))));
    }

    QSize sizeHint() const override {
        const QFontMetrics small(smallFont_);
        return {margins +
                    std::max({small.horizontalAdvance(qt(fact_.label)), small.horizontalAdvance(qt(fact_.caption)),
                              QFontMetrics(valueFont_).horizontalAdvance(qt(fact_.value))}) +
                    1,
                height()};
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Theme& theme = Theme::current();
        const bool bad = fact_.severity == Severity::Bad;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(bad ? QPen(theme.bad, 1) : QPen(Qt::NoPen));
        painter.setBrush(theme.page);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

        const int room = width() - margins;
        const auto write = [&](int baseline, const std::string& text, const QFont& font, const QColor& colour) {
            painter.setFont(font);
            painter.setPen(colour);
            painter.drawText(9, baseline, painter.fontMetrics().elidedText(qt(text), Qt::ElideRight, room));
        };
        write(scaled(16), fact_.label, smallFont_, theme.muted);
        write(scaled(37), fact_.value, valueFont_, bad ? theme.bad : theme.text);
        write(scaled(52), fact_.caption, smallFont_, theme.muted);
        if (fact_.share) paintMeter(painter, QRectF(9, scaled(57), room - 4, 4), *fact_.share, theme.accent);
    }

private:
    static constexpr int margins = 14;

    analysis::Explanation::Fact fact_;
    QFont smallFont_ = interfaceFont(scaled(11));
    QFont valueFont_ = interfaceFont(scaled(17), QFont::Bold);
};

/// A line may end within a long name, and never between a number and its unit.
QString typeset(const std::string& text) {
    static const QRegularExpression amount(R"((\d) (%|[nµm]?s\b|[kMGTP]?(B|FLOP)\b))");
    return breakable(qt(text)).replace(amount, "\\1\u00A0\\2");
}

QLabel* paragraph(const std::string& text, const char* role, const char* name = "") {
    QLabel* const label = makeWrappingLabel(role);
    label->setObjectName(name);
    label->setText(typeset(text));
    return label;
}

QLayout* reasonRow(const analysis::Explanation::Reason& reason, const ExplainView::ShowSource& showSource) {
    QLabel* const sign = makeLabel(reason.severity == Severity::Good  ? "✓"
                                   : reason.severity == Severity::Bad ? "▼"
                                                                      : "●");
    setSeverity(*sign, reason.severity);
    sign->setFixedWidth(scaled(15));
    QLabel* const words = paragraph({}, "", "reason");
    words->setTextFormat(Qt::RichText);
    QString title = qt(reason.title).toHtmlEscaped();
    if (reason.place) {
        title = QString("<a href='#' style='color: %1'>%2</a>").arg(Theme::current().accent.name(), title);
        words->setObjectName("lineReason");
        words->setTextInteractionFlags(Qt::TextBrowserInteraction);
        words->setOpenExternalLinks(false);
        QObject::connect(words, &QLabel::linkActivated, words,
                         [showSource, place = *reason.place] { showSource(place); });
    }
    words->setText(QString("<b>%1.</b> %2").arg(title, typeset(reason.text).toHtmlEscaped()));
    auto* const row = spaced(new QHBoxLayout, {}, 5);
    row->addWidget(sign, 0, Qt::AlignTop);
    row->addWidget(words, 1);
    return row;
}

QLayout* wordsColumn(const analysis::Explanation& explanation, const ExplainView::ShowSource& showSource) {
    auto* const column = spaced(new QVBoxLayout, {}, 8);
    column->addWidget(paragraph(explanation.headline, "", "verdict"));
    if (explanation.shareOfLimit) {
        auto* const row = spaced(new QHBoxLayout, {}, 10);
        row->addWidget(new Meter(*explanation.shareOfLimit), 1);
        row->addWidget(makeLabel(qt(explanation.standing), "title"));
        column->addLayout(row);
    }
    column->addWidget(paragraph(explanation.summary, "muted", "limitSummary"));
    for (const analysis::Explanation::Reason& reason : explanation.reasons)
        column->addLayout(reasonRow(reason, showSource));
    column->addStretch();
    return column;
}

void addKernel(QVBoxLayout& column, const analysis::Explanation::Kernel& kernel) {
    // A library's kernels have names of a hundred letters, which get lines of their own.
    constexpr std::size_t longestBeside = 32;
    const std::string shortName = symbols::shortSymbol(kernel.name);
    const bool isLong = shortName.size() > longestBeside;
    QLabel* const name = makeLabel(breakable(qt(shortName)), "title");
    name->setObjectName("kernelName");
    name->setWordWrap(isLong);
    name->setToolTip(plainTooltip(qt(kernel.name)));
    auto* const heading =
        spaced(new QBoxLayout(isLong ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight), {}, isLong ? 0 : 8);
    heading->addWidget(name);
    heading->addWidget(paragraph(kernel.launch, "note"), isLong ? 0 : 1);
    column.addLayout(heading);

    const int perRow = kernel.facts.size() > 4 ? 5 : 4;
    auto* const grid = spaced(new QGridLayout, {0, 0, 0, 6}, 5);
    for (int i = 0; i < std::ssize(kernel.facts); ++i)
        grid->addWidget(new Tile(kernel.facts[i]), i / perRow, i % perRow);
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

QLayout* figuresColumn(const analysis::Explanation& explanation) {
    auto* const column = spaced(new QVBoxLayout, {0, 3, 0, 0}, 5);
    const auto addNote = [&] {
        if (!explanation.note.empty()) column->addWidget(paragraph(explanation.note, "note", "countersNote"));
        if (!explanation.ncuCommand.empty()) column->addLayout(commandRow(explanation.ncuCommand));
    };
    // A note under a long list of kernels would never be seen.
    const bool noteFirst = explanation.kernels.size() > 1 && !explanation.note.empty();
    if (noteFirst) addNote();
    for (const analysis::Explanation::Kernel& kernel : explanation.kernels) addKernel(*column, kernel);
    if (!noteFirst) addNote();
    column->addStretch();
    return column;
}

}  // namespace

ExplainView::ExplainView(ShowSource showSource) : showSource_(std::move(showSource)) {
    setObjectName("explain");
    setAccessibleName("Explanation");
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ExplainView::setExplanation(const analysis::Explanation* explanation) {
    wanted_ = explanation != nullptr ? *explanation : analysis::Explanation{.headline = "No point is selected"};
    if (isVisible()) rebuild();
}

void ExplainView::changeEvent(QEvent* event) {
    QScrollArea::changeEvent(event);
    if (event->type() != QEvent::FontChange && event->type() != QEvent::StyleChange) return;
    shown_.reset();
    if (isVisible()) rebuild();
}

void ExplainView::showEvent(QShowEvent* event) {
    rebuild();
    QScrollArea::showEvent(event);
}

/// A live run asks many times a second, and mostly for what is there already.
void ExplainView::rebuild() {
    if (shown_ == wanted_) return;
    shown_ = wanted_;
    auto* const page = new QWidget;
    page->setObjectName("explainPage");
    auto* const columns = spaced(new QHBoxLayout(page), {0, 9, 4, 0}, 0);
    columns->addLayout(wordsColumn(wanted_, showSource_));
    if (!wanted_.kernels.empty() || !wanted_.note.empty() || !wanted_.ncuCommand.empty())
        columns->addLayout(figuresColumn(wanted_));
    setWidget(page);
    arrangeColumns();
}

void ExplainView::resizeEvent(QResizeEvent* event) {
    arrangeColumns();
    QScrollArea::resizeEvent(event);
}

void ExplainView::arrangeColumns() {
    if (widget() == nullptr) return;
    const bool sideBySide = width() >= scaled(700);
    auto& columns = dynamic_cast<QBoxLayout&>(*widget()->layout());
    columns.setDirection(sideBySide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    columns.setSpacing(sideBySide ? 24 : 8);
    columns.setStretch(0, sideBySide ? 42 : 0);
    columns.setStretch(1, 58);
}

}  // namespace warpglass::views

#include "app/views/program/program_widgets.h"

#include <utility>

#include <QFileDialog>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTextBlock>

#include "app/qt_strings.h"
#include "app/views/common/code_view.h"
#include "app/views/program/capture_fields.h"

namespace warpglass::views {

ProgramFields::ProgramFields(models::ProgramRun& program) : program_(program) {
    auto* const column = spaced(new QVBoxLayout(this), {}, 3);
    command_ = addField("command", "COMMAND", "python train.py --epochs 1");
    folder_ = addField("folder", "FOLDER", "Where Warpglass was started");
    environment_ = addField("environment", "ENVIRONMENT", "NAME=VALUE …");
    auto* const browse = new QAction("Choose a folder…", this);
    connect(browse, &QAction::triggered, this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(this, "Run the Program In", folder_->text());
        if (!folder.isEmpty())
            program_.setForm({command_->text(), folder, environment_->text(), program_.form().capture});
    });
    column->insertWidget(column->indexOf(folder_) + 1, makeButton(browse, "link"));

    QLabel* const help = makeWrappingLabel("note");
    help->setText("Any program that uses CUDA, as it is. It gets no input and no shell: for pipes, use sh -c '…'.");
    problem_->setObjectName("programProblem");
    for (QLabel* label : {problem_, help}) {
        label->setContentsMargins(4, 6, 0, 0);
        column->addWidget(label);
    }
    column->addWidget(makeLabel("WHAT TO RECORD", "section"));
    column->addWidget(new CaptureFields(program));
    connect(&program, &models::ProgramRun::formChanged, this, &ProgramFields::refresh);
    refresh();
}

QLineEdit* ProgramFields::addField(const char* name, const QString& label, const QString& example) {
    auto* const field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(label.toLower());
    field->setPlaceholderText(example);
    layout()->addWidget(makeLabel(label, "section"));
    layout()->addWidget(field);
    connect(field, &QLineEdit::textEdited, this, [this] {
        program_.setForm({command_->text(), folder_->text(), environment_->text(), program_.form().capture});
    });
    connect(field, &QLineEdit::returnPressed, &program_, &models::ProgramRun::start);
    return field;
}

void ProgramFields::refresh() {
    const models::ProgramForm& form = program_.form();
    if (command_->text() != form.command) command_->setText(form.command);
    if (folder_->text() != form.folder) folder_->setText(form.folder);
    if (environment_->text() != form.environment) environment_->setText(form.environment);
    problem_->setText(form.command.isEmpty() ? "" : qt(form.problem()));
    problem_->setVisible(!problem_->text().isEmpty());
}

OutputCard::OutputCard(const models::ProgramRun& program, const models::Navigator& navigator) {
    constexpr int maxLines = 5000;
    setObjectName("card");
    text_->setObjectName("output");
    text_->setAccessibleName("The program's output");
    text_->setFont(codeFont(12));
    text_->setReadOnly(true);
    text_->setUndoRedoEnabled(false);
    text_->setMaximumBlockCount(maxLines);
    QLabel* const nothing = makeWrappingLabel("muted");
    nothing->setText("What a program prints appears here while it runs. It is never saved.");
    nothing->setAlignment(Qt::AlignCenter);
    auto* const pages = new QStackedWidget;
    pages->addWidget(nothing);
    pages->addWidget(text_);
    pages->setMinimumSize(180, 60);
    auto* const layout = spaced(new QVBoxLayout(this), {14, 12, 12, 8}, 5);
    layout->addWidget(makeLabel("Output", "title"), 0, Qt::AlignLeft);
    layout->addWidget(pages, 1);

    connect(&program, &models::ProgramRun::started, text_, &QPlainTextEdit::clear);
    connect(&navigator, &models::Navigator::shownChanged, this, [pages, &program, &shown = navigator.shown()] {
        // Output is kept only for the latest run.
        pages->setCurrentIndex(!shown.path.empty() && shown.path == program.latestPath() ? 1 : 0);
    });
    connect(&program, &models::ProgramRun::printed, this, &OutputCard::take);
    appendSoon_.setSingleShot(true);
    connect(&appendSoon_, &QTimer::timeout, this, [this] { append(std::exchange(waiting_, {})); });
}

/// A program can print faster than Qt lays lines out, which would leave the window no time even for Stop.
void OutputCard::take(const QString& text) {
    constexpr int pauseMs = 100;
    constexpr int maxLines = 300;
    waiting_ += text;
    qsizetype cut = waiting_.size();
    for (int line = 0; line < maxLines && cut > 0; ++line) cut = waiting_.lastIndexOf('\n', cut - 1);
    if (cut > 0) waiting_.replace(0, cut, "\n[Some lines came too fast to be shown]");
    if (!appendSoon_.isActive()) appendSoon_.start(pauseMs);
}

/// As a terminal would show it, so that a progress bar stays one line. Colours are dropped.
void OutputCard::append(QString text) {
    // Qt lays a whole line out again whenever it grows.
    constexpr int longestLine = 2000;
    static const QRegularExpression escapes(R"(\x1b\[[0-9;?]*[A-Za-z])");
    static const QRegularExpression pieces(R"([\r\n]|[^\r\n]{1,1000})");
    QScrollBar& bar = *text_->verticalScrollBar();
    const bool atEnd = bar.value() == bar.maximum();
    QTextCursor cursor(text_->document());
    cursor.movePosition(QTextCursor::End);
    cursor.beginEditBlock();
    for (const QRegularExpressionMatch& match : pieces.globalMatch(text.remove(escapes))) {
        const QString piece = match.captured();
        const bool replaces = std::exchange(atLineStart_, piece == "\r") && piece != "\n";
        if (atLineStart_) continue;
        if (replaces) cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
        if (!replaces && piece != "\n" && cursor.block().length() > longestLine) cursor.insertBlock();
        cursor.insertText(piece);
    }
    cursor.endEditBlock();
    if (atEnd) bar.setValue(bar.maximum());
}

}  // namespace warpglass::views

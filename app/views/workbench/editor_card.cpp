#include "app/views/workbench/editor_card.h"

#include <QCheckBox>
#include <QScopedValueRollback>

#include "app/qt_strings.h"
#include "app/views/common/form_fields.h"
#include "app/views/common/theme.h"
#include "app/views/common/widgets.h"
#include "app/views/workbench/assembly_view.h"
#include "app/views/workbench/attempts_view.h"
#include "app/views/workbench/code_editor.h"
#include "app/views/workbench/margin_key.h"

namespace warpglass::views {

EditorCard::EditorCard(models::WorkbenchController& workbench, models::CodeInsight& insight,
                       const models::RunController& runs)
    : workbench_(workbench),
      editor_(new CodeEditor),
      files_(new FormField<QComboBox>),
      tabs_(makeTabs("Result or attempts", "small")) {
    setObjectName("card");
    files_->setObjectName("editedFile");
    files_->setAccessibleName("File");
    files_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    files_->setMinimumContentsLength(8);
    run->setObjectName("runVariant");
    run->setShortcuts({QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")});
    run->setIconText("▶ Run this");
    run->setToolTip("Compile, check and measure this variant alone (Ctrl+Enter)");
    check->setObjectName("compileVariant");
    check->setShortcut(QKeySequence("Ctrl+B"));
    check->setIconText("Compile");
    check->setToolTip("Only compile it, which needs no GPU (Ctrl+B)");
    feedback_->setObjectName("feedback");
    feedback_->setAccessibleName("Result");
    feedback_->setFrameShape(QFrame::NoFrame);
    feedback_->setOpenLinks(false);
    setTabs(*tabs_, {"Result", "Attempts"}, 0);

    auto* const heading = spaced(new QHBoxLayout, {0, 0, paneButtonsWidth, 0}, 4);
    heading->addWidget(files_, 1);
    heading->addWidget(makeButton(run));
    heading->addWidget(makeButton(check));
    auto* const pages = new QStackedWidget;
    pages->addWidget(feedback_);
    pages->addWidget(new AttemptsView(workbench.file()));
    auto* const below = new QWidget;
    auto* const belowLayout = spaced(new QVBoxLayout(below), {}, 2);
    belowLayout->addLayout(addInsight(insight));
    belowLayout->addWidget(pages, 1);
    auto* const layout = spaced(new QVBoxLayout(this), {6, 6, 6, 4}, 4);
    layout->addLayout(heading);
    layout->addWidget(makeSplitter(Qt::Vertical, texts_, 73, below, 27), 1);

    models::EditedFile& file = workbench.file();
    connect(run, &QAction::triggered, &workbench, &models::WorkbenchController::run);
    connect(check, &QAction::triggered, &workbench, &models::WorkbenchController::check);
    connect(tabs_, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(files_, &QComboBox::activated, this,
            [this] { workbench_.open(stdPath(files_->currentData().toString())); });
    connect(editor_, &QsciScintilla::textChanged, this, [this] {
        if (!takingText_) workbench_.file().type(editor_->bytes());
    });
    connect(feedback_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        const analysis::CodeFeedback shown = workbench_.feedback();
        const analysis::CompilerMessage& message = shown.messages.at(link.fragment().toInt());
        if (message.file != workbench_.file().path().filename()) {
            workbench_.open(workbench_.siblings().at(message.file));
            editor_->showMessages(shown.messages, message.file);
        }
        editor_->goToLine(message.line);
    });
    connect(&file, &models::EditedFile::opened, this, [this] { takeText(false); });
    connect(&file, &models::EditedFile::textReplaced, this, [this] { takeText(true); });
    connect(&workbench, &models::WorkbenchController::filesChanged, this, &EditorCard::listFiles);
    connect(&workbench, &models::WorkbenchController::feedbackChanged, this, &EditorCard::showFeedback);
    const auto enable = [this] {
        for (QAction* action : {run, check}) action->setEnabled(workbench_.canRun());
    };
    connect(&runs, &models::RunController::stateChanged, this, enable);
    connect(&file, &models::EditedFile::opened, this, enable);
    enable();
}

/// Puts the margin's key and the assembly with the editor. Returns the row of the tabs, with the switches for them.
QLayout* EditorCard::addInsight(models::CodeInsight& insight) {
    auto* const key = new MarginKey;
    auto* const assembly = new AssemblyView(insight, *editor_);
    auto* const source = new QWidget;
    auto* const column = spaced(new QVBoxLayout(source), {}, 2);
    column->addWidget(editor_, 1);
    column->addWidget(key);
    texts_ = makeSplitter(Qt::Vertical, source, 55, assembly, 45);
    connect(&insight, &models::CodeInsight::marginChanged, this, [=, this, &insight] {
        const std::string file = workbench_.file().path().filename();
        editor_->showProfile(insight.margin().of(file));
        key->showFor(insight.margin(), file);
    });

    auto* const row = spaced(new QHBoxLayout, {}, 4);
    row->addWidget(tabs_);
    row->addStretch();
    const auto addSwitch = [&](const char* name, const QString& text, const QString& help) {
        auto* const box = new QCheckBox(text);
        box->setObjectName(name);
        box->setToolTip(help);
        row->addWidget(box);
        return box;
    };
    QCheckBox* const lines =
        addSwitch("showLines", "Lines", "Profile each line in the next runs, and show it in the margin");
    QCheckBox* const ptx = addSwitch("showPtx", "PTX", "Show the portable assembly that the source compiles to");
    QCheckBox* const sass = addSwitch("showSass", "SASS", "Show the machine code that the GPU runs");
    connect(lines, &QCheckBox::clicked, &insight, &models::CodeInsight::setProfilesLines);
    connect(&insight, &models::CodeInsight::optionsChanged, lines,
            [=, &insight] { lines->setChecked(insight.profilesLines()); });
    using Language = AssemblyView::Language;
    connect(ptx, &QCheckBox::clicked, this, [=](bool on) {
        sass->setChecked(false);
        assembly->setLanguage(on ? Language::Ptx : Language::None);
    });
    connect(sass, &QCheckBox::clicked, this, [=](bool on) {
        ptx->setChecked(false);
        assembly->setLanguage(on ? Language::Sass : Language::None);
    });
    return row;
}

void EditorCard::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int leastWidthForTwoColumns = 760;
    texts_->setOrientation(width() >= scaled(leastWidthForTwoColumns) ? Qt::Horizontal : Qt::Vertical);
}

QWidget& EditorCard::editor() const {
    return *editor_;
}

void EditorCard::listFiles() {
    files_->clear();
    for (const auto& [name, path] : workbench_.siblings()) files_->addItem(qt(name), qtPath(path));
    files_->setCurrentIndex(files_->findData(qtPath(workbench_.file().path())));
    files_->setToolTip(plainTooltip(qtPath(workbench_.file().path()) + "\nIt is saved as you type."));
}

void EditorCard::takeText(bool undoable) {
    const QScopedValueRollback guard(takingText_, true);
    editor_->showMessages({}, {});
    editor_->setBytes(workbench_.file().text(), undoable);
}

void EditorCard::showFeedback() {
    const analysis::CodeFeedback& feedback = workbench_.feedback();
    editor_->showMessages(feedback.messages, workbench_.file().path().filename());
    // The list of attempts shows a time, and nothing of why there is none.
    const bool isUntimed = !feedback.verdict.empty() && feedback.timeNs == 0;
    if (feedback.severity == Severity::Bad || isUntimed) tabs_->setCurrentIndex(0);
    showSummary();
}

void EditorCard::showSummary() {
    const analysis::CodeFeedback& feedback = workbench_.feedback();
    const Theme& theme = Theme::current();
    const auto paragraph = [](const QString& html, const QColor& colour) {
        return QString("<div style='color: %1; margin-bottom: 3px; white-space: pre-wrap'>%2</div>")
            .arg(colour.name(), html);
    };
    const auto escaped = [](const std::string& text) { return qt(text).toHtmlEscaped(); };
    QString html =
        feedback.summary.empty()
            ? paragraph(
                  "Change a line, and press Ctrl+Enter to compile, check and time it. The file is saved as you type.",
                  theme.muted)
            : paragraph(escaped(feedback.summary),
                        feedback.severity == Severity::Plain ? theme.text : theme.colour(feedback.severity));
    const auto files = workbench_.siblings();
    for (std::size_t i = 0; i < feedback.messages.size(); ++i) {
        const analysis::CompilerMessage& message = feedback.messages[i];
        if (feedback.summary.find(message.text) != std::string::npos) continue;
        const QString text = escaped(message.described());
        const bool leadsToLine = message.line > 0 && files.contains(message.file);
        html += paragraph(leadsToLine ? QString("<a href='#%1' style='color: %2; text-decoration: none'>%3</a>")
                                            .arg(QString::number(i), theme.text.name(), text)
                                      : text,
                          theme.text);
    }
    if (!feedback.advice.empty()) html += paragraph(escaped(feedback.advice), theme.text);
    if (!feedback.output.empty()) html += paragraph("It printed:\n" + escaped(feedback.output), theme.text);
    for (const std::string& line : feedback.resources) html += paragraph(escaped(line), theme.muted);
    feedback_->setHtml(html);
}

void EditorCard::changeEvent(QEvent* event) {
    QFrame::changeEvent(event);
    if (event->type() == QEvent::StyleChange) showSummary();
}

}  // namespace warpglass::views

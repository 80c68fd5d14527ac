#include "app/views/workbench/grade_dialog.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QMessageBox>
#include <QScreen>

#include "app/models/common/settings.h"
#include "app/qt_strings.h"
#include "app/views/targets/target_button.h"
#include "support/user_error.h"

namespace warpglass::views {

GradeDialog::GradeDialog(models::Session& session, QWidget& parent)
    : QDialog(&parent),
      session_(session),
      form_(makeForm()),
      saveDialog_(
          *this, [this] { return qt(graded_.experiment); },
          [this](const QString& text, Severity severity) {
              exported_ |= severity == Severity::Good;
              banner_->tell(text, severity);
          }) {
    setObjectName("grading");
    setWindowTitle("Grade Submissions");
    resize(QSize(1000, 660).boundedTo(screen()->availableSize()));
    summary_->setObjectName("gradesSummary");
    auto* const layout = spaced(new QVBoxLayout(this), {16, 14, 16, 12}, 8);
    for (QWidget* part : std::initializer_list<QWidget*>{form_, banner_, summary_}) layout->addWidget(part);
    layout->addWidget(makeResults(), 1);
    layout->addLayout(makeButtons());

    using Connection = models::WorkerConnection;
    const Connection* const connection = &session.connection;
    connect(connection, &Connection::graded, this, &GradeDialog::showGrades);
    connect(connection, &Connection::gradingEnded, this,
            [this](const grading::Grading& graded, const QString& problem) {
                showGrades(graded);
                if (!problem.isEmpty()) banner_->tell(problem + '.', Severity::Bad);
                if (problem.isEmpty() && !graded.finished) banner_->tell("Grading was stopped.", Severity::Warning);
            });
    connect(connection, &Connection::waitingChanged, this,
            [this](const QString& text) { banner_->tell(text, Severity::Warning); });
    connect(connection, &Connection::machineUnknown, this,
            [this](const QString& why) { banner_->tell(why + '.', Severity::Bad); });
    connect(&session.runs, &models::RunController::stateChanged, this, &GradeDialog::refresh);
    connect(folder_, &QLineEdit::textChanged, this, &GradeDialog::refresh);
    listProblems();
    showGrades({});
    folder_->setFocus();
}

QWidget* GradeDialog::makeForm() {
    problem_->setObjectName("gradedProblem");
    folder_->setObjectName("submissions");
    folder_->setPlaceholderText("A folder with a file or a folder from each student");
    size_->setObjectName("gradedSize");
    size_->setPlaceholderText("The largest usual one");
    timeout_->setRange(0.1, 86'400);
    timeout_->setDecimals(1);
    timeout_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    timeout_->setSuffix(" s");
    timeout_->setValue(grading::GradingOptions().timeoutSeconds);
    timeout_->setToolTip("A call that takes longer fails");
    sanitize_->setToolTip("Runs each submission under compute-sanitizer as well");
    auto* const choose = new QPushButton("C&hoose…");
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] {
        const QString chosen =
            QFileDialog::getExistingDirectory(this, "The Class's Submissions", models::settings::openFolder.get());
        if (!chosen.isEmpty()) folder_->setText(chosen);
    });

    auto* const form = new QWidget;
    auto* const grid = spaced(new QGridLayout(form), {}, 8);
    const auto add = [&](int row, int column, const QString& name, QWidget* field, int span) {
        QLabel* const label = makeLabel(name);
        label->setBuddy(field);
        grid->addWidget(label, row, column);
        grid->addWidget(field, row, column + 1, 1, span);
    };
    add(0, 0, "&Problem", problem_, 1);
    add(0, 2, "Si&ze", size_, 1);
    add(0, 4, "T&imeout", timeout_, 1);
    add(1, 0, "&Submissions", folder_, 4);
    grid->addWidget(choose, 1, 5);
    auto* const target = new TargetButton(session_.runs, session_.navigator, session_.form, session_.notifier);
    add(2, 0, "Run on", target, 1);
    grid->setAlignment(target, Qt::AlignLeft);
    grid->addWidget(sanitize_, 2, 2, 1, 4);
    QLabel* const warning = makeWrappingLabel("note");
    warning->setText(
        "Students' code runs with the rights of the account there, and can read its files. Choose a target with an "
        "account or a container of its own.");
    grid->addWidget(warning, 3, 1, 1, 5);
    grid->setColumnStretch(1, 2);
    grid->setColumnStretch(3, 1);
    return form;
}

QWidget* GradeDialog::makeResults() {
    table_->setObjectName("grades");
    feedback_->setObjectName("gradeFeedback");
    feedback_->setAccessibleName("Feedback");
    feedback_->setReadOnly(true);
    feedback_->setPlaceholderText("Choose a row for its feedback.");
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &GradeDialog::showFeedback);
    auto* const card = new QFrame;
    card->setObjectName("card");
    spaced(new QVBoxLayout(card), {12, 6, 12, 6}, 0)->addWidget(table_);
    return makeSplitter(Qt::Vertical, card, 70, feedback_, 30);
}

QLayout* GradeDialog::makeButtons() {
    start_->setObjectName("startGrading");
    start_->setDefault(true);
    stop_->setObjectName("stopGrading");
    export_->setObjectName("exportGrades");
    auto* const close = new QPushButton("&Close");
    connect(start_, &QPushButton::clicked, this, &GradeDialog::start);
    connect(stop_, &QPushButton::clicked, &session_.runs, &models::RunController::stop);
    connect(export_, &QPushButton::clicked, this, [this] { saveDialog_.saveGrades(graded_); });
    connect(close, &QPushButton::clicked, this, &GradeDialog::reject);
    progress_->setFixedWidth(160);
    auto* const row = spaced(new QHBoxLayout, {}, 8);
    for (QWidget* part : std::initializer_list<QWidget*>{start_, stop_, progress_}) row->addWidget(part);
    row->addStretch();
    row->addWidget(export_);
    row->addWidget(close);
    for (QPushButton* button : {stop_, export_, close}) button->setAutoDefault(false);
    return row;
}

void GradeDialog::listProblems() {
    for (const Experiment& one : session_.catalogue.all()) {
        const std::string& name = one.descriptor.name;
        if (session_.own.hasKernel(name)) problem_->addItem(qt(session_.own.titleOf(one)), qt(name));
    }
    problem_->setCurrentIndex(std::max(problem_->findData(qt(session_.form.request().experiment)), 0));
}

std::string GradeDialog::problemName() const {
    return problem_->currentData().toString().toStdString();
}

void GradeDialog::start() {
    banner_->tell({}, Severity::Plain);
    try {
        session_.workbench.file().save();
        const Catalogue& builtIn = session_.own.builtIn();
        const Experiment experiment =
            workbench::loadUserCode(builtIn, session_.own.problemLocation(problemName())).experiment;
        grading::GradingOptions options{.timeoutSeconds = timeout_->value(),
                                        .device = session_.form.request().options.device,
                                        .sanitize = sanitize_->isChecked()};
        if (const QString size = size_->text().trimmed(); !size.isEmpty()) {
            if (experiment.sizeParameter.empty()) throw UserError("{} has no size", experiment.descriptor.name);
            options.values[experiment.sizeParameter] = size.toStdString();
        }
        grading::Grader grader(builtIn, experiment, options);
        if (!mayDiscard()) return;
        session_.connection.grade(std::move(grader), {stdPath(folder_->text())});
        showGrades({});
    } catch (const UserError& error) {
        banner_->tell(qt(error.what()) + '.', Severity::Bad);
    }
}

void GradeDialog::showGrades(const grading::Grading& graded) {
    graded_ = graded;
    exported_ = false;
    const bool running = session_.runs.running();
    Table table = grading::gradesTable(graded);
    summary_->setText(qt(table.note));
    summary_->setVisible(!graded.grades.empty());
    table.note = running ? "Compiling the submissions…" : "Nothing has been graded yet.";
    table_->setTable(table, {});
    // The experiment's own variants are the last step.
    progress_->setRange(0, graded.grades.empty() ? 0 : static_cast<int>(graded.grades.size() + graded.ungraded + 1));
    progress_->setValue(static_cast<int>(graded.grades.size()));
    showFeedback();
    refresh();
}

void GradeDialog::showFeedback() {
    const std::vector<std::size_t> rows = table_->selectedRows();
    QStringList lines;
    if (rows.size() == 1 && rows.front() < graded_.grades.size()) {
        const grading::Grade& grade = graded_.grades[rows.front()];
        lines << qt(grade.method);
        for (const std::string& line : grade.feedback) lines << qt(line);
        // The compiler's first error is both the reason and a line of feedback.
        const QString error = qt(grade.reason).section(": ", 1);
        if (error.isEmpty() || lines.filter(error).isEmpty()) lines.prepend(qt(grade.reason));
        lines.removeAll("");
    }
    if (const QString text = lines.join('\n'); text != feedback_->toPlainText()) feedback_->setPlainText(text);
}

void GradeDialog::refresh() {
    const bool running = session_.runs.running();
    form_->setEnabled(!running);
    start_->setEnabled(!running && !folder_->text().isEmpty());
    stop_->setEnabled(session_.runs.canStop());
    progress_->setVisible(running);
    export_->setEnabled(!running && !graded_.grades.empty());
}

bool GradeDialog::mayDiscard() {
    return graded_.grades.empty() || exported_ ||
           QMessageBox::question(this, "Discard the Grades?", "These grades have not been exported. Discard them?",
                                 QMessageBox::Discard | QMessageBox::Cancel,
                                 QMessageBox::Cancel) == QMessageBox::Discard;
}

void GradeDialog::reject() {
    if (session_.runs.running()) return session_.runs.stop();
    if (mayDiscard()) QDialog::reject();
}

}  // namespace warpglass::views

#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QPlainTextEdit>
#include <QPushButton>

#include "app/models/session/session.h"
#include "app/views/common/banner.h"
#include "app/views/common/form_fields.h"
#include "app/views/common/widgets.h"
#include "app/views/export/save_dialog.h"
#include "app/views/tables/table_view.h"

namespace warpglass::views {

/// Grades a class's submissions on the window's target, and shows each row as it comes.
class GradeDialog final : public QDialog {
public:
    GradeDialog(models::Session& session, QWidget& parent);

    /// Stops a grading that is going on. Otherwise it closes, and asks first if that would lose grades.
    void reject() override;

private:
    QWidget* makeForm();
    QWidget* makeResults();
    QLayout* makeButtons();
    void listProblems();
    std::string problemName() const;
    void start();
    void showGrades(const grading::Grading& graded);
    void showFeedback();
    void refresh();
    bool mayDiscard();

    models::Session& session_;
    grading::Grading graded_;
    bool exported_ = false;
    QComboBox* problem_ = new FormField<QComboBox>;
    QLineEdit* folder_ = new QLineEdit;
    QLineEdit* size_ = new QLineEdit;
    DecimalField* timeout_ = new DecimalField;
    QCheckBox* sanitize_ = new QCheckBox("Fail &races and bad accesses too");
    QPushButton* start_ = new QPushButton("&Grade");
    QPushButton* stop_ = new QPushButton("S&top");
    QPushButton* export_ = new QPushButton("&Export…");
    QProgressBar* progress_ = makeProgressBar("Grading");
    QLabel* summary_ = makeWrappingLabel("");
    Banner* banner_ = new Banner;
    TableView* table_ = new TableView;
    QPlainTextEdit* feedback_ = new QPlainTextEdit;
    QWidget* form_ = nullptr;
    SaveDialog saveDialog_;
};

}  // namespace warpglass::views

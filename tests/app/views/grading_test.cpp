// Setting an assignment and grading it in the window, on the real worker and the real compiler.

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QTimer>
#include <gmock/gmock.h>

#include "app/qt_strings.h"
#include "app/views/workbench/grade_dialog.h"
#include "support/posix/files.h"
#include "tests/app/views/driver.h"

namespace warpglass {
namespace {

using namespace ::testing;

class Assignment : public testing::WindowDriver {
protected:
    /// Opens the starter as the problem, with only its CPU variant, and then the dialog.
    void openGrading() {
        session->workbench.newExperiment(problem, {});
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(problem)) {
            if (file.extension() == ".cu") std::filesystem::remove(file);
        }
        session->workbench.open(problem / "loop.cpp");
        settle();
        dialog = new views::GradeDialog(*session, *window);
        dialog->show();
        find<QLineEdit>("submissions").setText(qtPath(submissions));
        find<QLineEdit>("gradedSize").setText("1000");
    }

    /// Hands in the problem's own variant, with one change.
    void handIn(const std::string& name, const QString& old, const QString& replacement) const {
        makeFolders(submissions);
        writeWholeFile(submissions / name,
                       qt(testing::contentsOf(qtPath(problem / "loop.cpp"))).replace(old, replacement).toStdString());
    }

    /// Closes the dialog, and returns whether it asked first. The answer is Cancel.
    bool asksBeforeClosing() {
        bool asked = false;
        QTimer question;
        question.callOnTimeout([&] {
            if (auto* const box = dialog->findChild<QMessageBox*>()) {
                asked = true;
                box->button(QMessageBox::Cancel)->click();
            }
        });
        question.start();
        dialog->reject();
        return asked;
    }

    const std::filesystem::path problem = stdPath(pathOf("sums"));
    const std::filesystem::path submissions = stdPath(pathOf("class"));
    views::GradeDialog* dialog = nullptr;
};

TEST_F(Assignment, IsWrittenFromTheShownExperimentAndListedUnderItsOwnName) {
    session->navigator.chooseExperiment("reduction");
    settle();
    emit find<QMenu>("workbenchMenu").aboutToShow();
    saveThrough("newAssignment", pathOf("hw3"));
    EXPECT_THAT(QDir(pathOf("hw3")).entryList(QDir::Files),
                ElementsAre("experiment.toml", "reference.cpp", "solution.cu"));
    EXPECT_EQ(find<QComboBox>("experiment").currentText().toStdString(), "hw3 · Reduction");
}

TEST_F(Assignment, EachSubmissionGetsARowAndFeedbackAndNoGradeIsLostUnasked) {
    openGrading();
    handIn("<b>right.cpp", "+ y[i];", "+ (y[i]);");
    handIn("typo.cpp", "+ y[i];", "+ z[i];");
    handIn("wrong.cpp", "+ y[i];", "- y[i];");
    click("startGrading");
    EXPECT_FALSE(session->runs.canRun());
    awaitEnd();
    EXPECT_THAT(column("grades", "Submission"), ElementsAre("<b>right.cpp", "typo.cpp", "wrong.cpp"));
    EXPECT_THAT(column("grades", "Status"), ElementsAre("ok", "failed", "wrong"));
    EXPECT_THAT(text("gradesSummary"), AllOf(StartsWith("1 of 3 submissions is right. The times are at n = 1000"),
                                             HasSubstr("The best variant")));
    clickRow("grades", 1);
    EXPECT_THAT(find<QPlainTextEdit>("gradeFeedback").toPlainText().toStdString(), HasSubstr("typo.cpp:4: error"));
    screenshot("grading", dialog);
    EXPECT_TRUE(asksBeforeClosing());

    QTimer::singleShot(0, dialog, [&] {
        auto& files = *dialog->findChild<QFileDialog*>();
        files.findChild<QLineEdit*>("fileNameEdit")->setText(pathOf("grades.csv"));
        static_cast<QDialog&>(files).accept();
    });
    click("exportGrades");
    EXPECT_THAT(testing::contentsOf(pathOf("grades.csv")), HasSubstr("\nwrong.cpp,wrong,"));
    EXPECT_FALSE(asksBeforeClosing());
    EXPECT_TRUE(session->runs.canRun());
}

TEST_F(Assignment, StopKeepsTheGradesSoFarAndSaysHowManyAreMissing) {
    openGrading();
    handIn("a.cpp", "+ y[i];", "+ (y[i]);");
    handIn("b.cpp", "+ y[i];", "- y[i];");
    handIn("c.cpp", "+ y[i];", "+ y[i]; for (volatile bool on = true; on;) {}");
    click("startGrading");
    ASSERT_TRUE(eventually([&] { return table("grades").table().rows.size() == 1; }));
    click("stopGrading");
    awaitEnd();
    EXPECT_THAT(column("grades", "Status"), ElementsAre("ok"));
    EXPECT_THAT(text("gradesSummary"), AllOf(HasSubstr("2 more have not been graded"), Not(HasSubstr("No variant"))));
    EXPECT_TRUE(find("exportGrades").isEnabled());
}

}  // namespace

}  // namespace warpglass

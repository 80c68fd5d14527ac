// What a stranger sees: on a small projector, in either theme, in another locale, at another scale.

#include <QApplication>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>
#include <QToolButton>
#include <QWheelEvent>
#include <gmock/gmock.h>

#include "app/qt_strings.h"
#include "app/recording/storage_paths.h"
#include "app/views/common/theme.h"
#include "support/posix/files.h"
#include "tests/app/views/driver.h"
#include "tests/catalogue.h"

namespace warpglass::testing {
namespace {

using namespace models;
using namespace views;
using ::testing::EndsWith;
using ::testing::HasSubstr;

class Looks : public WindowDriver {
protected:
    void choose(const std::string& experiment) {
        session->navigator.chooseExperiment(experiment);
        settle();
    }

    void switchTheme() {
        find<QAction>("darkTheme").trigger();
        settle();
    }
};

TEST_F(Looks, EveryExperimentOffersItsLessonBesideItsQuestion) {
    const auto& offer = find<QToolButton>("suggestedLesson");
    EXPECT_THAT(offer.toolTip().toStdString(), HasSubstr("Shared memory against atomics"));
    for (const Experiment& experiment : catalogue().all()) {
        choose(experiment.descriptor.name);
        EXPECT_TRUE(offer.isVisible()) << experiment.descriptor.name;
    }
    session->navigator.chooseProgram();
    settle();
    EXPECT_FALSE(offer.isVisible());

    choose("matmul");
    click("suggestedLesson");
    ASSERT_TRUE(eventually([&] { return window->findChild<QWidget*>("present") != nullptr; }));
    EXPECT_EQ(find("present").windowTitle(), "Tiling a matrix product");
}

TEST_F(Looks, AShortWindowChoosesExperimentsFromADropDown) {
    EXPECT_FALSE(find("experiment").isVisible());
    resizeWindow({1280, 720});
    ASSERT_TRUE(find("experiment").isVisible());
    QTest::keyClick(&find("experiment"), Qt::Key_Down);
    settle();
    EXPECT_EQ(viewState().resultSet->descriptor().name, "matmul");
}

TEST_F(Looks, ExplainWrapsALibraryKernelsName) {
    choose("matmul");
    type("n", "512");
    tickOnly({"cublas"});
    openTab("explain");
    resizeWindow({1280, 720});
    screenshot("long-name");
    const auto& name = find<QLabel>("kernelName");
    EXPECT_GT(name.text().size(), 80);
    EXPECT_GE(name.height(), name.heightForWidth(name.width()));
    for (const QLabel* label : find("explain").findChildren<QLabel*>()) {
        const QString words = QString(label->text()).remove(QRegularExpression("<.*?>"));
        for (const QString& word : words.split(QRegularExpression("[ \u200B]")))
            EXPECT_LE(label->fontMetrics().horizontalAdvance(word), label->width()) << word.toStdString();
    }
}

TEST_F(Looks, AChangeOfThemeRecoloursAllAndKeepsTheStatusBarsGaps) {
    const auto places = [&] {
        QList<QRect> rects;
        for (const QLabel* item : find("trust").findChildren<QLabel*>()) rects << item->geometry();
        return rects;
    };
    resizeWindow(window->size());
    const QList<QRect> before = places();
    ASSERT_GE(before.size(), 2);
    EXPECT_GT(before[1].left() - before[0].right(), 16);

    session->navigator.chooseProgram();
    settle();
    switchTheme();
    choose("regression");
    switchTheme();
    switchTheme();
    resizeWindow(window->size());
    EXPECT_EQ(places(), before);
    EXPECT_EQ(find("trust").findChild<QLabel*>()->palette().windowText().color(), Theme::dark().good);
    EXPECT_THAT(text("answer"), HasSubstr(Theme::dark().text.name().toStdString()));
    EXPECT_EQ(find("chart").grab().toImage().pixelColor(1, 1), Theme::dark().card);
}

TEST_F(Looks, TheWheelScrollsTheFormAndChangesNoField) {
    click("measuring");
    const Request before = session->form.request();
    for (const char* field : {"preset", "points", "samples", "budget"}) {
        QWheelEvent wheel({5, 5}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&find(field), &wheel);
    }
    EXPECT_TRUE(session->form.request() == before);
}

class InGerman : public Looks {
protected:
    void SetUp() override {
        QLocale::setDefault(QLocale::German);
        start();
    }

    void TearDown() override {
        quit();
        QLocale::setDefault(QLocale::system());
    }
};

TEST_F(InGerman, TheFormWritesAPointAndReadsAPointOrAComma) {
    click("measuring");
    EXPECT_EQ(find<QDoubleSpinBox>("budget").text(), "0.500 s");
    type("budget", "1.250");
    EXPECT_EQ(session->form.request().options.budgetSeconds, 1.25);
    type("budget", "0,25");
    EXPECT_EQ(session->form.request().options.budgetSeconds, 0.25);
    EXPECT_EQ(find<QDoubleSpinBox>("budget").text(), "0.25 s");
}

class Exports : public NeedsQt {
protected:
    /// Runs the real program with these settings of the environment, and gives what it complains of.
    std::string exportWith(const QStringList& settings, const QStringList& arguments) const {
        QProcess program;
        program.setWorkingDirectory(pathOf(""));
        program.start("env", settings + QStringList{qtPath(programFolder() / "warpglass"), "export"} + arguments);
        program.waitForFinished(-1);
        return program.readAllStandardError().toStdString();
    }
};

TEST_F(Exports, AreTheSameInGerman) {
    if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", pathOf("de_DE.UTF-8")}) != 0)
        GTEST_SKIP() << "needs localedef, and the sources of the locales";
    const auto exportIn = [&](const QString& locale, const QString& file) {
        return exportWith({"LOCPATH=" + pathOf(""), "LC_ALL=" + locale},
                          {"demo:transpose", "--set", "n=1024", "-o", file});
    };
    for (const QString& extension : QStringList{".csv", ".json", ".html", ".png"}) {
        exportIn("C", "plain" + extension);
        exportIn("de_DE.UTF-8", "german" + extension);
        const std::string plain = contentsOf(pathOf("plain" + extension));
        EXPECT_TRUE(!plain.empty() && plain == contentsOf(pathOf("german" + extension))) << extension.toStdString();
    }
    EXPECT_THAT(exportIn("de_DE.UTF-8", "absent/chart.png"), EndsWith("No such file or directory\n"));
}

TEST_F(Exports, HaveTheSizeAskedForOnAScaledScreen) {
    exportWith({"QT_SCALE_FACTOR=2"}, {"demo:overlap", "--view", "results", "--size", "800x600", "-o", "table.png"});
    EXPECT_EQ(QImage(pathOf("table.png")).size(), QSize(800, 600));
}

}  // namespace
}  // namespace warpglass::testing

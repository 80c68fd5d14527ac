#include <QComboBox>
#include <QFile>
#include <QLineEdit>
#include <QPointer>
#include <QTest>
#include <gmock/gmock.h>

#include "app/qt_strings.h"
#include "app/views/common/style_sheet.h"
#include "app/views/lessons/present_window.h"
#include "support/posix/files.h"
#include "tests/app/views/clear_text.h"
#include "tests/app/views/driver.h"

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace lessons;
using namespace models;
using namespace views;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Presenting : public WindowDriver {
protected:
    void waitForScreen() {
        ASSERT_TRUE(eventually([&] { return window->findChild<QWidget*>("present") != nullptr; }));
        screen = static_cast<PresentWindow*>(&find("present"));
        resizeTo({1280, 720});
    }

    /// These tests are of a laptop, whatever this machine has.
    void startLesson(const std::string& name) {
        find<QAction>(qt("lesson-" + name)).trigger();
        waitForScreen();
        if (deck().runs().goesLive()) press(Qt::Key_L);
    }

    void resizeTo(QSize size) {
        screen->showNormal();
        screen->resize(size);
        screen->activateWindow();
        ASSERT_TRUE(eventually([&] { return screen->size() == size && screen->isActiveWindow(); }));
        waitForSlide();
    }

    void press(Qt::Key key) { QTest::keyClick(screen->focusWidget(), key); }

    /// Turns the slide with a clicker, and does not sit through a replay.
    void turn() {
        press(Qt::Key_PageDown);
        waitForSlide();
    }

    void waitForSlide() {
        if (deck().showsResults() && !deck().runs()[*deck().step()].live) deck().runs().skipToResult(*deck().step());
        ASSERT_TRUE(eventually([&] { return !deck().busy(); }));
        for (int pass = 0; pass < 2; ++pass) QCoreApplication::processEvents();  // new fields are shown, and laid out
    }

    void askWhatIf(const QString& parameter, const QString& value) {
        auto* const field = screen->findChild<QComboBox*>(parameter);
        field->setFocus();
        field->lineEdit()->selectAll();
        QTest::keyClicks(field, value);
        press(Qt::Key_Return);
        waitForSlide();
    }

    void keepPicture(const QString& name) const { screenshot(name, screen); }

    Presentation& deck() const { return screen->presentation(); }
    const Slide& slide() const { return deck().slide(); }
    std::string notice() const { return deck().runs().notice().toStdString(); }
    std::string origin() const { return deck().runs().origin(*deck().step()).toStdString(); }

    QPointer<PresentWindow> screen;
};

class PresentingAt : public Presenting, public ::testing::WithParamInterface<std::tuple<int, bool>> {};

TEST_P(PresentingAt, EveryStepOfEveryLessonIsWholeAndHasItsNumbers) {
    const auto [height, dark] = GetParam();
    if (dark) applyTheme(Theme::dark());
    for (const ShippedLesson& lesson : shippedLessons()) {
        startLesson(lesson.name);
        resizeTo({height * 16 / 9, height});
        for (std::size_t position = 0; position < deck().length(); ++position) {
            const QString name =
                QString("%1-%2-%3").arg(qtPath(lesson.path.stem())).arg(position, 2, 10, QChar('0')).arg(height) +
                (dark ? "-dark" : "");
            SCOPED_TRACE(name.toStdString());
            ASSERT_EQ(deck().position(), position);
            EXPECT_TRUE(screen->painted().whole);
            expectClearText(*screen);
            if (deck().step()) {
                const QList<QComboBox*> fields = screen->findChildren<QComboBox*>();
                EXPECT_TRUE(std::ranges::any_of(fields, [](const QComboBox* field) {
                    return field->isVisible() && field->count() > 1;
                })) << "What if has nothing to offer";
            }
            EXPECT_TRUE(slide().failedChecks.empty());
            EXPECT_TRUE(!deck().step() || (slide().view.index() > 0) == deck().showsResults());
            if (const auto* chart = std::get_if<Chart>(&slide().view)) {
                EXPECT_FALSE(std::holds_alternative<Chart::Empty>(chart->body));
            }
            if (deck().showsResults()) {
                EXPECT_THAT(slide().text, AllOf(Not(""), Not(HasSubstr("{"))));
                EXPECT_THAT(origin(), HasSubstr("Recorded on NVIDIA"));
            }
            keepPicture(name);
            turn();
        }
        press(Qt::Key_Escape);
        ASSERT_TRUE(eventually([&] { return screen.isNull(); }));
    }
    applyTheme(Theme::light());
}

INSTANTIATE_TEST_SUITE_P(Projector, PresentingAt, ::testing::Combine(::testing::Values(720, 1080), ::testing::Bool()));

TEST_F(Presenting, TheFirstScreenLeadsToTheFirstLesson) {
    click("startCourse");
    waitForScreen();
    EXPECT_EQ(slide().title, "Your first kernel");
    press(Qt::Key_Escape);
    click("closeStart");
    quit();
    start();
    EXPECT_FALSE(find("startPanel").isVisible());
}

TEST_F(Presenting, ASearchFindsALessonOrAnExperiment) {
    const auto search = [&](const char* words) {
        click("findExperiment");
        auto& field = find<QLineEdit>("courseSearch");
        QTest::keyClicks(&field, words);
        QTest::keyClick(&field, Qt::Key_Return);
        ASSERT_TRUE(eventually([&] { return window->findChild<QWidget*>("courseBrowser") == nullptr; }));
        settle();
    };
    search("experiment kogge");
    EXPECT_EQ(session->form.request().experiment, "scan");
    search("lesson SCAN");
    waitForScreen();
    EXPECT_EQ(slide().title, "Scan");
}

TEST_F(Presenting, AWhatIfIsAnsweredFromRecordingsOrSaysWhatWasRecorded) {
    startLesson("shared-memory");
    EXPECT_EQ(screen->findChild<QWidget*>("tabHint"), nullptr) << "the title has no parameter to change";
    turn();
    EXPECT_NE(screen->findChild<QWidget*>("tabHint"), nullptr);
    askWhatIf("points", "10k");
    EXPECT_EQ(slide().view.index(), 0) << "results stay hidden until they are revealed";
    turn();
    EXPECT_THAT(slide().text, HasSubstr("µs"));
    EXPECT_EQ(slide().outcome, "") << "the room predicted for another size";

    askWhatIf("points", "12345");
    EXPECT_THAT(notice(), AllOf(HasSubstr("points = 12345 needs a GPU"), HasSubstr("300k")));
    EXPECT_EQ(screen->findChild<QComboBox*>("points")->currentText(), "10k");
    keepPicture("what-if-refused");
    askWhatIf("points", "many");
    EXPECT_THAT(notice(), HasSubstr("many"));
    askWhatIf("points", "1M");
    EXPECT_EQ(notice(), "");
    EXPECT_THAT(slide().outcome, HasSubstr("The one CPU core"));
}

TEST_F(Presenting, AWhatIfForTheCpuAloneIsRunForReal) {
    startLesson("rounding");
    turn();
    turn();
    askWhatIf("n", "37");
    EXPECT_THAT(origin(), HasSubstr("Measured live"));
    EXPECT_THAT(slide().text, AllOf(HasSubstr("This run differs"), Not(HasSubstr("too little"))));
    EXPECT_EQ(std::get<Table>(slide().view).rows.size(), 2);
    keepPicture("what-if-live");
}

TEST_F(Presenting, FallsBackOnTheRecordingWhenTheLinkFails) {
    session->targets.select({.name = "lab", .launcher = "sh -c 'echo Network is unreachable >&2; exit 255'"});
    find<QAction>("lesson-coalescing").trigger();
    waitForScreen();
    while (!deck().step()) turn();
    EXPECT_EQ(origin(), "Will run live on lab");
    turn();
    EXPECT_THAT(notice(), AllOf(HasSubstr("Network is unreachable"), HasSubstr("This is the recording")));
    EXPECT_THAT(origin(), HasSubstr("Recorded on NVIDIA"));
    EXPECT_THAT(slide().text, HasSubstr("as long"));
    EXPECT_FALSE(deck().runs().goesLive());
    keepPicture("link-failed");
    EXPECT_TRUE(eventually(
        [&] { return session->navigator.experimentRun()->descriptor().name == session->form.request().experiment; }));
}

TEST_F(Presenting, F5ToursTheRunOnShowAndBBlanksIt) {
    QTest::keyClick(window.get(), Qt::Key_F5);
    waitForScreen();
    EXPECT_EQ(slide().title, viewState().resultSet->descriptor().question);
    EXPECT_EQ(slide().view.index(), 0);
    keepPicture("tour-0");
    turn();
    EXPECT_THAT(slide().text, HasSubstr("Fused"));

    press(Qt::Key_B);
    EXPECT_EQ(screen->grab().toImage().pixelColor(640, 360), Qt::black);
    turn();
    EXPECT_EQ(deck().position(), 1) << "the first key only brings the slide back";
    while (deck().position() + 1 < deck().length()) {
        keepPicture(QString("tour-%1").arg(deck().position()));
        turn();
        EXPECT_GT(slide().view.index(), 0);
    }
    keepPicture("tour-last");
    press(Qt::Key_Home);
    EXPECT_EQ(deck().position(), 0);
}

TEST_F(Presenting, ALessonOpensWhereItWasLeftAndFollowsItsFile) {
    const auto save = [&](const std::string& summary) {
        writeWholeFile(stdPath(pathOf("week.md")),
                       "# Week\n## Tiles\nEach is $t \\times t$.\n\n![tiles](tiles.png)\n## Sizes\n| Tile | Bytes "
                       "|\n|---|--:|\n| 16 | 1024 |\n"
                       "## Well?\n```run\nexperiment: transpose\nn: 1024\n```\n## Summary\n" +
                           summary);
    };
    QImage picture(300, 200, QImage::Format_RGB32);
    picture.fill(Qt::magenta);
    picture.save(pathOf("tiles.png"));
    save("First draft");
    session->navigator.open({stdPath(pathOf("week.md"))});
    waitForScreen();
    turn();
    keepPicture("own-picture");
    EXPECT_EQ(screen->grab().toImage().pixelColor(200, 400), Qt::magenta);
    turn();
    keepPicture("own-table");
    press(Qt::Key_Escape);
    ASSERT_TRUE(eventually([&] { return screen.isNull(); }));

    session->navigator.open({stdPath(pathOf("week.md"))});
    waitForScreen();
    EXPECT_EQ(slide().title, "Sizes");
    turn();
    writeWholeFile(stdPath(pathOf("week.md")),
                   "# Week\n## Well?\n```run\nexperiment: transpose\nn: 1024\n```\n## Summary\nShort");
    ASSERT_TRUE(eventually([&] { return deck().length() == 4; }));
    EXPECT_EQ(slide().title, "Well?");
    EXPECT_FALSE(deck().showsResults()) << "deleting earlier slides must not reveal the answer";
    press(Qt::Key_End);
    save("Second draft");
    EXPECT_TRUE(eventually([&] { return slide().text == "Second draft"; }));
}

TEST_F(Presenting, ALessonOfOnesOwnIsRecordedAndOpenedAndItsMistakesAreTold) {
    const auto write = [&](const char* text) {
        QFile file(pathOf("own.md"));
        ASSERT_TRUE(file.open(QIODevice::WriteOnly) && file.write(text) > 0);
    };
    LessonController& lessons = session->lessons;
    write("# Mine\n## Well?\n```run\nexperiment: regression\nvariants: cpu\npoints: 5\n```\n");
    session->navigator.open({stdPath(pathOf("own.md"))});
    ASSERT_TRUE(eventually([&] { return !lessons.busy(); }));
    EXPECT_THAT(text("message"), HasSubstr("own.md:6: "));

    write("# <b>Mine</b>\n## Well?\n```run\nexperiment: regression\nvariants: cpu\npoints: 555\n```\n");
    lessons.record(stdPath(pathOf("own.md")), stdPath(pathOf("for class.wglesson")));
    ASSERT_TRUE(eventually([&] { return !lessons.busy(); }));
    EXPECT_THAT(text("message"), HasSubstr("The lesson is recorded in"));

    session->navigator.open({stdPath(pathOf("for class.wglesson"))});
    waitForScreen();
    keepPicture("own-title");
    EXPECT_EQ(slide().title, "<b>Mine</b>");
    const Step& step = deck().deck().steps[0];
    EXPECT_EQ(deck().deck().recorded.find(*step.descriptor, step.request)->points().size(), 1);
}

}  // namespace
}  // namespace warpglass::testing

#include <gmock/gmock.h>

#include "app/lessons/lesson_file.h"
#include "app/lessons/slide.h"
#include "tests/app/programs.h"
#include "tests/catalogue.h"
#include "tests/refusal.h"

namespace warpglass::testing {
namespace {

using namespace lessons;
using ::testing::_;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;

constexpr std::string_view cpuLesson = R"(# Sums
## How long does one take?
```run
experiment: regression
variants: cpu
points: 1234,4321
samples: 2
```
### Explain
It took {cpu}. {check cpu.status = "ok"}
## And the smaller one?
```run
variants: cpu
points: 1234
```
)";

class LessonFiles : public ::testing::Test {
protected:
    Exit lesson(Words arguments) const {
        arguments.insert(arguments.begin(), {"warpglass-worker", "lesson"});
        return runToEnd(folder, arguments);
    }

    TemporaryFolder folder;
};

TEST(ShippedLessons, HaveEveryNumberAndAgreeWithTheirOwnRecordings) {
    ASSERT_EQ(shippedLessons().size(), 21);
    for (const ShippedLesson& shipped : shippedLessons()) {
        const OpenedLesson opened = openLesson(shipped.path, catalogue());
        EXPECT_EQ(opened.warning, "");
        EXPECT_EQ(opened.lesson.title, shipped.title);
        for (const LessonError& failedCheck : failedChecks(opened.lesson, opened.usable))
            ADD_FAILURE() << describe(failedCheck, shipped.path);

        for (const Step& step : opened.lesson.steps) {
            SCOPED_TRACE(step.question);
            const auto run = opened.usable.find(*step.descriptor, step.request);
            ASSERT_NE(run, nullptr);
            EXPECT_EQ(resultSlide(step, 0, step.request, run).outcome.empty(), step.choices.empty());
        }
        const auto portable = std::filesystem::path(shipped.path).replace_extension(recordedLessonExtension);
        if (opened.own.all().empty()) continue;
        EXPECT_TRUE(openLesson(portable, catalogue()).markdown == opened.markdown)
            << "Give it the new text: warpglass lesson " << shipped.path << " --keep --record " << portable;
    }
}

TEST(ShippedLessons, NeedOnlyLessonsThatComeEarlier) {
    std::vector<std::string> earlier{""};
    for (const ShippedLesson& shipped : shippedLessons()) {
        EXPECT_NE(shipped.topic, "") << shipped.name;
        EXPECT_THAT(earlier, ::testing::Contains(shipped.needs)) << shipped.name;
        earlier.push_back(shipped.title);
    }
}

TEST(ReleasedLessons, OpenWhole) {
    const OpenedLesson opened = openLesson(WARPGLASS_FIXTURES "/format-1.wglesson", catalogue());
    EXPECT_EQ(opened.warning, "");
    EXPECT_EQ(opened.lesson.title, "Sums");
    EXPECT_EQ(opened.lesson.steps.size(), 2);
    EXPECT_TRUE(failedChecks(opened.lesson, opened.own).empty());
}

TEST_F(LessonFiles, AreListedAndPrintedWithTheirNumbers) {
    EXPECT_THAT(lesson({}),
                FieldsAre(0, AllOf(HasSubstr("shared-memory"), HasSubstr("Coalescing and bank conflicts")), ""));
    EXPECT_THAT(lesson({"rounding"}),
                FieldsAre(0, AllOf(HasSubstr("Float gives **44,608,184**"), Not(HasSubstr("{check"))), ""));
    EXPECT_THAT(lesson({"nothing"}), FieldsAre(2, "", HasSubstr("The lessons are: vector-add")));
    folder.write("bad.md", "# A\n## B\n```run\nexperiment: x\n```");
    EXPECT_THAT(lesson({"bad.md"}), FieldsAre(2, "", HasSubstr("bad.md:4: There is no experiment 'x'")));
}

TEST_F(LessonFiles, RecordIntoOneFileThatStandsAlone) {
    const std::filesystem::path source = folder.write("my lesson.md", cpuLesson);
    EXPECT_THAT(lesson({source}),
                FieldsAre(1, HasSubstr("not been recorded"), HasSubstr("my lesson.md:2: This step has not")));

    ASSERT_EQ(lesson({source, "--record", "my lesson.wglesson"}).status, 0);
    const Exit beside = lesson({source});
    EXPECT_THAT(beside, FieldsAre(0, ContainsRegex("It took [0-9.]+.*s\\."), ""));
    EXPECT_EQ(openLesson(source, catalogue()).own.all().size(), 1) << "the second step shares the first's run";

    std::filesystem::remove(source);
    std::filesystem::rename(folder / "my lesson.wglesson", folder / "handout");
    EXPECT_TRUE(isLesson(folder / "handout"));
    EXPECT_EQ(lesson({"handout"}).output, beside.output);
}

TEST_F(LessonFiles, KeepTheirRunsWhenOnlyTheTextChanges) {
    ASSERT_EQ(lesson({folder.write("a.md", cpuLesson), "--record", "a.wglesson"}).status, 0);
    const std::string before = lesson({"a.wglesson"}).output;
    folder.write("a.md", std::string(cpuLesson) + "More words.");
    EXPECT_THAT(lesson({"a.md", "--record", "a.wglesson", "--keep", "--launcher", "false"}).status, 0);
    const std::string after = lesson({"a.wglesson"}).output;
    EXPECT_THAT(after, AllOf(HasSubstr("More words."), HasSubstr(before.substr(0, before.find("## And")))));
}

TEST_F(LessonFiles, OneAsALecturerTypesItHasOnlyItsRealMistakes) {
    std::string typed = readFile(WARPGLASS_FIXTURES "/lesson-as-typed.md");
    EXPECT_THAT(lesson({folder.write("week.md", typed)}),
                FieldsAre(2, "",
                          MatchesRegex("warpglass: [^\n]*:17: There is no picture 'tiles.png'[^\n]*\n"
                                       "warpglass: [^\n]*:41: [^\n]*register-tiled[^\n]*\n")));

    folder.write("tiles.png", "\x89PNG and more");
    typed.replace(typed.find("{register-tiled}"), 16, "less");
    const Lesson week = openLesson(folder.write("week.md", typed), catalogue()).lesson;
    EXPECT_EQ(week.title, "Week 5: Tiled matrix multiplication");
    EXPECT_THAT(week.introduction, AllOf(HasSubstr("Cᵢⱼ"), HasSubstr("The lecturer")));
    EXPECT_THAT(week.textSlides,
                ElementsAre(FieldsAre(0, "Learning goals", HasSubstr("- Count"), _), FieldsAre(1, "Summary", _, _)));
    EXPECT_THAT(week.steps.at(0).request.variants, ElementsAre("naive", "tiled"));
    EXPECT_EQ(week.steps.at(0).request.values.at("n"), "1000");

    const auto portable = folder.write("week.wglesson", encodeLesson(typed, {}, *week.pictures));
    std::filesystem::remove(folder / "tiles.png");
    EXPECT_EQ(openLesson(portable, catalogue()).lesson.pictures->at("tiles.png"), "\x89PNG and more");
}

TEST_F(LessonFiles, APictureComesOnlyFromTheLessonsFolder) {
    std::filesystem::create_directory(folder / "week");
    folder.write("private.png", "\x89PNG");
    folder.write("week/my tiles.png", "\x89PNG");
    folder.write("week/notes.png", "text");
    std::filesystem::create_symlink(folder / "private.png", folder / "week/link.png");
    const auto read = [&](const std::string& name) { return refusal([&] { readPicture(folder / "week", name); }); };
    EXPECT_EQ(readPicture(folder / "week", "my%20tiles.png"), "\x89PNG");
    for (const std::string& name :
         {std::string("../private.png"), (folder / "private.png").string(), std::string("link.png")})
        EXPECT_THAT(read(name), HasSubstr("must be in the lesson's folder"));
    EXPECT_THAT(read("https://example.org/a.png"), HasSubstr("never downloaded"));
    EXPECT_THAT(read("notes.png"), HasSubstr("no PNG"));
}

TEST_F(LessonFiles, ARecordingThatFailsLeavesTheOldFile) {
    const std::string old = encodeLesson(cpuLesson, {});
    folder.write("a.wglesson", old);
    EXPECT_THAT(lesson({folder.write("b.md", cpuLesson), "--record", "a.wglesson", "--launcher", "false"}),
                FieldsAre(2, "", HasSubstr("Step 1 was not recorded")));
    EXPECT_EQ(readFile(folder / "a.wglesson"), old);
    EXPECT_THAT(lesson({"b.md", "--record", "b.md"}), FieldsAre(2, "", HasSubstr("must end in .wglesson")));
    EXPECT_EQ(readFile(folder / "b.md"), cpuLesson);
}

TEST_F(LessonFiles, ACutOffFileOpensWithTheRunsThatAreWhole) {
    const std::filesystem::path whole = resolveLesson("shared-memory").replace_extension(recordedLessonExtension);
    const std::string bytes = readFile(whole);
    const OpenedLesson opened =
        openLesson(folder.write("cut.wglesson", bytes.substr(0, bytes.size() - 5)), catalogue());
    EXPECT_THAT(opened.warning, HasSubstr("is cut off"));
    EXPECT_EQ(opened.own.all().size() + 1, openLesson(whole, catalogue()).own.all().size());
    EXPECT_THAT(refusal([&] { openLesson(WARPGLASS_FIXTURES "/format-1.wglass", catalogue()); }),
                HasSubstr("is no recorded lesson"));
    EXPECT_FALSE(isLesson(WARPGLASS_FIXTURES "/format-1.wglass"));
}

}  // namespace
}  // namespace warpglass::testing

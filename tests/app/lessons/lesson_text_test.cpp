#include <gmock/gmock.h>

#include "app/lessons/handout.h"
#include "app/lessons/maths.h"
#include "app/lessons/slide.h"
#include "app/lessons/tokenize.h"
#include "tests/app/fixtures.h"
#include "tests/catalogue.h"
#include "tests/refusal.h"

namespace warpglass::testing {
namespace {

using namespace lessons;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view head = R"(# Turning

Why order matters.

## Is it slow?

Look at `a{0}` and \{b}.

```run
experiment: transpose
variants: copy, naive
n: 64,128
```
)";

/// The line that follows `head`.
constexpr int nextLine = 14;

Lesson lessonWith(const std::string& rest) {
    return parseLesson(std::string(head) + rest, "my.md", catalogue());
}

/// In µs: copy takes 1 and 4, and naive 2 and 20.
std::shared_ptr<const Recording> madeUpRun(const std::string& device = "Card") {
    RunHeader header{.descriptor = catalogue().named("transpose").descriptor,
                     .request = lessonWith("").steps[0].request};
    std::vector<Message> points;
    for (const auto& [variant, n, us] :
         {std::tuple("copy", 64, 1), {"naive", 64, 2}, {"copy", 128, 4}, {"naive", 128, 20}}) {
        PointResult point = timedPoint("plain", n, 1000.0 * us, 4000);
        point.point = {variant, {{"n", std::int64_t{n}}}};
        point.device = device;
        points.emplace_back(point);
    }
    return std::make_shared<const Recording>(recordingOf(toyRun(points, header)));
}

Slide slideFor(const std::string& rest, const std::string& device = "Card") {
    const Step step = lessonWith(rest).steps[0];
    return resultSlide(step, 0, step.request, madeUpRun(device));
}

std::string filled(const std::string& explanation) {
    const Slide slide = slideFor("### Explain\n" + explanation);
    return slide.failedChecks.empty() ? slide.text.substr(0, slide.text.size() - 2) : "untrue";
}

TEST(LessonText, HasStepsWithTheirRunsPredictionsAndPages) {
    const Lesson lesson = lessonWith(R"(
<!-- A note for
the lecturer -->
### Predict
Well?
1. Yes {right if naive > copy}
2. No,
   never
### Explain: timeline naive n=64
One.

Two.
## And larger?
```run
n: 2^12
cold-start: Yes
samples: 3
```
)");
    EXPECT_EQ(lesson.title, "Turning");
    EXPECT_EQ(lesson.introduction, "Why order matters.");
    ASSERT_EQ(lesson.steps.size(), 2);
    const Step& first = lesson.steps[0];
    EXPECT_EQ(first.setUp, R"(Look at `a{0}` and \{b}.)");
    EXPECT_THAT(first.request.variants, ElementsAre("copy", "naive"));
    EXPECT_THAT(questionSlide(first).choices, ElementsAre("Yes", "No,\n   never"));
    EXPECT_EQ(first.pages[0].variant, "naive");
    EXPECT_EQ(first.pages[0].slice.focus.at("n"), Value(64));
    EXPECT_EQ(first.pages[0].explanation.size(), 2);

    const Request& second = lesson.steps[1].request;
    EXPECT_EQ(second.experiment, "transpose");
    EXPECT_EQ(second.values.at("n"), "2^12");
    EXPECT_TRUE(second.options.coldStart);
    EXPECT_EQ(second.options.samples, 3);
}

TEST(LessonText, ReadsTheSameAsWindowsEditorsSaveIt) {
    const std::string clean =
        std::string(head) + "### Predict\nWell?\n- Yes {right}\n\n### Explain\nIt is {naive /\ncopy}.\n";
    std::string saved = "\uFEFF\r\n";
    for (const char letter : clean) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    saved.replace(saved.find("### Predict"), 11, "###  PREDICT ###  ");
    saved.replace(saved.find("experiment:"), 11, "\tExperiment :  ");
    saved.replace(saved.find("- Yes"), 1, "*");
    saved.resize(saved.size() - 2);

    RecordedRuns runs;
    runs.add(madeUpRun());
    EXPECT_EQ(handout(parseLesson(saved, "", catalogue()), runs), handout(parseLesson(clean, "", catalogue()), runs));
    EXPECT_THAT(handout(parseLesson(clean, "", catalogue()), runs),
                AllOf(HasSubstr("Answer: **A** Yes"), HasSubstr("It is 5×.")));
}

TEST(LessonText, ReadsTheSameWithAnySpacesAndLineEndings) {
    const std::string clean =
        std::string(head) + "### Predict\nWell?\n- Yes {right}\n\n### Explain\nIt is {naive / copy}.\n";
    RecordedRuns runs;
    runs.add(madeUpRun());
    for (const char* const space : {"\u00A0", "\u202F", "\u2009", "\u3000", " \u200B"}) {
        for (const char* const ending : {"\n", "\r", "\r\n\uFEFF"}) {
            std::string saved;
            for (const char letter : clean)
                saved += letter == ' ' ? space : letter == '\n' ? ending : std::string(1, letter);
            EXPECT_EQ(handout(parseLesson(saved, "", catalogue()), runs),
                      handout(parseLesson(clean, "", catalogue()), runs))
                << saved;
        }
    }
}

TEST(LessonText, CodeListsAndQuotesAreReadAsMarkdownDefinesThem) {
    const Step step = lessonWith(R"(### Explain
- one {naive}
- two `{no}` and `<!-- kept -->`
<!-- ```
## Not a step
-->
- three

````cpp
### Not a section {no}

```
````

> ## Quoted

Underlined
---
)")
                          .steps.at(0);
    std::vector<std::string> paragraphs;
    for (const Paragraph& paragraph : step.pages.at(0).explanation) paragraphs.push_back(bareText(paragraph));
    EXPECT_THAT(paragraphs,
                ElementsAre("- one \n- two `{no}` and `<!-- kept -->`\n- three",
                            "````cpp\n### Not a section {no}\n\n```\n````", "> ## Quoted", "Underlined\n---"));
}

TEST(LessonText, ListsAllItsMistakesAtOnceAndNoneTwice) {
    const std::string text = refusal([] {
        lessonWith(
            "### Explain\n{tiled} and {naive.speed}\n## Next\n```run\nvariants: niave\nn: 0\n```\n### Explain\n{naive} "
            "{oops}\n"
            "## Last\n```run\nexperiment: sorting\nsize: 4\n```\n### Explain: chart merge\n{merge}\n");
    });
    std::vector<int> lines;
    for (const std::string_view line : splitAt(text, "\n"))
        lines.push_back(std::stoi(std::string(line.substr(6))) - nextLine);
    EXPECT_THAT(lines, ElementsAre(1, 1, 4, 5, 8, 11)) << text;
}

TEST(LessonText, AMisspeltPartIsOneMistakeAndCheckBoxesAreNoPartOfAChoice) {
    EXPECT_EQ(splitAt(refusal([] { lessonWith("### Guess\n- Yes {right}\n- No {right}\n"); }), "\n").size(), 1);
    const Lesson lesson = lessonWith("### Prediction\n- [ ] Yes {right}\n\n---\n");
    EXPECT_THAT(bareText(lesson.steps.at(0).choices.at(0)), ::testing::StartsWith("Yes"));
    EXPECT_EQ(lesson.steps.at(0).prompt, "");
}

TEST(LessonText, MathsBecomesTextAndPricesStayAsTheyAre) {
    for (const auto& [written, shown] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"($C_{ij} = \sum_k A_{ik} B_{kj}$)", "Cᵢⱼ = Σₖ Aᵢₖ Bₖⱼ"},
             {R"($$ \frac{2n^3}{a + b} \le \sqrt{\alpha} $$)", "2n³/(a + b) ≤ √α"},
             {R"($\frac{1}{2n} T_{\text{busy}}$)", R"(1/(2n) T\_(busy))"},
             {"$5 or $10, and $HOME/$USER", "$5 or $10, and $HOME/$USER"},
             {R"(`$x^2$` and \$x^2$)", R"(`$x^2$` and \$x^2$)"}}) {
        EXPECT_EQ(bareText(parseParagraph(written, 1, std::nullopt)), shown);
    }
    EXPECT_THAT(refusal([] { mathsAsText(std::string(500, '{')); }), HasSubstr("nested"));
    EXPECT_THAT(refusal([] { mathsAsText("x^"); }), HasSubstr("ends too early"));
}

TEST(LessonText, NamesTheLineOfEachMistake) {
    const std::initializer_list<std::tuple<std::string, int, std::string>> mistakes{
        {"### Guess", 0, "no part of a step"},
        {"# Again", 0, "its one title"},
        {"## Next\n### Explain", 1, "run block must come first"},
        {"## Next\n```run\nn: 0\n```", 2, "n"},
        {"## Next\n```run\n\nsize: 4\n```", 3, "There is no setting 'size'"},
        {"## Next\n```run\nvariants: niave\n```", 2, "niave"},
        {"## Next\n```run\nexperiment: sorting\n```", 2, "There is no experiment 'sorting'"},
        {"## Next\n```run\nn 4\n```", 2, "NAME: VALUE"},
        {"## Next\n```run\nvariants:\n```", 1, "at least one variant"},
        {"## Next\n```run\nn: 4", 1, "never closed"},
        {"```run\n```", 0, "one run block"},
        {"It takes {naive}", 0, "only Explain"},
        {"<!-- note", 0, "never closed"},
        {"caf\xE9", 0, "not UTF-8"},
        {"### Explain: pie", 0, "There is no view 'pie'"},
        {"### Explain: chart padded", 0, "'padded' is no variant of this step"},
        {"### Explain: chart cold", 0, "cold-start"},
        {"### Explain\n### Predict", 1, "before Explain"},
        {"### Explain\nOne\n{naive /\ncopy} two\nthree {tiled}", 4, "no variant or parameter 'tiled'"},
        {"### Explain\n{naive-copy}", 1, "A minus needs spaces"},
        {"### Explain\n{naive.speed}", 1, "There is no column 'speed'"},
        {"### Explain\n{naive[n=32]}", 1, "not one of the values"},
        {"### Explain\n{naive /}", 1, "A value is missing"},
        {"### Explain\n{(naive}", 1, "never closed"},
        {"### Explain\n{naive", 1, "never closed"},
        {"### Explain\n{naive > copy}", 1, "Put 'check'"},
        {"### Explain\n{check naive}", 1, "needs a comparison"},
        {"### Explain\n{right}", 1, "after a choice"},
        {"### Explain\n\n![x](x.png)", 2, "no picture 'x.png'"},
        {"$\\begin{matrix}$", 0, "\\begin is not among the maths"},
        {"### Explain\n{" + std::string(100'000, '(') + "}", 1, "300 characters"},
    };
    for (const auto& [text, offset, cause] : mistakes) {
        EXPECT_THAT(refusal([&] { lessonWith(text); }),
                    AllOf(StartsWith(fmt::format("my.md:{}: ", nextLine + offset)), HasSubstr(cause)))
            << text.substr(0, 80);
    }
    EXPECT_THAT(refusal([] { parseLesson("", "my.md", catalogue()); }), StartsWith("my.md:1: A lesson needs a step"));
    EXPECT_THAT(refusal([] { parseLesson("\nHello", "my.md", catalogue()); }),
                StartsWith("my.md:2: A lesson begins with its title"));
    EXPECT_THAT(refusal([] { parseLesson(std::string(maxLessonBytes + 1, ' '), "my.md", catalogue()); }),
                HasSubstr("too long"));
}

TEST(LessonNumbers, AreFilledInWithTheirUnits) {
    EXPECT_EQ(filled("{naive}, {naive[n=64]} and {naive.end_to_end_ns}"), "20\u00A0µs, 2\u00A0µs and 24\u00A0µs");
    EXPECT_EQ(filled("{naive / copy}, {copy / naive as %} and {1 - copy / naive as %}"), "5×, 20% and 80%");
    EXPECT_EQ(filled("{naive - copy * 2} and {(naive - copy) / 2}"), "12\u00A0µs and 8\u00A0µs");
    EXPECT_EQ(filled("{naive.phase.load} at {n} on a {gpu}: {fastest.label}"), "5\u00A0µs at 128 on a Card: Naive");
    EXPECT_EQ(filled("{n / 2} and {n * 625 / naive}"), "64 and 4");
    EXPECT_EQ(filled("`{naive}`\n```\nif (a) { b; }\n```"), "`{naive}`\n\n```\nif (a) { b; }\n```");
}

TEST(LessonText, HidesCommentsWhereverTheyStandButInCode) {
    EXPECT_EQ(filled("<!-- a -->One<!-- {b\nc --> two `<!-- d -->`\n<!-- e -->\n#1 is fast"),
              "One two `<!-- d -->`\n#1 is fast");
}

TEST(LessonNumbers, ClaimsAreHeldAgainstTheRun) {
    EXPECT_EQ(filled(R"(Yes. {check 4 < naive / copy < 6 and naive.status = "ok" and copy < 5 us and n != 64})"),
              "Yes.");
    for (const std::string claim :
         {"naive < copy", "1 < naive / copy < 5", "naive.cold_ns > 0", R"(naive.status = "wrong")"})
        EXPECT_EQ(filled("{check " + claim + "}"), "untrue") << claim;
    for (const std::string value :
         {"naive.cold_ns", "naive.phase.nothing", "crossover", "naive / 0", "naive.label * 2"})
        EXPECT_EQ(filled("{" + value + "}"), "untrue") << value;
}

TEST(LessonNumbers, AParagraphThatTheRunContradictsGivesWayToThePlainAnswer) {
    const Slide slide = slideFor("### Explain\nNaive wins. {check naive < copy}\n\nOrder matters.");
    EXPECT_THAT(slide.text, AllOf(StartsWith("**This run differs.** Naive takes"), HasSubstr("Order matters."),
                                  Not(HasSubstr("wins"))));
    EXPECT_THAT(slide.failedChecks, ElementsAre(Field(&LessonError::line, nextLine + 1)));
}

TEST(LessonNumbers, TheFirstChoiceThatHoldsIsTheOutcome) {
    EXPECT_EQ(
        slideFor("### Predict\n- Less {right if naive / copy < 2}\n- Some {right if naive / copy < 9}\n- More {right}")
            .outcome,
        "**B** Some");
    EXPECT_EQ(slideFor("### Predict\n- Less\n- More").outcome, "");
}

TEST(LessonNumbers, AreTakenWhereEveryVariantWasTimed) {
    Step step = lessonWith("### Explain\n{n}").steps[0];
    step.request.variants.emplace_back("tiled");
    Recording run = *madeUpRun();
    PointResult onlyAtTheFirst = *run.points().front();
    onlyAtTheFirst.point.variant = "tiled";
    run.add(onlyAtTheFirst);
    EXPECT_THAT(resultSlide(step, 0, step.request, std::make_shared<const Recording>(run)).text, StartsWith("64"));
}

TEST(LessonNumbers, TextFromARecordingStaysText) {
    EXPECT_THAT(slideFor("### Explain\n{gpu}", "![x](y) <b>*").text, StartsWith(R"(\!\[x\](y) \<b\>\*)"));
}

TEST(RecordedRuns, GiveJustThePointsAskedForOrNothing) {
    RecordedRuns runs;
    runs.add(madeUpRun());
    const Descriptor& transpose = catalogue().named("transpose").descriptor;
    Request request = lessonWith("").steps[0].request;
    request.values["n"] = "128";
    EXPECT_EQ(runs.find(transpose, request)->points().size(), 2);
    EXPECT_THAT(runs.valuesFor(transpose, request, "n"), ElementsAre(Value(64), Value(128)));

    for (const auto& change : std::initializer_list<void (*)(Request&)>{
             [](Request& other) { other.values["n"] = "128,256"; }, [](Request& other) { other.variants = {"tiled"}; },
             [](Request& other) { other.options.coldStart = true; },
             [](Request& other) { other.options.counters = true; }, [](Request& other) { other.options.samples = 50; },
             [](Request& other) { other.options.cache = Cache::Warm; }}) {
        Request changed = request;
        change(changed);
        EXPECT_EQ(runs.find(transpose, changed), nullptr);
    }
}

}  // namespace
}  // namespace warpglass::testing

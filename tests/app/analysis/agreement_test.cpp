// The headline, the bars and the quiz must never contradict each other, in any shipped recording at any recorded value.

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "app/analysis/charts/chart_factory.h"
#include "app/analysis/explain/answer.h"
#include "app/analysis/explain/explanation.h"
#include "app/analysis/hardware/dram_traffic.h"
#include "app/analysis/hardware/roofline_limit.h"
#include "app/analysis/view_state.h"
#include "app/lessons/lesson_file.h"
#include "app/lessons/slide.h"
#include "app/recording/storage_paths.h"
#include "gpu/harness/value_syntax.h"
#include "support/find_by_name.h"
#include "tests/catalogue.h"

namespace warpglass::testing {
namespace {

using namespace analysis;
using namespace lessons;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::UnorderedElementsAreArray;

using RecordingPtr = std::shared_ptr<const Recording>;

RecordingPtr demo(const std::filesystem::path& path) {
    return std::make_shared<Recording>(readRecording(path).recording);
}

/// The default slice, moved to every recorded combination of values, with every timing.
std::vector<SweepSlice> everySlice(const ResultSet& resultSet) {
    std::set<Settings> foci;
    for (const PointId id : resultSet.points())
        foci.insert(fitSlice(resultSet, {.focus = resultSet[id].point.settings}).focus);
    std::vector<SweepSlice> lenses;
    for (const auto& [timing, name] : timingChoices(resultSet)) {
        for (const Settings& focus : foci) lenses.push_back(fitSlice(resultSet, {.focus = focus, .timing = timing}));
    }
    return lenses;
}

/// What the headline says of first place, read from its words alone.
struct Headline {
    Headline(const ResultSet& resultSet, const SweepSlice& slice) {
        const std::vector<TextSpan> phrases = answer(resultSet, slice);
        text = plainText(phrases);
        for (const TextSpan& phrase : phrases) {
            if (phrase.seriesColour) named.push_back(phrase.text);
        }
        isTie = text.find(" are level") != std::string::npos;
        namesAll = text.find(" more are level") == std::string::npos;
    }

    std::string text;
    std::vector<std::string> named;
    bool isTie = false;
    bool namesAll = true;
};

/// The labels of the right variants whose bar no other clearly beats, judged by what is drawn.
std::vector<std::string> unbeatenBars(const ResultSet& resultSet, const RowChart& chart) {
    std::vector<RowChart::Bar> bars = chart.bars;
    std::erase_if(bars, [&](const RowChart::Bar& bar) {
        return bar.mark.wrong || resultSet.isUpperBound(resultSet[*bar.mark.point].point.variant);
    });
    std::vector<std::string> labels;
    for (const RowChart::Bar& bar : bars) {
        double drawn = 0;
        for (const RowChart::Segment& part : bar.segments) drawn += part.value;
        EXPECT_NEAR(drawn, bar.mark.value, 1e-6 * drawn) << bar.label;
        const auto beats = [&](const RowChart::Bar& other) {
            return other.mark.value < bar.mark.value && !(bar.tied && other.tied && other.high >= bar.low);
        };
        if (std::ranges::none_of(bars, beats)) labels.push_back(bar.label);
    }
    return labels;
}

/// The variants whose letters are ticked.
std::vector<std::string> ticked(const Step& step, const Slide& slide) {
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < step.choices.size(); ++i) {
        if (slide.outcome.find("**" + choiceLetter(i) + "**") != std::string::npos)
            labels.push_back(bareText(step.choices[i]));
    }
    return labels;
}

/// As Present asks for what is shown. A quiz has six variants at most.
Request requestOf(const ResultSet& resultSet) {
    Request request = presetRequest(catalogue().named(resultSet.descriptor().name).descriptor);
    request.variants.clear();
    for (const PointId id : resultSet.points()) {
        if (!contains(request.variants, resultSet[id].point.variant))
            request.variants.push_back(resultSet[id].point.variant);
    }
    for (const Parameter& parameter : resultSet.descriptor().parameters) {
        if (!resultSet.valuesOf(parameter.name).empty())
            request.values[parameter.name] = valuesToString(resultSet.valuesOf(parameter.name));
    }
    return request;
}

void expectQuizAgrees(const ResultSet& resultSet, const SweepSlice& slice, const std::vector<std::string>& first) {
    const Request request = requestOf(resultSet);
    Step step = tourOf(resultSet, slice, resultSet.descriptor(), request);
    if (step.choices.empty()) return;
    EXPECT_THAT(step.prompt, HasSubstr(escapedForMarkdown(resultSet.atLabel(slice.focus))));
    step.pages.front() = {.view = "diagram", .slice = slice};  // the quickest to make
    std::vector<std::string> expected;
    std::ranges::transform(first, std::back_inserter(expected), escapedForMarkdown);
    EXPECT_THAT(ticked(step, resultSlide(step, 0, request, resultSet.runs().front().recording)),
                UnorderedElementsAreArray(expected));
}

void expectRooflineAgrees(const ResultSet& resultSet, const SweepSlice& slice) {
    const Chart chart = makeChart(resultSet, slice, View::Roofline);
    const auto* const roofline = std::get_if<RooflineChart>(&chart.body);
    if (roofline == nullptr) return;
    for (const RooflineChart::Series& series : roofline->series) {
        const Explanation explanation = explain(resultSet, *series.mark.point);
        EXPECT_THAT(series.label, HasSubstr(readableShare(*explanation.shareOfLimit)));
        if (series.counted) {
            EXPECT_THAT(explanation.summary, HasSubstr(readableIntensity(series.mark.x)));
        } else {
            EXPECT_THAT(explanation.summary, Not(HasSubstr("DRAM")));
            EXPECT_THAT(roofline->xLabel + chart.footnote,
                        ::testing::ContainsRegex("at the least possible( bytes[A-Z]|\\.)"));
        }
    }
}

void expectAgreement(const ResultSet& resultSet) {
    if (resultSet.descriptor().questionKind != QuestionKind::WhichVariant) return;
    for (const SweepSlice& slice : everySlice(resultSet)) {
        const Headline headline(resultSet, slice);
        SCOPED_TRACE(resultSet.atLabel(slice.focus) + ": " + headline.text);
        const Chart bars = makeChart(resultSet, slice, View::Breakdown);
        const auto* const rows = std::get_if<RowChart>(&bars.body);
        const std::vector<std::string> first =
            rows != nullptr ? unbeatenBars(resultSet, *rows) : std::vector<std::string>();
        if (first.empty()) continue;
        EXPECT_EQ(headline.isTie, first.size() > 1);
        EXPECT_THAT(first, IsSupersetOf(headline.named));
        EXPECT_EQ(headline.named.size() == first.size(), headline.namesAll);
        expectQuizAgrees(resultSet, slice, first);
        if (slice.timing == Timing::Region) expectRooflineAgrees(resultSet, slice);
    }
}

TEST(Agreement, HoldsInEveryShippedRecording) {
    const std::vector<std::filesystem::path> paths = recordingsIn(demoFolder());
    ASSERT_GE(paths.size(), 15);
    for (const std::filesystem::path& path : paths) {
        SCOPED_TRACE(path.filename());
        const RecordingPtr recording = demo(path);
        const ResultSet whole({{recording}});
        expectAgreement(whole);
        const std::vector<std::string>& usual = whole.descriptor().presets.front().variants;
        if (requestOf(whole).variants.size() > usual.size()) expectAgreement(ResultSet({{recording}}, {usual}));
    }
}

TEST(Agreement, HoldsInEveryStepOfEveryLesson) {
    for (const ShippedLesson& shipped : shippedLessons()) {
        const OpenedLesson opened = openLesson(shipped.path, catalogue());
        for (const Step& step : opened.lesson.steps) {
            SCOPED_TRACE(step.question);
            const RecordingPtr run = opened.usable.find(*step.descriptor, step.request);
            expectAgreement(ResultSet({{run}}));
            EXPECT_THAT(resultSlide(step, 0, step.request, run).outcome, Not(HasSubstr("A tie")))
                << "noise must not decide a shipped question";
        }
    }
}

TEST(Agreement, EveryRecordingOpensWithItsBarsOnTheHeadlinesMeasure) {
    for (const std::filesystem::path& path : recordingsIn(demoFolder())) {
        const ViewState viewState = makeViewState({{demo(path)}}, {});
        for (const RowChart::Bar& bar : std::get<RowChart>(viewState.breakdown.body).bars)
            EXPECT_EQ(bar.mark.value, timeNs((*viewState.resultSet)[*bar.mark.point], viewState.slice.timing)) << path;
    }
}

TEST(Agreement, TheTunedKernelTiesWithCublasAndIsNotFastestThroughout) {
    const ResultSet resultSet({{demo(*demoPath("matmul"))}},
                              {{"naive", "tuned", "cublas"}, {{"precision", {"float"}}}});
    const SweepSlice slice = fitSlice(resultSet, {.focus = {{"n", 2048}}});
    EXPECT_THAT(Headline(resultSet, slice).text,
                HasSubstr("cuBLAS and Tuned kernel are level at n = 2048, within noise"));
    const Step step = tourOf(resultSet, slice, resultSet.descriptor(), requestOf(resultSet));
    EXPECT_EQ(step.prompt, "Which is fastest at n = 2048?");
    EXPECT_EQ(resultSlide(step, 0, step.request, resultSet.runs().front().recording).outcome,
              "A tie: **B** Tuned kernel and **C** cuBLAS");
}

TEST(Agreement, TheNoiseOfCopiesRanksNoTranspose) {
    const ResultSet resultSet({{demo(*demoPath("transpose"))}});
    for (const Value& n : resultSet.valuesOf("n")) {
        const Headline headline(resultSet, fitSlice(resultSet, {.focus = {{"n", n}}, .timing = Timing::EndToEnd}));
        EXPECT_TRUE(headline.isTie) << headline.text;
    }
}

TEST(Agreement, MatmulsRooflineStandsOnTheBytesThatWereCounted) {
    const ResultSet resultSet({{demo(*demoPath("matmul"))}}, {{"naive", "tiled", "tuned"}, {{"precision", {"float"}}}});
    const Chart chart = makeChart(resultSet, fitSlice(resultSet, {.focus = {{"n", 8192}}}), View::Roofline);
    const auto& roofline = std::get<RooflineChart>(chart.body);
    ASSERT_EQ(roofline.series.size(), 3);
    EXPECT_NEAR(roofline.series[0].mark.x, 8, 0.2);
    EXPECT_NEAR(roofline.series[1].mark.x, 8, 0.2);
    EXPECT_NEAR(roofline.series[2].mark.x, 377, 1);
    EXPECT_NEAR(roofline.bestIntensity.value(), 1365, 1);
}

TEST(Agreement, CountersOfOneSolveDoNotStandForMany) {
    const ResultSet resultSet({{demo(*demoPath("launch-modes"))}});
    for (const PointId id : resultSet.points()) {
        const Point& point = resultSet[id].point;
        const bool whole = point.variant != "graph" && point.settings.at("solves") == Value(1);
        EXPECT_EQ(countedDramBytes(resultSet[id]).has_value(), whole) << resultSet.pointLabel(id);
    }
}

}  // namespace
}  // namespace warpglass::testing

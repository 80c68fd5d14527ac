#include "app/grading/grades.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/analysis/reports/build_reports.h"
#include "app/analysis/results/timing.h"
#include "profiling/table/html.h"
#include "profiling/table/units.h"
#include "profiling/table/writers.h"
#include "support/build.h"
#include "support/find_by_name.h"
#include "support/sentence_text.h"
#include "support/user_error.h"

namespace warpglass::grading {
namespace {

using analysis::Timing;

constexpr auto gradesPageText = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 15px/1.45 system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em; color: #1b1f27; }}
table {{ border-collapse: collapse; width: 100%; }}
th, td {{ text-align: left; vertical-align: top; padding: 0.4em 0.7em; border-bottom: 1px solid #d9dce3; }}
td {{ overflow-wrap: anywhere; }}
.short {{ white-space: nowrap; text-align: right; }}
.name {{ min-width: 11em; }}
.ok {{ color: #0b7040; }}
.wrong, .failed {{ color: #b3261e; }}
pre {{ white-space: pre-wrap; margin: 0.3em 0; font-size: 13px; }}
summary, footer {{ color: #5b6270; }}
footer {{ margin-top: 2em; }}
</style>
</head>
<body>
<h1>{title}</h1>
<p>{summary}</p>
<table>
<thead><tr><th class="short">Rank</th><th>Submission</th><th>Status</th><th class="short">Median</th><th class="short">Of the best's speed</th><th>Feedback</th></tr></thead>
<tbody>
{rows}</tbody>
</table>
<footer>Made with Warpglass {version}.</footer>
</body>
</html>
)";

std::string withoutPrefix(std::string text, const std::string& prefix) {
    for (std::size_t at = 0; !prefix.empty() && (at = text.find(prefix, at)) != std::string::npos;)
        text.erase(at, prefix.size());
    return text;
}

std::optional<double> relativeSpeedOf(const Grade& grade, const Grading& grading) {
    return grade.medianNs > 0 && grading.best ? std::optional(grading.best->medianNs / *grade.medianNs) : std::nullopt;
}

/// Whether the confidence intervals of two timed submissions overlap.
bool isTie(const Grade& faster, const Grade& slower) {
    return *faster.medianNs * (1 + faster.noise.value_or(0)) >= *slower.medianNs * (1 - slower.noise.value_or(0));
}

std::string timeWithNoise(const Grade& grade) {
    return readableTime(*grade.medianNs) + (grade.noise ? fmt::format(" ±{:.1f} %", 100 * *grade.noise) : "");
}

std::string gradingSummary(const Grading& grading) {
    const auto right = std::ranges::count(grading.grades, Status::Ok, &Grade::status);
    std::string summary = fmt::format("{} of {} {} right.", right, counted(grading.grades.size(), "submission"),
                                      right == 1 ? "is" : "are");
    if (grading.ungraded > 0)
        addSentence(summary, fmt::format("{} more {} not been graded.", grading.ungraded,
                                         grading.ungraded == 1 ? "has" : "have"));
    if (!grading.where.empty()) addSentence(summary, fmt::format("The times are at {}.", grading.where));
    if (grading.best) {
        addSentence(summary, fmt::format("The best variant, {}, takes {}.", grading.best->name,
                                         readableTime(grading.best->medianNs)));
    } else if (grading.finished) {
        addSentence(summary, "No variant of the experiment's own gave a time to compare with.");
    }
    addSentence(summary, fmt::format("The seed is {}.", grading.seed));
    return summary;
}

std::string feedbackOf(const Grade& grade) {
    std::string text;
    for (const std::string& line : grade.feedback) text += line + '\n';
    return text;
}

/// Gradescope's results.json, with a test of one point for each submission.
std::string gradescopeResults(const Grading& grading) {
    using Json = nlohmann::ordered_json;
    Json results{{"extra_data", {{"grader", "Warpglass"}, {"seed", grading.seed}}},
                 {"score", std::ranges::count(grading.grades, Status::Ok, &Grade::status)},
                 {"output", gradingSummary(grading)},
                 {"output_format", "text"},
                 {"tests", Json::array()}};
    for (const Grade& grade : grading.grades) {
        const bool passed = grade.status == Status::Ok;
        const std::string verdict = passed ? fmt::format("Right. It takes {}.", readableTime(*grade.medianNs))
                                           : statusName(grade.status) + ": " + grade.reason;
        results["tests"].push_back({{"name", grade.submission},
                                    {"score", passed ? 1 : 0},
                                    {"max_score", 1},
                                    {"status", passed ? "passed" : "failed"},
                                    {"output", verdict + '\n' + feedbackOf(grade)},
                                    {"output_format", "text"}});
    }
    // Gradescope grades one student at a time, and keeps the leaderboard itself.
    if (grading.grades.size() == 1 && grading.grades.front().medianNs)
        results["leaderboard"] =
            Json::array({{{"name", "Time (µs)"}, {"value", *grading.grades.front().medianNs / 1e3}, {"order", "asc"}}});
    return results.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

Grade gradeOf(const Recording& run, const std::string& variant, const std::string& prefix) {
    const Variant& described = run.descriptor().variant(variant);
    Grade grade{.status = Status::Ok};
    if (!contains(described.sources, described.method)) grade.method = described.method;
    std::vector<const RecordedPoint*> points;
    for (const auto& point : run.points()) {
        if (point->point.variant == variant) points.push_back(point.get());
    }
    if (points.empty()) return {.reason = "It was not run"};
    const auto bad =
        std::ranges::find_if(points, [](const RecordedPoint* point) { return point->status != Status::Ok; });
    if (bad != points.end()) {
        grade.status = (*bad)->status == Status::Wrong ? Status::Wrong : Status::Failed;
        grade.reason = withoutPrefix((*bad)->reason, prefix);
        if (points.size() > 1) grade.reason = "At" + toString(Point{"", (*bad)->point.settings}) + ": " + grade.reason;
    } else {
        const RecordedPoint* const timed = std::ranges::max(points, {}, [](const RecordedPoint* point) {
            return std::pair(point->work.amount, -*timeNs(*point, Timing::Region));
        });
        grade.medianNs = timeNs(*timed, Timing::Region);
        grade.noise = uncertainty(*timed, Timing::Region);
        if (timed->work.arithmetic == Arithmetic::Tf32Tensor)
            grade.reason = "It declares TF32, and is held to that precision";
    }

    for (const auto& build : run.builds()) {
        if (build->file != described.sources.front()) continue;
        for (const Diagnostic& diagnostic : build->diagnostics)
            grade.feedback.push_back(withoutPrefix(analysis::CompilerMessage{diagnostic}.described(), prefix));
        for (const KernelResources& kernel : build->kernels) {
            grade.feedback.push_back(fmt::format(
                "{}: {}, {} of shared memory, {} spilled", kernel.name, counted(kernel.registers, "register"),
                readableAmount(kernel.sharedBytes, "B"), readableAmount(kernel.spillBytes, "B")));
        }
        break;
    }
    if (!points.front()->output.empty()) grade.feedback.push_back("It printed:\n" + points.front()->output);
    return grade;
}

std::optional<BestVariant> bestOf(const Recording& run) {
    std::optional<BestVariant> best;
    for (const Variant& variant : run.descriptor().variants) {
        const std::optional<double> ns = variant.upperBound ? std::nullopt : gradeOf(run, variant.name, "").medianNs;
        if (ns && (!best || *ns < best->medianNs)) best = {variant.name, *ns};
    }
    return best;
}

Table gradesTable(const Grading& grading) {
    Table table{"grades",
                "Grades",
                {{"submission", "Submission"},
                 {"status", "Status"},
                 {"reason", "Reason"},
                 {"median_ns", "Median", Unit::Nanoseconds},
                 {"relative_speed", "Of the best's speed", Unit::Ratio}},
                {},
                gradingSummary(grading)};
    for (const Grade& grade : grading.grades)
        table.rows.push_back({grade.submission, statusName(grade.status), grade.reason, cellOf(grade.medianNs),
                              cellOf(relativeSpeedOf(grade, grading))});
    return table;
}

std::string gradesPage(const Grading& grading) {
    std::vector<Grade> ranked = grading.grades;
    std::ranges::stable_sort(ranked, {}, [](const Grade& grade) { return std::pair(grade.status, grade.medianNs); });
    std::string rows;
    int place = 0;
    int rank = 0;
    const Grade* firstOfRank = nullptr;
    for (const Grade& grade : ranked) {
        if (++place; grade.medianNs && (firstOfRank == nullptr || !isTie(*firstOfRank, grade))) {
            rank = place;
            firstOfRank = &grade;
        }
        const std::optional<double> speed = relativeSpeedOf(grade, grading);
        rows += fmt::format(
            "<tr><td class=\"short\">{0}</td><td class=\"name\">{1}</td><td class=\"short {2}\">{2}</td><td "
            "class=\"short\">{3}</td><td class=\"short\">{4}</td><td>{5}{6}</td></tr>\n",
            grade.medianNs ? std::to_string(rank) : "", htmlText(grade.submission), statusName(grade.status),
            grade.medianNs ? timeWithNoise(grade) : "", speed ? fmt::format("{:.3g} %", 100 * *speed) : "",
            htmlText(grade.reason.empty() ? grade.method : grade.reason),
            grade.feedback.empty()
                ? ""
                : "<details><summary>Details</summary><pre>" + htmlLines(feedbackOf(grade)) + "</pre></details>");
    }
    return fmt::format(gradesPageText, fmt::arg("title", htmlText("Grades for " + grading.experiment)),
                       fmt::arg("summary", htmlText(gradingSummary(grading))), fmt::arg("rows", rows),
                       fmt::arg("version", build::version));
}

std::string gradesFile(const Grading& grading, const std::string& extension) {
    if (extension == ".html") return gradesPage(grading);
    if (extension == ".json") return gradescopeResults(grading);
    if (extension != ".csv") throw UserError("Grades go into a .csv, an .html or a .json file");
    return findTableWriter(extension)->write(gradesTable(grading));
}

}  // namespace warpglass::grading

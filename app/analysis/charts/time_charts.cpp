#include "app/analysis/charts/time_charts.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "profiling/steps/job_tables.h"
#include "profiling/steps/straggler.h"
#include "profiling/table/units.h"
#include "profiling/timeline/labels.h"
#include "support/statistics.h"

namespace warpglass::analysis {
namespace {

using findings::Cause;

SeriesColour colourOfCause(Cause cause) {
    using Of = SeriesColour::Of;
    // In the order of Cause. The indices are of the variants' palette.
    constexpr std::array<SeriesColour, findings::causeCount> colours{{{Of::Compute},
                                                                      {Of::Compute, 1},
                                                                      {.index = 6},
                                                                      {Of::CopyIn},
                                                                      {.index = 11},
                                                                      {.index = 3},
                                                                      {Of::CopyOut},
                                                                      {.index = 4},
                                                                      {.index = 7},
                                                                      {.index = 1},
                                                                      {.index = 2},
                                                                      {.index = 8},
                                                                      {.index = 12},
                                                                      {Of::StartUp},
                                                                      {.index = 9},
                                                                      {.index = 10},
                                                                      {.index = 0},
                                                                      {.index = 5},
                                                                      {Of::Waiting}}};
    return colours[static_cast<std::size_t>(cause)];
}

std::vector<RowChart::Segment> segmentsOf(const steps::RankTime& time) {
    return {{"Compute", colourOfCause(Cause::Compute), time.computeNs},
            {"Exposed communication", colourOfCause(Cause::Communication), time.communicationNs},
            {"Copies", colourOfCause(Cause::Copy), time.copyNs},
            {"Idle", colourOfCause(Cause::Remainder), time.idleNs}};
}

RowChart::Bar stackedBar(std::string label, const std::string& heading, const steps::RankTime& time) {
    RowChart::Bar bar{
        .label = std::move(label), .valueText = readableTime(time.totalNs()), .segments = segmentsOf(time)};
    std::erase_if(bar.segments, [](const RowChart::Segment& segment) { return segment.value <= 0; });
    bar.mark = {.value = time.totalNs(), .tooltip = heading + ": " + bar.valueText};
    for (const RowChart::Segment& segment : bar.segments)
        bar.mark.tooltip += fmt::format("\n{}: {}", segment.name, readableTime(segment.value));
    return bar;
}

std::vector<RowChart::Segment> legendAmong(const std::vector<RowChart::Bar>& bars) {
    std::vector<RowChart::Segment> legend = segmentsOf({});
    std::erase_if(legend, [&](const RowChart::Segment& item) {
        return std::ranges::none_of(bars, [&](const RowChart::Bar& bar) {
            return std::ranges::count(bar.segments, item.name, &RowChart::Segment::name) > 0;
        });
    });
    return legend;
}

void drawSteps(Chart& chart, const steps::Job& job) {
    constexpr std::size_t maxColumns = 300;
    const steps::Rank& rank = *steps::leadingRank(job);
    chart.body = Chart::Empty{steps::stepSourceNote(rank)};
    if (rank.steps.empty()) return;
    if (job.ranks.size() > 1) chart.title += " of " + job.labelOf(rank);

    const Spread steady = spreadOf(steps::steadyDurationsNs(rank));
    const std::size_t perColumn = (rank.steps.size() + maxColumns - 1) / maxColumns;
    ColumnChart body{.xLabel = perColumn > 1 ? fmt::format("Step (the slowest of every {})", perColumn) : "Step",
                     .guideNs = steady.median,
                     .guideLabel = "median " + readableTime(steady.median),
                     .topNs = std::min(steady.max, 4 * steady.median)};
    for (std::size_t first = 0; first < rank.steps.size(); first += perColumn) {
        const std::span group = std::span(rank.steps).subspan(first, std::min(perColumn, rank.steps.size() - first));
        const steps::Step& step =
            *std::ranges::max_element(group, {}, [](const steps::Step& one) { return one.span.lengthNs(); });
        RowChart::Bar& column = body.columns.emplace_back(
            stackedBar(std::to_string(step.number),
                       fmt::format("Step {} ({})", step.number, steps::phaseName(step.phase)), step.time));
        // The host may have begun the step before the one before it ended.
        column.mark.span = {
            std::min(step.span.startNs, step.work.events > 0 ? step.work.span.startNs : step.span.startNs),
            step.span.endNs};
        body.emphasis.push_back(step.phase == steps::StepPhase::Slow ? ColumnChart::Emphasis::Flagged
                                : step.isSteady()                    ? ColumnChart::Emphasis::Plain
                                                                     : ColumnChart::Emphasis::Pale);
    }
    body.paleLabel = "Warm-up or incomplete";
    body.flagLabel = "Slow";
    body.legend = legendAmong(body.columns);
    chart.body = std::move(body);
}

void drawSplit(Chart& chart, const findings::Account& account) {
    if (account.parts.empty()) return;
    if (account.steps > 0) chart.title = "Where a step's time goes";
    const double wholeNs = account.perStepNs(account.span.lengthNs());
    RowChart::Bar whole{
        .label = account.steps > 1
                     ? fmt::format("Mean of {} steady steps", readableCount(static_cast<std::int64_t>(account.steps)))
                 : account.ofRange ? "The selected range"
                                   : "The whole run",
        .valueText = readableTime(wholeNs),
        .mark = {.value = wholeNs}};
    if (!account.rank.empty()) whole.label += " (" + account.rank + ")";
    whole.mark.tooltip = whole.label + ": " + whole.valueText;
    RowChart body{.axis = {.label = "Time", .unit = Unit::Nanoseconds}};
    for (const findings::Part& part : account.parts) {
        const double ns = account.perStepNs(part.ns);
        const std::string text =
            fmt::format("{} · {}", readableTime(ns), timeline::readableBusyShare(account.percentOf(part.ns) / 100));
        whole.segments.push_back({part.label, colourOf(account, part), ns});
        whole.mark.tooltip += fmt::format("\n{}: {}", part.label, text);
        if (account.percentOf(part.ns) < 1) continue;
        RowChart::Bar& bar =
            body.bars.emplace_back(RowChart::Bar{.label = part.label,
                                                 .valueText = text,
                                                 .seriesColour = colourOf(account, part),
                                                 .mark = {.value = ns, .tooltip = part.label + ": " + text}});
        if (part.costliest.lengthNs() > 0) bar.mark.span = {part.costliest.startNs, part.costliest.endNs};
    }
    if (body.bars.size() < account.parts.size()) chart.footnote = "Parts under 1 % are only in the first bar.";
    body.bars.insert(body.bars.begin(), std::move(whole));
    chart.body = std::move(body);
}

void drawRanks(Chart& chart, const steps::Job& job) {
    constexpr std::size_t maxRows = 8;
    chart.body =
        Chart::Empty{"This trace has one rank on one GPU. Open the files of all ranks together, or their folder."};
    if (job.ranks.size() < 2) return;
    const bool perStep = std::ranges::none_of(job.ranks, [](const steps::Rank& rank) { return rank.steps.empty(); });
    if (perStep) chart.title = "Each rank's mean steady step";
    const std::optional<steps::Straggler> straggler = steps::stragglerOf(job);
    ColumnChart body{.xLabel = "Rank", .flagLabel = "Straggler"};
    for (const steps::Rank& rank : job.ranks) {
        const bool straggles = straggler && &rank == &job.ranks[straggler->index];
        const std::string label = job.labelOf(rank) + (straggles ? " (straggler)" : "");
        const steps::RankTime time = perStep ? steps::timeOf(rank) : steps::timeOf(rank.work);
        body.columns.push_back(stackedBar(job.ranks.size() > maxRows ? std::to_string(rank.rank) : label,
                                          rank.gpuName.empty() ? label : label + ", " + rank.gpuName, time));
        body.emphasis.push_back(straggles ? ColumnChart::Emphasis::Flagged : ColumnChart::Emphasis::Plain);
        body.topNs = std::max(body.topNs, time.totalNs());
    }
    body.legend = legendAmong(body.columns);
    chart.footnote = steps::ranksNote(job);
    if (job.ranks.size() > maxRows) {
        chart.body = std::move(body);
    } else {
        chart.body = RowChart{.axis = {.label = "Time", .unit = Unit::Nanoseconds},
                              .bars = std::move(body.columns),
                              .legend = std::move(body.legend)};
    }
}

}  // namespace

SeriesColour colourOf(const findings::Account& account, const findings::Part& part) {
    // The host's code can be several parts, which stand side by side.
    constexpr int neutral = 13;
    const auto first = std::ranges::find(account.parts, part.cause, &findings::Part::cause);
    return (&part - &*first) % 2 == 1 ? SeriesColour{.index = neutral} : colourOfCause(part.cause);
}

std::vector<NamedChart> timeCharts(const TraceSource& source, const FindingsReport& report) {
    const steps::Job& job = *report.job;
    const std::string whyEmpty = source.trace.eventCount() > 0 ? "No GPU work was traced." : source.whyEmpty;
    const auto named = [&](std::string_view name, const char* tab, const char* title) {
        return NamedChart{std::string(name), tab, emptyChart(source, title, whyEmpty)};
    };
    std::vector<NamedChart> charts{named(steps::stepsReport.name, "Steps", "Steps"),
                                   named(findings::splitName, "Time split", "Where the time goes"),
                                   named(steps::ranksReport.name, "Ranks", "Each rank's time"),
                                   named(steps::operatorsReport.name, "Flame graph", "GPU time by operator")};
    if (report.ofRange) charts.back().chart.title += " in the range";
    if (job.ranks.empty()) return charts;
    drawSteps(charts[0].chart, job);
    drawSplit(charts[1].chart, report);
    drawRanks(charts[2].chart, job);
    charts[3].chart.body = Chart::Empty{steps::operatorsNote(job.operators)};
    if (steps::hasOperators(job.operators)) charts[3].chart.body = FlameChart{{report.job, &job.operators}};
    return charts;
}

}  // namespace warpglass::analysis

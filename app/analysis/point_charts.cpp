#include "app/analysis/point_charts.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "app/analysis/capitalised.h"
#include "app/analysis/metric.h"
#include "profiling/table/units.h"
#include "support/lookup.h"

namespace warpglass {
namespace {

using Segment = RowChart::Segment;

RowChart rowsAtFocus(const Study& study, const Lens& lens, const Metric& metric) {
    RowChart rows{metric.column()};
    for (const PointId id : pointsAt(study, lens.focus)) {
        const std::optional<Mark> mark = metric.mark(id);
        if (!mark) continue;
        rows.bars.push_back({.label = study.seriesLabel(id),
                             .valueText = readable(mark->value, rows.axis),
                             .ink = {.index = study.inkOf(study[id].point.variant)},
                             .mark = *mark});
    }
    return rows;
}

Chart atFocus(const Study& study, const Lens& lens, std::string title, RowChart rows) {
    const std::string focus = study.sweptLabel(lens.focus);
    return {.title = std::move(title), .subtitle = focus.empty() ? "" : "at " + focus, .body = std::move(rows)};
}

/// `phaseNames` gives each phase of the timed region its shade, the same for all variants.
std::vector<Segment> partsOf(const Measurement& measurement, Timing timing, std::vector<std::string>& phaseNames) {
    std::vector<Segment> parts;
    double countedNs = 0;
    const auto add = [&](const std::string& name, Ink ink, double ns) {
        if (ns <= 0) return;
        parts.push_back({name, ink, ns});
        countedNs += ns;
    };
    if (timing == Timing::Cold)
        add("Start-up and allocation", {Ink::Of::StartUp}, measurement.coldNs.value_or(0) - measurement.endToEndNs);
    const double startUpNs = countedNs;
    if (timing != Timing::Region) add("Copy in", {Ink::Of::CopyIn}, measurement.uploadNs);
    for (const PhaseTime& phase : measurement.phases) {
        if (phase.name == "copy in" || phase.name == "copy out") {
            add(capitalised(phase.name), {phase.name == "copy in" ? Ink::Of::CopyIn : Ink::Of::CopyOut}, phase.ns);
            continue;
        }
        if (!contains(phaseNames, phase.name)) phaseNames.push_back(phase.name);
        add(capitalised(phase.name),
            {Ink::Of::Compute, static_cast<int>(std::ranges::find(phaseNames, phase.name) - phaseNames.begin())},
            phase.ns);
    }
    if (timing != Timing::Region) {
        // What the host waits beyond the GPU's own time. Medians do not add up exactly, so a sliver is no news.
        const double waitingNs = measurement.endToEndNs - (countedNs - startUpNs) - measurement.downloadNs;
        if (waitingNs > 0.02 * measurement.endToEndNs) add("Launch and wait", {Ink::Of::Waiting}, waitingNs);
        add("Copy out", {Ink::Of::CopyOut}, measurement.downloadNs);
    }
    return parts;
}

}  // namespace

Chart barChart(const Study& study, const Lens& lens, View view) {
    const Metric metric(study, view, lens.timing);
    RowChart rows = rowsAtFocus(study, lens, metric);
    std::string credit;
    for (const PublishedRow& row : publishedRows(study)) {
        const std::optional<Mark> mark = metric.mark(row);
        const auto ours = std::ranges::find_if(rows.bars, [&](const RowChart::Bar& bar) {
            return bar.mark.point && row.matches(study[*bar.mark.point].point);
        });
        if (!mark || ours == rows.bars.end()) continue;
        rows.bars.insert(ours + 1, {seriesLabel(study, row), readable(mark->value, rows.axis), ours->ink, true, *mark});
        credit = fmt::format("{}: {}.", publishedLabel(*row.publication), row.publication->source);
    }
    Chart chart = atFocus(study, lens, metric.title(), std::move(rows));
    chart.footnote = credit;
    return chart;
}

Chart spreadChart(const Study& study, const Lens& lens) {
    const Metric metric(study, View::Samples, Timing::Region);
    RowChart rows = rowsAtFocus(study, lens, metric);
    rows.axis = {.label = "Above or below the variant's own median", .unit = Unit::Percent};
    rows.boxes = true;
    for (RowChart::Bar& bar : rows.bars) {
        for (double& sample : bar.mark.samples) sample = 100 * (sample / bar.mark.value - 1);
    }
    return atFocus(study, lens, metric.title(), std::move(rows));
}

Chart breakdownChart(const Study& study, const Lens& lens) {
    RowChart rows = rowsAtFocus(study, lens, Metric(study, View::Time, lens.timing));
    rows.axis.label = Metric(study, View::Time, lens.timing).title();
    std::vector<std::string> phaseNames;
    for (RowChart::Bar& bar : rows.bars) {
        bar.segments = partsOf(study[*bar.mark.point].measurement, lens.timing, phaseNames);
        bar.mark.tooltip = fmt::format("{}: {}", study.pointLabel(*bar.mark.point), bar.valueText);
        for (const Segment& part : bar.segments) {
            bar.mark.tooltip += fmt::format("\n{}: {} ({:.0f} %)", part.name, readableTime(part.value),
                                            100 * part.value / bar.mark.value);
            if (findNamed(rows.legend, part.name) == nullptr) rows.legend.push_back(part);
        }
    }
    // In the order that the parts happen.
    const auto place = [](const Segment& part) {
        constexpr std::array order{Ink::Of::StartUp, Ink::Of::CopyIn, Ink::Of::Compute, Ink::Of::Waiting,
                                   Ink::Of::CopyOut};
        return std::pair(std::ranges::find(order, part.ink.of) - order.begin(), part.ink.index);
    };
    std::ranges::sort(rows.legend, {}, place);
    return atFocus(study, lens, "Where the time goes", std::move(rows));
}

}  // namespace warpglass

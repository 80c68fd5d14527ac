#include "app/analysis/counted/counted_charts.h"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "app/analysis/counted/counted_kernels.h"
#include "app/analysis/lines/line_reports.h"
#include "profiling/symbols/symbol.h"
#include "profiling/table/units.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

std::span<const CountedKernel> drawnKernels(const TraceSource& source) {
    constexpr std::size_t maxDrawn = 10;
    const std::vector<CountedKernel>& kernels = source.counted->kernels;
    return std::span(kernels).first(std::min(kernels.size(), maxDrawn));
}

Chart countedChart(const TraceSource& source, std::string title, std::string whyEmpty) {
    const std::size_t drawn = drawnKernels(source).size();
    const std::size_t all = source.counted->kernels.size();
    if (drawn < all) title += fmt::format(": the longest {} of {}", drawn, all);
    return emptyChart(source, std::move(title), std::move(whyEmpty));
}

/// A kernel has the same colour in both charts.
SeriesColour colourOfKernel(const TraceSource& source, const CountedKernel& kernel) {
    return {.index = static_cast<int>(&kernel - source.counted->kernels.data())};
}

double dramRateOf(const CountedKernel& kernel) {
    return 1e9 * *kernel.dramBytes / kernel.limit->measuredNs;
}

std::string rooflineTip(const CountedKernel& kernel) {
    return fmt::format("{:.160}\n{}\nCounted in DRAM: {}, at {}", kernel.profile.name, describe(*kernel.limit),
                       readableAmount(*kernel.dramBytes, "B"), readableAmount(dramRateOf(kernel), "B/s"));
}

/// Logarithmic axes have no place for no arithmetic, or for no bytes.
bool hasPlaceUnderRoof(const CountedKernel& kernel) {
    return kernel.hasRoofline() && kernel.flops > 0 && kernel.dramBytes >= 1;
}

RooflineChart kernelsUnderRoofs(const TraceSource& source) {
    RooflineChart chart{.xLabel = "FLOP per byte that DRAM moved"};
    std::set<std::string> roofs;
    for (const CountedKernel& kernel : drawnKernels(source)) {
        if (!hasPlaceUnderRoof(kernel)) continue;
        const RooflineLimit& limit = *kernel.limit;
        if (roofs.insert(limit.units).second) {
            chart.roofs.push_back({roofs.size() == 1 ? "Memory " + readableAmount(limit.bytesPerSecond, "B/s") : "",
                                   limit.units + ' ' + readableAmount(limit.flopsPerSecond, "FLOP/s"),
                                   limit.bytesPerSecond, limit.flopsPerSecond});
        }
        Mark mark{.x = *kernel.flops / *kernel.dramBytes, .value = 1e9 * *kernel.flops / limit.measuredNs};
        mark.tooltip = fmt::format("{}\n{} at {}", rooflineTip(kernel), readableAmount(mark.value, "FLOP/s"),
                                   readableIntensity(mark.x));
        chart.series.push_back(
            {fmt::format("{} · {}", symbols::briefSymbol(kernel.profile.name), readableShare(limit.share())),
             colourOfKernel(source, kernel),
             mark,
             {},
             true});
    }
    return chart;
}

RowChart dramBars(const TraceSource& source) {
    RowChart rows{{.label = "DRAM bandwidth", .unit = Unit::Rate, .rateUnit = "B/s"}};
    for (const CountedKernel& kernel : drawnKernels(source)) {
        if (!kernel.hasRoofline()) continue;
        const double peak = kernel.limit->bytesPerSecond;
        if (rows.bars.empty()) {
            rows.bars.push_back({"Memory limit",
                                 readable(peak, rows.axis),
                                 {SeriesColour::Of::Waiting},
                                 /*published=*/true,
                                 {.value = peak, .tooltip = "DRAM's peak rate"}});
        }
        const double rate = dramRateOf(kernel);
        rows.bars.push_back({.label = symbols::briefSymbol(kernel.profile.name),
                             .valueText = fmt::format("{} · {}", readable(rate, rows.axis), readableShare(rate / peak)),
                             .seriesColour = colourOfKernel(source, kernel),
                             .mark = {.value = rate, .tooltip = rooflineTip(kernel)}});
    }
    return rows;
}

bool anyRooflineIn(const TraceSource& source) {
    return std::ranges::any_of(drawnKernels(source), &CountedKernel::hasRoofline);
}

}  // namespace

Chart replayedTimeChart(const TraceSource& source) {
    Chart chart = countedChart(source, "Replayed time", "No kernel's time was read.");
    RowChart rows{{.label = "Replayed time", .unit = Unit::Nanoseconds}};
    for (const CountedKernel& kernel : drawnKernels(source)) {
        const double ns = kernel.profile.totalNs;
        if (ns <= 0) continue;
        const std::string text = fmt::format("{} · {}", readableTime(ns), readableShare(ns / source.counted->totalNs));
        rows.bars.push_back({.label = symbols::briefSymbol(kernel.profile.name),
                             .valueText = text,
                             .seriesColour = colourOfKernel(source, kernel),
                             .mark = {.value = ns,
                                      .tooltip = fmt::format("{:.160}\n{}, in {}", kernel.profile.name, text,
                                                             countedLaunches(kernel.durationsNs.size()))}});
    }
    if (rows.bars.empty()) return chart;
    chart.footnote = "These are not the times of a normal run.";
    chart.body = std::move(rows);
    return chart;
}

Chart countedRooflineChart(const TraceSource& source) {
    const std::span<const CountedKernel> kernels = drawnKernels(source);
    Chart chart = countedChart(source, "Roofline", whyNoRoofline(kernels.front()));
    if (!anyRooflineIn(source)) return chart;
    const bool underRoofs = std::ranges::any_of(kernels, hasPlaceUnderRoof);
    std::vector<std::string> absent;
    for (const CountedKernel& kernel : kernels) {
        if (underRoofs ? !hasPlaceUnderRoof(kernel) : !kernel.hasRoofline())
            absent.push_back(symbols::briefSymbol(kernel.profile.name));
    }
    if (underRoofs) {
        chart.body = kernelsUnderRoofs(source);
        chart.footnote = "Replayed launches. Percentages are of the roof.";
    } else {
        chart.body = dramBars(source);
        chart.footnote = "Replayed launches. None has both arithmetic and DRAM traffic to place it under a roof.";
    }
    if (!absent.empty()) {
        addSentence(chart.footnote, fmt::format("Left out, with no counted FLOP or bytes: {}.",
                                                absent.size() > 2 ? counted(absent.size(), "kernel") : listed(absent)));
    }
    return chart;
}

Chart countedLinesChart(const TraceSource& source) {
    const std::vector<CountedKernel>& kernels = source.counted->kernels;
    const CountedKernel& kernel =
        *std::ranges::min_element(kernels, {}, [](const CountedKernel& one) { return one.margin.files.empty(); });
    Chart chart = linesChart(kernel.margin, source.counted->lines.files, symbols::briefSymbol(kernel.profile.name));
    chart.experiment = source.experiment;
    chart.hardware = source.hardware;
    return chart;
}

Chart firstCountedChart(const TraceSource& source) {
    return anyRooflineIn(source) ? countedRooflineChart(source) : replayedTimeChart(source);
}

Chart secondCountedChart(const TraceSource& source) {
    return anyRooflineIn(source) ? replayedTimeChart(source) : countedRooflineChart(source);
}

}  // namespace warpglass::analysis

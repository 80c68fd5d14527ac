#include "app/analysis/charts/roofline_chart.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include <fmt/ranges.h>

#include "app/analysis/charts/bar_charts.h"
#include "app/analysis/hardware/dram_traffic.h"
#include "app/analysis/hardware/roofline_limit.h"
#include "profiling/table/units.h"
#include "support/sentence_text.h"

namespace warpglass::analysis {
namespace {

std::set<std::string> gpusOf(const ResultSet& resultSet) {
    std::set<std::string> devices;
    for (const PointId id : resultSet.points()) {
        if (resultSet[id].measurement.onGpu) devices.insert(resultSet[id].device);
    }
    return devices;
}

/// " · H100" where the result set has ceilings of several GPUs, and otherwise nothing.
class DeviceSuffix {
public:
    explicit DeviceSuffix(const ResultSet& resultSet) : devices_(resultSet.cached<gpusOf>()) {}

    std::string operator()(const RecordedPoint& point) const {
        return devices_.size() > 1 ? " · " + shortDeviceName(point.device) : "";
    }

private:
    std::set<std::string> devices_;
};

/// Work that stayed in the cache altogether has no place on a logarithmic axis of its DRAM bytes.
bool hasCountedBytes(const RecordedPoint& point) {
    return countedDramBytes(point) >= 1;
}

std::optional<Mark> placed(const ResultSet& resultSet, PointId id) {
    const RecordedPoint& point = resultSet[id];
    const std::optional<RooflineLimit> bound = rooflineLimitOf(point);
    if (!bound) return std::nullopt;
    const double bandwidth = 1e9 * point.work.bytes / bound->measuredNs;
    Mark mark{.value = bandwidth,
              .point = id,
              .wrong = point.status == Status::Wrong,
              .tooltip = fmt::format("{}\n{}", resultSet.pointLabel(id), describe(*bound)),
              .fromCache = bound->fromCache};
    const bool computes = bound->flopsPerSecond > 0;
    if (computes) {
        mark.value = 1e9 * point.work.flops / bound->measuredNs;
        mark.tooltip += '\n' + readableAmount(mark.value, "FLOP/s");
    }
    const auto addBytes = [&](const char* which, double bytes) {
        mark.tooltip += fmt::format("\n{}: {}, at {}", which, readableAmount(bytes, "B"),
                                    readableAmount(1e9 * bytes / bound->measuredNs, "B/s"));
        if (!computes || bytes < 1) return;
        mark.x = point.work.flops / bytes;
        mark.tooltip += " and " + readableIntensity(mark.x);
    };
    addBytes("Least possible", point.work.bytes);
    if (const std::optional<double> moved = countedDramBytes(point)) addBytes("Counted in DRAM", *moved);
    return mark;
}

/// Of the points whose bytes are known in the same way.
std::vector<Mark> trailOf(const ResultSet& resultSet, const SweepSlice& slice, PointId of) {
    const bool counted = hasCountedBytes(resultSet[of]);
    std::vector<Mark> trail;
    for (const Value& value : axisValues(resultSet, slice)) {
        for (const PointId id : pointsAt(resultSet, slice, value)) {
            if (id.run != of.run || resultSet[id].point.variant != resultSet[of].point.variant) continue;
            if (hasCountedBytes(resultSet[id]) != counted) continue;
            if (const std::optional<Mark> mark = placed(resultSet, id); mark && mark->x > 0) trail.push_back(*mark);
        }
    }
    if (trail.empty() || std::abs(trail.back().x / trail.front().x - 1) < 0.01) return {};
    return trail;
}

RooflineChart underRoofs(const ResultSet& resultSet, const SweepSlice& slice, const std::vector<Mark>& marks) {
    const DeviceSuffix suffix(resultSet);
    RooflineChart chart;
    std::set<std::string> devices;
    std::set<std::pair<std::string, Arithmetic>> roofs;
    for (const Mark& mark : marks) {
        const RecordedPoint& point = resultSet[*mark.point];
        const RooflineLimit bound = *rooflineLimitOf(point);
        if (roofs.emplace(point.device, point.work.arithmetic).second) {
            const std::string slope = "Memory " + readableAmount(bound.bytesPerSecond, "B/s");
            chart.roofs.push_back(
                {devices.insert(point.device).second ? slope : "",
                 fmt::format("{} {}{}", bound.units, readableAmount(bound.flopsPerSecond, "FLOP/s"), suffix(point)),
                 bound.bytesPerSecond, bound.flopsPerSecond});
        }
        chart.series.push_back(
            {fmt::format("{} · {}", resultSet.seriesLabel(*mark.point), readableShare(bound.share())),
             {.index = resultSet.colourIndexOf(point.point.variant)},
             mark,
             trailOf(resultSet, slice, *mark.point),
             hasCountedBytes(point)});
        if (chart.series.back().counted) chart.bestIntensity = point.work.flops / point.work.bytes;
    }
    chart.xLabel = chart.bestIntensity ? "FLOP per byte that DRAM moved" : "FLOP per byte, at the least possible bytes";
    return chart;
}

std::string footnoteOf(const RooflineChart& chart, const SweepSlice& slice) {
    std::string note = chart.bestIntensity ? "Percentages are of the roof at the least possible bytes."
                                           : "Percentages are of the roof. DRAM bytes were not counted.";
    if (chart.bestIntensity && !std::ranges::all_of(chart.series, &RooflineChart::Series::counted))
        note += " Hollow marks have no count, and stand at the least possible.";
    if (std::ranges::any_of(chart.series, [](const auto& series) { return !series.trail.empty(); }))
        note += fmt::format(" Thin lines follow {}.", slice.axis);
    return note;
}

/// A bar is the bandwidth that did useful work, so that the fastest is the longest. What DRAM moved stands beside it.
RowChart bandwidthBars(const ResultSet& resultSet, const std::vector<Mark>& marks) {
    RowChart rows{{.label = "Bandwidth, of the least possible bytes", .unit = Unit::Rate, .rateUnit = "B/s"}};
    for (const Mark& mark : marks) {
        const RecordedPoint& point = resultSet[*mark.point];
        const RooflineLimit bound = *rooflineLimitOf(point);
        std::string text = fmt::format("{} · {}", readable(mark.value, rows.axis), readableShare(bound.share()));
        if (const std::optional<double> moved = countedDramBytes(point))
            text += " · DRAM " + readable(1e9 * *moved / bound.measuredNs, rows.axis);
        rows.bars.push_back({resultSet.seriesLabel(*mark.point),
                             text,
                             {.index = resultSet.colourIndexOf(point.point.variant)},
                             false,
                             mark});
    }
    markTies(rows, resultSet, Timing::Region);

    const DeviceSuffix suffix(resultSet);
    std::set<std::string> devices;
    for (auto bar = rows.bars.begin(); bar != rows.bars.end(); ++bar) {
        const RecordedPoint& point = resultSet[*bar->mark.point];
        if (!devices.insert(point.device).second) continue;
        const double ceiling = rooflineLimitOf(point)->bytesPerSecond;
        bar = std::next(rows.bars.insert(bar, {"Memory limit" + suffix(point),
                                               readable(ceiling, rows.axis),
                                               {SeriesColour::Of::Waiting},
                                               /*published=*/true,
                                               {.value = ceiling, .tooltip = "A large copy within the GPU's memory"}}));
    }
    return rows;
}

/// A limit this many times beyond every point would squeeze them all into a corner.
constexpr double farthestLimit = 30;

}  // namespace

Chart rooflineChart(const ResultSet& resultSet, const SweepSlice& slice) {
    Chart chart{.title = "Roofline", .subtitle = resultSet.atLabel(slice.focus)};
    std::vector<Mark> marks;
    std::string whyEmpty = "Nothing was timed here.";
    bool anyCpu = false;
    bool anyGpu = false;
    for (const PointId id : pointsAt(resultSet, slice.focus)) {
        const RecordedPoint& point = resultSet[id];
        if (!point.timed()) continue;
        if (std::optional<Mark> mark = placed(resultSet, id)) marks.push_back(std::move(*mark));
        (point.measurement.onGpu ? anyGpu : anyCpu) = true;
        if (point.measurement.onGpu || !anyGpu) whyEmpty = whyNoLimit(point);
    }
    if (marks.empty()) {
        chart.body = Chart::Empty{whyEmpty};
    } else if (std::ranges::all_of(marks, [](const Mark& mark) { return mark.x > 0; })) {
        RooflineChart body = underRoofs(resultSet, slice, marks);
        chart.footnote = footnoteOf(body, slice);
        chart.body = std::move(body);
    } else {
        chart.body = bandwidthBars(resultSet, marks);
        chart.footnote = "With no arithmetic, memory is the only ceiling. Bars count the least possible bytes.";
    }
    if (anyCpu && !marks.empty()) chart.footnote += " CPU variants are left out.";
    return chart;
}

std::vector<SweepChart::Limit> limitsOf(const ResultSet& resultSet, const SweepChart& sweep) {
    const bool ofTime = sweep.y.unit == Unit::Nanoseconds;
    const DeviceSuffix suffix(resultSet);
    std::map<std::pair<std::string, Arithmetic>, std::map<double, PointId>> held;
    double best = ofTime ? HUGE_VAL : 0;
    for (const SweepChart::Series& series : sweep.series) {
        for (const Mark& mark : series.marks) {
            best = ofTime ? std::min(best, mark.value) : std::max(best, mark.value);
            if (!mark.point || !rooflineLimitOf(resultSet[*mark.point])) continue;
            const RecordedPoint& point = resultSet[*mark.point];
            held[{point.device, point.work.arithmetic}].emplace(mark.x, *mark.point);
        }
    }

    std::vector<SweepChart::Limit> limits;
    for (const auto& [ceiling, points] : held) {
        SweepChart::Limit limit;
        std::vector<std::string> bounds;
        for (const auto& [x, id] : points) {
            const RooflineLimit bound = *rooflineLimitOf(resultSet[id]);
            const double value = ofTime ? bound.ns() : 1e9 * resultSet[id].work.amount / bound.ns();
            if (!(value > 0) || (ofTime ? best / value : value / best) > (sweep.logY ? farthestLimit : 3)) continue;
            if (std::ranges::count(bounds, bound.name()) == 0) bounds.emplace_back(bound.name());
            limit.label = capitalised(fmt::format("{} limit{}", fmt::join(bounds, "/"), suffix(resultSet[id])));
            limit.marks.push_back(
                {.x = x,
                 .value = value,
                 .tooltip = fmt::format("{} limit{}: {}\nFrom this GPU's measured ceilings", capitalised(bound.name()),
                                        suffix(resultSet[id]), readable(value, sweep.y))});
        }
        // Where memory is the limit throughout, every kind of arithmetic has the same line.
        const auto same = [&](const SweepChart::Limit& other) {
            return std::ranges::equal(other.marks, limit.marks, {}, &Mark::value, &Mark::value);
        };
        if (!limit.marks.empty() && std::ranges::none_of(limits, same)) limits.push_back(std::move(limit));
    }
    return limits;
}

}  // namespace warpglass::analysis

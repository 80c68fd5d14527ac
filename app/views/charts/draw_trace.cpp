#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "app/qt_strings.h"
#include "app/views/charts/canvas.h"
#include "app/views/timeline/timeline_painter.h"
#include "profiling/table/units.h"

namespace warpglass::views {
namespace {

Canvas::LegendItem legendItem(timeline::EventCategory category, const Theme& theme) {
    // In the order of EventCategory.
    constexpr std::array names{
        "Ranges", "API calls", "Kernels", "NCCL communication", "Copy in", "Copy out", "Memsets and other copies"};
    return {names[static_cast<std::size_t>(category)], colourOf(category, theme)};
}

std::vector<Canvas::LegendItem> legendOf(const std::set<timeline::EventCategory>& shades, const Theme& theme) {
    std::vector<Canvas::LegendItem> legend;
    legend.reserve(shades.size());
    for (const timeline::EventCategory category : shades) legend.push_back(legendItem(category, theme));
    return legend;
}

/// One GPU's bins, with their parts stacked. A bin that is busy throughout is as tall as the band.
void addBand(Canvas& canvas, const timeline::GpuUtilisation& activity, std::uint32_t number, const QRectF& band) {
    const auto& parts = activity.devices.at(number).parts;
    const std::size_t bins = parts.empty() ? 0 : parts.begin()->second.busyNs.size();
    const auto edgeOf = [&](std::size_t bin) {
        return std::round(band.left() + band.width() * static_cast<double>(bin) / static_cast<double>(bins));
    };
    std::vector<std::pair<QRectF, QColor>> pieces;
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const double startNs = static_cast<double>(bin) * activity.binNs;
        const QRectF column(edgeOf(bin), band.top(), edgeOf(bin + 1) - edgeOf(bin), band.height());
        analysis::Mark mark{.tooltip = fmt::format("GPU {}, {} to {}", number, readableTime(startNs),
                                                   readableTime(startNs + activity.binNs))};
        double foot = band.bottom();
        for (const auto& [category, part] : parts) {
            const Canvas::LegendItem item = legendItem(category, canvas.theme);
            const double share = part.busyNs[bin] / activity.binNs;
            // A bin with any work at all stays visible.
            const double height = std::max(share * band.height(), share > 0 && foot == band.bottom() ? 1.0 : 0.0);
            foot -= height;
            if (share > 0) pieces.emplace_back(QRectF(column.left(), foot, column.width(), height), item.colour);
            mark.tooltip +=
                fmt::format("\n{}: {}", item.label.toStdString(), readable(100 * share, {.unit = Unit::Percent}));
        }
        if (parts.size() > 1) mark.tooltip += "\nWork that overlaps counts once, under the first of these";
        canvas.addTarget(column, mark);
    }
    canvas.addPainter([pieces = std::move(pieces)](QPainter& painter) {
        painter.setRenderHint(QPainter::Antialiasing, false);  // or it leaves seams between the bins
        for (const auto& [rect, colour] : pieces) painter.fillRect(rect, colour);
    });
}

}  // namespace

void draw(Canvas& canvas, const analysis::TimelineChart& chart) {
    // An experiment's streams are alike, and what matters is how they lie against each other, so all stay in sight.
    const int leastLineHeight = chart.ofExperiment ? 4 : 14;
    constexpr int maxLineHeight = 52;
    std::set<timeline::EventCategory> shades;
    for (const auto& batch : chart.timeline->held()) {
        if (!batch) continue;
        std::ranges::transform(batch->operations, std::inserter(shades, shades.end()), [&](const Operation& operation) {
            return timeline::eventCategoryOf(*batch, operation);
        });
    }
    canvas.addLegend(legendOf(shades, canvas.theme));

    TimelineLayout layout;
    layout.setChart(chart);
    layout.setArea(canvas.room, leastLineHeight, maxLineHeight);
    if (layout.linesInSight().size() < layout.lines().size()) {
        layout.setArea(canvas.room.adjusted(0, 0, 0, -Canvas::lineHeight), leastLineHeight, maxLineHeight);
        canvas.addText(canvas.room, Qt::AlignBottom,
                       QString("The first %1 of %2 rows").arg(layout.linesInSight().size()).arg(layout.lines().size()),
                       canvas.theme.muted, canvas.font);
    }
    canvas.addPainter(
        [layout, &theme = canvas.theme](QPainter& painter) { TimelinePainter().paint(painter, layout, theme); });
}

void draw(Canvas& canvas, const timeline::GpuUtilisation& activity) {
    std::set<timeline::EventCategory> shades;
    for (const auto& [number, device] : activity.devices) {
        for (const auto& [category, part] : device.parts) shades.insert(category);
    }
    canvas.addLegend(legendOf(shades, canvas.theme));
    const bool several = activity.devices.size() > 1;
    canvas.addAxisTitles("Time since the first event", "Busy, %");

    // Several GPUs stand under each other, each in a band from 0 to 100.
    const auto nameOf = [&](std::uint32_t number) {
        const double share = activity.busyShare(activity.devices.at(number));
        return QString("GPU %1 · %2").arg(number).arg(qt(timeline::readableBusyShare(share)));
    };
    const Column percent{.unit = Unit::Number};
    const Scale y = linearScale(0, 100, std::clamp(canvas.room.height() / 40, 2, 5));
    int labelWidth = several ? 0 : canvas.widestTick(y, percent);
    for (const auto& [number, device] : activity.devices)
        labelWidth = std::max(labelWidth, several ? canvas.widthOf(nameOf(number)) + 2 : 0);
    Scale x = linearScale(0, activity.durationNs, std::clamp(canvas.room.width() / 100, 2, 10));
    x.high = std::max(activity.durationNs, 1.0);
    canvas.placeAxes(canvas.room.adjusted(labelWidth + 8, 10, -24, -22));
    canvas.setTicks(canvas.plot.xAxis, x, false, {.unit = Unit::Nanoseconds});
    if (!several) canvas.setTicks(canvas.plot.yAxis, y, false, percent);

    const QRectF inner = canvas.plot.axisRect()->rect();
    const double pitch = inner.height() / static_cast<double>(activity.devices.size());
    QRectF band(inner.topLeft(), QSizeF(inner.width(), several ? 0.88 * pitch : pitch));
    double freeFrom = 0;
    for (const auto& [number, device] : activity.devices) {
        if (several) {
            canvas.addPainter(
                [band, colour = canvas.theme.grid](QPainter& painter) { painter.fillRect(band, colour); });
        }
        const QRectF name(canvas.room.left(), band.center().y() - 7, labelWidth, 14);
        if (several && name.top() >= freeFrom) {
            canvas.addText(name, Qt::AlignVCenter, nameOf(number), canvas.theme.muted, canvas.font);
            freeFrom = name.bottom() - 2;
        }
        addBand(canvas, activity, number, band);
        band.translate(0, pitch);
    }
}

}  // namespace warpglass::views

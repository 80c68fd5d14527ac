#include "app/views/timeline/timeline_layout.h"

#include <algorithm>
#include <cmath>

#include <QFontMetrics>

#include "app/qt_strings.h"
#include "app/views/common/theme.h"

namespace warpglass::views {

void TimelineLayout::setChart(analysis::TimelineChart chart) {
    const bool sameLines =
        chart.timeline == chart_.timeline && chart.ofExperiment == chart_.ofExperiment && chart.lanes == chart_.lanes;
    chart_ = std::move(chart);
    if (sameLines) return;
    lines_ = timeline::linesOf(timeline(), chart_.ofExperiment, chart_.lanes);
    pinnedCount_ = std::ranges::count_if(lines_, &timeline::TimelineLine::pinned);

    constexpr int leastWidth = 104;  // so that the lanes of most traces begin at one place
    constexpr int gap = 22;          // with the mark of a lane that folds
    const QFontMetrics metrics(interfaceFont(12));
    labelWidth_ = leastWidth;
    for (const timeline::TimelineLine& line : lines_) {
        if (!line.label.empty()) labelWidth_ = std::max(labelWidth_, metrics.horizontalAdvance(qt(line.label)));
    }
    gaugesByProcess_.clear();
    const timeline::Gauges& all = timeline().gauges();
    const bool severalDevices = std::ranges::any_of(all, [](const auto& gauge) { return gauge.first.device > 0; });
    for (const auto& [id, gauge] : all) {
        // Libraries pin a few bytes for themselves, which is not worth a lane.
        constexpr double leastBytes = 1 << 20;
        if (id.kind > timeline::GaugeKind::DeviceMemory && gauge.peak() < leastBytes) continue;
        const GaugeLine& line =
            gaugesByProcess_[id.process].emplace_back(GaugeLine{id, gaugeLabel(id, severalDevices)});
        labelWidth_ = std::max(labelWidth_, metrics.horizontalAdvance(qt(line.label)));
    }
    labelWidth_ += gap;

    pausesByProcess_.clear();
    for (const StoredBatch& batch : timeline().trace().batches) {
        for (const Pause& pause : batch.summary().pauses) pausesByProcess_[pause.process].push_back(pause);
    }
}

const std::vector<Pause>& TimelineLayout::pausesOf(std::size_t line) const {
    static const std::vector<Pause> none;
    const auto found = pausesByProcess_.find(timeline().tracks()[lines_[line].track].id.lane.process);
    return found != pausesByProcess_.end() ? found->second : none;
}

void TimelineLayout::setArea(QRect area, int leastLineHeight, int maxLineHeight) {
    constexpr int leastGaugeHeight = 15;
    constexpr int maxGaugeHeight = 30;
    area_ = area;
    gaugeRows_ = 0;
    for (const auto& [process, lines] : gaugesByProcess_)
        gaugeRows_ = std::max(gaugeRows_, static_cast<int>(lines.size()));
    const int room = std::max(area.height() - rulerHeight, 0);
    gaugeHeight_ =
        std::clamp(room / std::max(gaugeRows_ + static_cast<int>(lines_.size()), 1), leastGaugeHeight, maxGaugeHeight);
    gaugeRows_ = std::min(gaugeRows_, room / 2 / gaugeHeight_);
    const int count = std::max(static_cast<int>(lines_.size()), 1);
    lineHeight_ = std::clamp(lanes().height() / count, leastLineHeight, maxLineHeight);
}

QRect TimelineLayout::lanes() const {
    return area_.adjusted(std::min(labelWidth_, area_.width() / 2), rulerHeight + gaugeRows_ * gaugeHeight_, 0, 0);
}

std::span<const TimelineLayout::GaugeLine> TimelineLayout::gauges() const {
    auto found = gaugesByProcess_.end();
    for (std::size_t line = pinnedCount_ + scroll_;
         line < lines_.size() && found == gaugesByProcess_.end() && gaugeRows_ > 0; ++line)
        found = gaugesByProcess_.find(timeline().tracks()[lines_[line].track].id.lane.process);
    if (found == gaugesByProcess_.end()) return {};
    return std::span(found->second).first(std::min<std::size_t>(found->second.size(), gaugeRows_));
}

QRect TimelineLayout::gaugeRect(std::size_t index) const {
    return {lanes().left(), area_.top() + rulerHeight + static_cast<int>(index) * gaugeHeight_, lanes().width(),
            gaugeHeight_};
}

const TimelineLayout::GaugeLine* TimelineLayout::gaugeAt(double y) const {
    const std::span<const GaugeLine> shown = gauges();
    const double index = (y - area_.top() - rulerHeight) / std::max(gaugeHeight_, 1);
    return index >= 0 && index < static_cast<double>(shown.size()) ? &shown[static_cast<std::size_t>(index)] : nullptr;
}

timeline::TimeScale TimelineLayout::scale() const {
    return {chart_.view, static_cast<double>(lanes().left()), lanes().width() - 1.0};
}

int TimelineLayout::topOf(std::size_t line) const {
    if (line >= pinnedCount_ && line < pinnedCount_ + scroll_) return lanes().top() - 2 * lineHeight_;
    return lanes().top() + static_cast<int>(line < pinnedCount_ ? line : line - scroll_) * lineHeight_;
}

std::optional<std::size_t> TimelineLayout::lineAt(double y) const {
    if (y < lanes().top() || y > lanes().bottom()) return std::nullopt;
    const auto slot = static_cast<std::size_t>((y - lanes().top()) / lineHeight_);
    const std::size_t line = slot < pinnedCount_ ? slot : slot + scroll_;
    return line < lines_.size() ? std::optional(line) : std::nullopt;
}

std::vector<std::size_t> TimelineLayout::linesInSight() const {
    std::vector<std::size_t> lines;
    for (int y = lanes().top(); const std::optional<std::size_t> line = lineAt(y); y += lineHeight_)
        lines.push_back(*line);
    return lines;
}

std::optional<std::size_t> TimelineLayout::lineOf(timeline::Place place) const {
    const auto found = std::ranges::find_if(
        lines_, [&](const timeline::TimelineLine& line) { return line.track == place.track && line.row == place.row; });
    if (found == lines_.end()) return std::nullopt;
    return found - lines_.begin();
}

std::vector<timeline::Block> TimelineLayout::blocksIn(std::size_t line,
                                                      std::vector<timeline::BlockSlice>* slices) const {
    const std::size_t track = lines_[line].track;
    const std::size_t row = lines_[line].row;
    return timeline::blocksOf(
        timeline(), timeline().tracks()[track].rows[row], scale(),
        chart_.highlights ? chart_.highlights->positionsIn(track, row) : std::span<const std::uint32_t>(), slices);
}

double TimelineLayout::xOf(std::int64_t ns) const {
    constexpr double beyond = 2000;
    return std::clamp(scale().xOf(ns), area_.left() - beyond, area_.right() + beyond);
}

QRect TimelineLayout::rectOf(std::size_t line, timeline::TimeSpan span) const {
    const auto left = static_cast<int>(std::lround(xOf(span.startNs)));
    const auto right = static_cast<int>(std::lround(xOf(span.endNs)));
    const int gap = lineHeight_ >= 20 ? 4 : lineHeight_ >= 8 ? 2 : 1;
    return {left, topOf(line) + gap / 2, std::max(right - left, 1), lineHeight_ - gap};
}

std::optional<TimelineLayout::Hit> TimelineLayout::hitAt(QPointF point) const {
    if (!lanes().contains(point.toPoint())) return std::nullopt;
    const std::optional<std::size_t> line = lineAt(point.y());
    if (!line) return std::nullopt;
    const std::vector<timeline::Block> blocks = blocksIn(*line);
    const timeline::Block* const block = timeline::blockAt(blocks, scale(), point.x());
    return block != nullptr ? std::optional(Hit{*line, *block}) : std::nullopt;
}

}  // namespace warpglass::views

#include "profiling/timeline/gauges.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "profiling/table/units.h"
#include "profiling/timeline/labels.h"

namespace warpglass::timeline {
namespace {

GaugeId gaugeOf(const MemoryChange& change) {
    return {change.process,
            change.kind == MemoryKind::Pinned    ? GaugeKind::PinnedMemory
            : change.kind == MemoryKind::Managed ? GaugeKind::ManagedMemory
                                                 : GaugeKind::DeviceMemory,
            change.device};
}

}  // namespace

Gauge::Step Gauge::merged(const Step& first, const Step& second, std::int64_t endNs) {
    const auto firstNs = static_cast<double>(second.startNs - first.startNs);
    const auto secondNs = static_cast<double>(endNs - second.startNs);
    return {first.startNs,
            static_cast<float>((first.mean * firstNs + second.mean * secondNs) / std::max(firstNs + secondNs, 1.0)),
            std::max(first.peak, second.peak)};
}

void Gauge::set(std::int64_t ns, double value) {
    peak_ = std::max(peak_, value);
    if (ns > latestNs_) {
        if (steps_.size() == maxSteps && values_ % valuesPerStep_ == 0) {
            for (std::size_t i = 0; i < maxSteps; i += 2)
                steps_[i / 2] = merged(steps_[i], steps_[i + 1], i + 2 < maxSteps ? steps_[i + 2].startNs : latestNs_);
            steps_.resize(maxSteps / 2);
            valuesPerStep_ *= 2;
        }
        const Step ended{latestNs_, static_cast<float>(latest_), static_cast<float>(latest_)};
        if (values_++ % valuesPerStep_ == 0) {
            steps_.push_back(ended);
        } else {
            steps_.back() = merged(steps_.back(), ended, ns);
        }
        latestNs_ = ns;
    }
    latest_ = value;
}

Gauge::Level Gauge::levelIn(TimeSpan span) const {
    span.endNs = std::max(span.endNs, span.startNs + 1);
    Level level;
    const auto add = [&](std::int64_t fromNs, std::int64_t toNs, double mean, double peak) {
        const std::int64_t ns = std::min(toNs, span.endNs) - std::max(fromNs, span.startNs);
        if (ns <= 0) return;
        level.mean += mean * static_cast<double>(ns) / static_cast<double>(span.durationNs());
        level.peak = std::max(level.peak, peak);
    };
    auto step = std::ranges::upper_bound(steps_, span.startNs, {}, &Step::startNs);
    for (step -= step != steps_.begin() ? 1 : 0; step != steps_.end() && step->startNs < span.endNs; ++step)
        add(step->startNs, step + 1 != steps_.end() ? step[1].startNs : latestNs_, step->mean, step->peak);
    add(latestNs_, span.endNs, latest_, latest_);
    return level;
}

void addReadings(Gauges& gauges, const Readings& readings) {
    for (const MemoryChange& change : readings.memory) {
        Gauge& gauge = gauges[gaugeOf(change)];
        gauge.set(change.ns,
                  std::max(gauge.latest() + (change.frees ? -1 : 1) * static_cast<double>(change.bytes), 0.0));
    }
    for (const GpuSample& sample : readings.samples) {
        const double seconds = static_cast<double>(sample.endNs - sample.startNs) / 1e9;
        const auto set = [&](GaugeKind kind, double value) {
            Gauge& gauge = gauges[{sample.process, kind, sample.device}];
            gauge.set(sample.startNs, value);
            gauge.set(sample.endNs, 0);
        };
        set(GaugeKind::Multiprocessors, sample.activePermille / 1000.0);
        set(GaugeKind::Dram, static_cast<double>(sample.dramBytes) / seconds);
        set(GaugeKind::Pcie, static_cast<double>(sample.pcieInBytes + sample.pcieOutBytes) / seconds);
    }
}

std::string gaugeLabel(GaugeId id, bool severalDevices) {
    constexpr std::array names{"SMs active", "DRAM", "PCIe", "GPU memory", "Unified memory", "Pinned memory"};
    const char* const name = names[static_cast<std::size_t>(id.kind)];
    if (!severalDevices || id.kind > GaugeKind::DeviceMemory) return name;
    return fmt::format("GPU {} {}", id.device, id.ofMemory() ? "memory" : name);
}

std::string gaugeValue(GaugeKind kind, double value) {
    if (kind == GaugeKind::Multiprocessors) return readableBusyShare(value);
    return readableAmount(value, kind < GaugeKind::DeviceMemory ? "B/s" : "B");
}

std::string gaugeDetails(GaugeId id, const Gauge& gauge, TimeSpan span) {
    constexpr std::array meanings{"Multiprocessors (SMs) that have a warp, from any process",
                                  "Reads and writes of the GPU's memory",
                                  "Traffic on the PCIe link, both ways",
                                  "Allocated on the GPU",
                                  "Allocated as unified memory",
                                  "Pinned on the host"};
    const Gauge::Level level = gauge.levelIn(span);
    return fmt::format("{}\n{} here\nPeak of the recording: {}", meanings[static_cast<std::size_t>(id.kind)],
                       gaugeValue(id.kind, id.ofMemory() ? level.peak : level.mean), gaugeValue(id.kind, gauge.peak()));
}

}  // namespace warpglass::timeline

#include "profiling/readings/gpu_load.h"

#include <algorithm>

#include <fmt/format.h>

#include "profiling/table/units.h"

namespace warpglass::readings {

std::map<ProcessAndGpu, GpuLoad> gpuLoadsIn(const Trace& trace, const steps::Span& span) {
    std::map<ProcessAndGpu, GpuLoad> loads;
    for (const StoredBatch& stored : trace.batches) {
        if (!stored.summary().hasSamples) continue;
        const std::shared_ptr<const Batch> batch = stored.load();
        for (const GpuSample& sample : batch->readings.samples) {
            const auto ns = static_cast<double>(span.clippedTo({sample.startNs, sample.endNs}).lengthNs());
            if (ns <= 0) continue;
            GpuLoad& load = loads[{sample.process, sample.device}];
            load.sampledNs += ns;
            const auto add = [&](GpuLoad::Figure& figure, double value) {
                figure.mean += (value - figure.mean) * ns / load.sampledNs;
                figure.peak = std::max(figure.peak, value);
            };
            const double seconds = static_cast<double>(sample.endNs - sample.startNs) / 1e9;
            add(load.activeShare, sample.activePermille / 1000.0);
            add(load.dramShare, sample.dramPermille / 1000.0);
            add(load.dramBytesPerSecond, static_cast<double>(sample.dramBytes) / seconds);
            add(load.pcieInBytesPerSecond, static_cast<double>(sample.pcieInBytes) / seconds);
            add(load.pcieOutBytesPerSecond, static_cast<double>(sample.pcieOutBytes) / seconds);
        }
    }
    return loads;
}

std::string describe(const GpuLoad& load) {
    return fmt::format(
        "the multiprocessors were {:.0f} % active, DRAM ran at {:.0f} % of its peak, and PCIe carried {}",
        100 * load.activeShare.mean, 100 * load.dramShare.mean,
        readableAmount(load.pcieInBytesPerSecond.mean + load.pcieOutBytesPerSecond.mean, "B/s"));
}

}  // namespace warpglass::readings

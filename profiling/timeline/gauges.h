#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "profiling/timeline/time_scale.h"

// The lanes of a timeline that show a quantity over time.

namespace warpglass::timeline {

enum class GaugeKind : std::uint8_t { Multiprocessors, Dram, Pcie, DeviceMemory, ManagedMemory, PinnedMemory };

struct GaugeId {
    std::uint32_t process = 0;
    GaugeKind kind = GaugeKind::Multiprocessors;
    std::uint32_t device = 0;

    bool ofMemory() const { return kind >= GaugeKind::DeviceMemory; }
    auto operator<=>(const GaugeId&) const = default;
};

/// A quantity that changes in steps, and is 0 before the first. Its unit is a share, bytes per second, or bytes.
class Gauge {
public:
    /// Past this many, neighbouring steps are merged in pairs, which keeps their mean and their peak.
    static constexpr std::size_t maxSteps = 262'144;

    /// The value holds from this time on. A time before the previous one counts as that.
    void set(std::int64_t ns, double value);

    struct Level {
        double mean = 0;
        double peak = 0;
    };
    Level levelIn(TimeSpan span) const;

    double latest() const { return latest_; }
    double peak() const { return peak_; }

private:
    struct Step {
        std::int64_t startNs = 0;
        float mean = 0;
        float peak = 0;
    };

    static Step merged(const Step& first, const Step& second, std::int64_t endNs);

    std::vector<Step> steps_;  ///< each lasts until the next, and the last until `latestNs_`
    std::size_t valuesPerStep_ = 1;
    std::size_t values_ = 0;
    std::int64_t latestNs_ = 0;
    double latest_ = 0;
    double peak_ = 0;
};

using Gauges = std::map<GaugeId, Gauge>;

/// The readings must follow those that the gauges have.
void addReadings(Gauges& gauges, const Readings& readings);

/// "DRAM", or "GPU 1 DRAM" among several GPUs.
std::string gaugeLabel(GaugeId id, bool severalDevices);

/// "62 %", "1.2 TB/s", "3.4 GB"
std::string gaugeValue(GaugeKind kind, double value);

/// Says what the gauge shows during a span, and its peak, in several lines.
std::string gaugeDetails(GaugeId id, const Gauge& gauge, TimeSpan span);

}  // namespace warpglass::timeline

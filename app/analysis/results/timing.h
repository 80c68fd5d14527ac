#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/analysis/results/result_set.h"

namespace warpglass::analysis {

/// Selects one of a point's three times.
enum class Timing : std::uint8_t { Region, EndToEnd, Cold };

struct TimingName {
    Timing timing;
    std::string_view word;    ///< on the command line, and in a lesson
    std::string_view column;  ///< of `results`
};

inline constexpr std::array<TimingName, 3> timingNames{{{Timing::Region, "region", "median_ns"},
                                                        {Timing::EndToEnd, "end-to-end", "end_to_end_ns"},
                                                        {Timing::Cold, "cold", "cold_ns"}}};

/// Finds a timing by its `word` or by its `column`.
std::optional<Timing> findTiming(std::string_view TimingName::* among, std::string_view name);
std::string_view columnOf(Timing timing);

/// Returns none if the point was not timed, or for Timing::Cold if it has no cold start.
std::optional<double> timeNs(const PointResult& point, Timing timing);
std::optional<double> throughput(const PointResult& point, Timing timing);
std::optional<double> speedup(const ResultSet& resultSet, PointId id, Timing timing);

/// Half the width of a time's 95% confidence interval within its run, as a share of it. It is measured between the
/// point's rounds, or among its samples where it has fewer than three rounds. The time with copies is as uncertain as
/// its own samples or its timed region, whichever is more. None for a cold start, or too few samples.
std::optional<double> uncertainty(const PointResult& point, Timing timing);

/// What the timed regions of a result set's points include.
enum class RegionHolds : std::uint8_t {
    Compute,
    Migrations,  ///< compute and, at some points, unified-memory migrations
    Launching,   ///< compute and launch overhead, since the host's clock times them
    Everything,  ///< nothing is copied outside the region, so it includes any copies
};

RegionHolds regionHolds(const ResultSet& resultSet);
bool hasColdStarts(const ResultSet& resultSet);

/// Returns the distinct timings that the results have, each with its tab's title. The timed region comes first.
std::vector<std::pair<Timing, std::string>> timingChoices(const ResultSet& resultSet);

}  // namespace warpglass::analysis

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profiling/compare/noise.h"
#include "profiling/table/table.h"

// How a time differs between two runs, and whether noise could explain that. docs/comparing.md gives the rule.

namespace warpglass::compare {

struct TimeEstimate {
    double ns = 0;
    std::optional<std::int64_t> count;  ///< the number of calls in a total, or of samples behind a median
};

enum class Trend : std::uint8_t { Faster, Slower, WithinNoise, CannotTell, NotMeasured, OnlyBefore, OnlyAfter };

/// "faster", "within noise", "only before"
std::string_view trendName(Trend trend);

/// One row of a comparison. It has a time before, a time after, or both.
struct Change {
    std::string name;
    std::optional<TimeEstimate> before;
    std::optional<TimeEstimate> after;
    std::optional<Noise> noise;  ///< none where it could not be measured
    std::size_t rows = 1;        ///< how many rows are tested together, sharing a 5 % false-positive rate
    bool skipped = false;        ///< the run without a time was asked to measure this row, but did not

    /// Returns the time after minus the time before. A missing side counts as zero.
    double ns() const { return after.value_or(TimeEstimate()).ns - before.value_or(TimeEstimate()).ns; }

    /// Returns the change as a percentage of the time before. None if a side is missing, or that time is zero.
    std::optional<double> percent() const;

    /// Returns the maximum change that noise explains, in the change's direction. None without both sides and `noise`,
    /// or where it would be too wide to say anything.
    std::optional<double> noiseNs() const;

    /// Whether the change exceeds the statistical margin, ignoring Noise::confounded. Needs both sides and `noise`.
    bool exceedsSpread() const;

    Trend trend() const;
};

/// Sets each change's `rows`, for the multiple-comparison correction.
void judgeTogether(std::vector<Change>& changes);

/// The columns from the time before to the verdict and the counts, and a change's cells under them.
std::vector<Column> changeColumns(const std::string& countLabel);
Row changeCells(const Change& change);

}  // namespace warpglass::compare

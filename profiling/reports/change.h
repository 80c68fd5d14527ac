#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "profiling/table/table.h"

// How a time differs between two runs, and whether noise could explain that. docs/comparing.md gives the rule.

namespace warpglass {

/// What two runs of the same code differ by, however steady each is within itself.
inline constexpr double driftShare = 0.02;

/// Taken as the margin of one time whose spread is not known.
inline constexpr double assumedMarginShare = 0.10;

/// A few calls of very different lengths would otherwise give a margin that hides any change.
inline constexpr double widestMarginShare = 0.25;

struct Reading {
    double ns = 0;
    double marginNs = 0;                ///< half the width of its 95% confidence interval
    std::optional<std::int64_t> count;  ///< of the calls in a total, or of the samples behind a median

    /// Totals add, and independent margins add in squares.
    Reading& operator+=(const Reading& more);
};

/// There must be a sample.
Reading medianReading(const std::vector<double>& samplesNs);

/// The total in one row of a summary of times.
Reading totalReading(const Table& summary, const Row& row);

enum class Trend : std::uint8_t { Faster, Slower, WithinNoise, OnlyBefore, OnlyAfter };

/// "faster", "within noise", "only before"
std::string_view trendName(Trend trend);

/// It has at least one side.
struct Change {
    std::string name;
    std::optional<Reading> before;
    std::optional<Reading> after;

    /// A missing side counts as zero.
    double ns() const { return after.value_or(Reading()).ns - before.value_or(Reading()).ns; }

    /// Of the time before. None without both sides, or if that was zero.
    std::optional<double> percent() const;

    /// The most that noise explains. Both sides must be there.
    double noiseNs() const;

    Trend trend() const;
};

/// The rows of two summaries of times, matched by name, with the largest change first.
std::vector<Change> changesBetween(const Table& before, const Table& after);

/// All of one side against all of the other. There must be a change.
Change sumOf(std::span<const Change> changes, std::string name);

/// The columns from the time before to the verdict and the counts, and a change's cells under them.
std::vector<Column> changeColumns(const std::string& countLabel);
Row changeCells(const Change& change);

}  // namespace warpglass

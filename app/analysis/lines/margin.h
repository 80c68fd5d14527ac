#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/analysis/lines/waits.h"
#include "app/analysis/results/result_set.h"

namespace warpglass::analysis {

/// One way in which a line wastes the hardware.
struct Waste {
    std::string mark;     ///< as in "32-way bank conflict"
    std::string details;  ///< the figures and the usual cure

    bool operator==(const Waste&) const = default;
};

/// What the margin shows of one source line. A share is of the samples of all the point's kernels.
struct MarginLine {
    int line = 0;
    double share = 0;
    double ownShare = 0;           ///< without the code that is inlined here from the variant's other lines
    std::vector<WaitShare> waits;  ///< the largest first; they add up to `share`
    std::vector<Waste> wastes;
    std::string tooltip;

    /// As in "mostly waiting for shared memory". Empty if the line has no samples.
    std::string waiting() const;

    /// Returns the words to show under the line: its marks, and what it waits for if it has many samples.
    std::string note() const;

    bool operator==(const MarginLine&) const = default;
};

struct Margin {
    std::map<std::string, std::vector<MarginLine>> files;
    std::string note;  ///< which point it is of, and what is missing and how to get it

    std::vector<MarginLine> of(const std::string& file) const;

    /// Returns the line with the most samples of its own.
    std::optional<lines::SourcePlace> hottest() const;

    bool operator==(const Margin&) const = default;
};

/// Returns why the point has no lines, or lacks some of their figures. Empty if it has them all.
std::string linesNote(const RecordedPoint& point);

/// `warpInstructions` are the whole kernel's, against which a rare line's divergence does not count.
std::vector<Waste> wastesOf(const lines::LineProfile& line, std::int64_t warpInstructions);

/// Returns the line's samples by what they waited for, the most first.
std::vector<WaitShare> waitsOf(const lines::LineProfile& line, bool usesSharedMemory, std::int64_t allSamples);

/// The margin's own remarks follow `note`.
Margin marginOf(std::span<const lines::KernelLines> kernels, std::string note);
Margin marginOf(const RecordedPoint& point);

/// A point whose lines were not profiled gets the margin of its variant's most similar point that has one.
Margin marginOf(const ResultSet& resultSet, PointId id);

bool hasSourceLines(const lines::KernelLines& kernel);
bool hasSourceLines(const RecordedPoint& point);
std::vector<std::string> linesOf(const std::string& text);

}  // namespace warpglass::analysis

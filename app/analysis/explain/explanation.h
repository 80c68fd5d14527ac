#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/analysis/explain/quality_checks.h"
#include "app/analysis/results/result_set.h"
#include "profiling/table/table.h"

namespace warpglass::analysis {

struct KernelProfile;
struct RegionProfile;

/// Why a point or a program's kernel is as fast as it is, in words and in figures.
struct Explanation {
    struct Reason {
        std::string title;
        std::string text;
        Severity severity = Severity::Plain;  ///< good for what helps, and bad for what costs time
        std::string diagnosis;                ///< the text without its advice
        std::optional<lines::SourcePlace> place;

        bool operator==(const Reason&) const = default;
    };

    /// One metric of a kernel.
    struct Fact {
        std::string label;  ///< a term of docs/glossary.md
        std::string value;
        std::string caption;
        std::optional<double> share;  ///< fraction of the maximum, shown as a meter
        Severity severity = Severity::Plain;

        bool operator==(const Fact&) const = default;
    };

    struct Kernel {
        std::string name;
        std::string launch;
        std::vector<Fact> facts;

        bool operator==(const Kernel&) const = default;
    };

    std::string headline;
    std::optional<double> shareOfLimit;
    std::string standing;         ///< shareOfLimit in words
    std::string summary;          ///< how the limit is derived, or why there is none
    std::vector<Reason> reasons;  ///< the gain over the previous variant, then by importance
    std::vector<Kernel> kernels;
    std::string note;        ///< which figures are missing, and how to get them
    std::string ncuCommand;  ///< empty if there are no kernels to profile

    bool operator==(const Explanation&) const = default;
};

Explanation explain(const ResultSet& resultSet, PointId id);

/// Returns the launch and the figures of one of the region's kernels.
Explanation::Kernel describe(const KernelProfile& kernel, const RegionProfile& region);

/// The headline and the reasons, a row each.
Table explanationTable(const Explanation& explanation);

}  // namespace warpglass::analysis

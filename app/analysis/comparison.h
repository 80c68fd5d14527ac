#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "app/analysis/answer.h"
#include "app/analysis/chart.h"
#include "profiling/reports/change.h"

// Two runs against each other, whatever recorded them.

namespace warpglass {

struct ComparedReport {
    Table table;
    std::vector<Change> changes;  ///< one for each row
    bool gates = false;           ///< whether regressions() looks at it

    /// Whether its rows are an experiment's points, and not activity.
    bool ofPoints() const { return table.name == "results"; }
};

struct Comparison {
    std::string title;
    std::string hardware;
    std::vector<ComparedReport> reports;  ///< never empty
    std::optional<Change> overall;        ///< of the activity in the reports that gate
    std::optional<Change> elapsed;        ///< of two traced programs, from the first kernel to the last
    std::vector<std::string> broken;      ///< points that were right before, and have no right result after
    std::vector<std::string> cautions;    ///< sentences on why the two may not be comparable
};

/// Two runs of one experiment are compared point by point, and any others by their activity, unless reports are named.
/// The filter narrows experiments. Throws UserError if the two have nothing in common.
Comparison compare(const Run& before, const Run& after, const Filter& filter = {},
                   const std::vector<std::string>& reports = {});

/// The names of two runs' files, with their folders only where the names are the same.
std::pair<std::string, std::string> labelsOf(std::span<const std::filesystem::path> before,
                                             std::span<const std::filesystem::path> after);

/// A sentence for each thing that is slower by more than noise and by more than this, or that broke.
std::vector<std::string> regressions(const Comparison& comparison, double percent);

/// The position of the report that shows the answer best: of those that gate, the one with the largest real change.
std::size_t mostChangedReport(const Comparison& comparison);

/// One sentence.
std::vector<Phrase> answer(const Comparison& comparison);

/// The largest changes of one report.
Chart changeChart(const Comparison& comparison, const ComparedReport& report, std::size_t mostBars);

}  // namespace warpglass

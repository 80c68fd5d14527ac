#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/analysis/reports/build_reports.h"
#include "support/severity.h"

namespace warpglass::analysis {

/// What a run, or a compile alone, says of a user's code.
struct CodeFeedback {
    Severity severity = Severity::Plain;
    std::string summary;  ///< a sentence or two
    std::string verdict;  ///< a word or two, for a list
    std::string advice;   ///< what to try next, if anything
    std::vector<CompilerMessage> messages;
    std::vector<std::string> resources;  ///< a line for each kernel
    std::string output;

    /// The index of the first point that is wrong or failed or else, if there is none, of the one that is timed below.
    std::optional<std::size_t> point;
    bool hasErrorMap = false;

    // The fastest right point of the largest problem; 0 and empty if some point is wrong.
    double timeNs = 0;
    std::string where;
};

/// Speaks of one variant in the recording's latest part or, with no name, of all the user's. The run must have ended.
CodeFeedback codeFeedback(const Recording& recording, const std::string& variant);

/// Returns the place that a message names, as in "experiment.toml:12: …", if it is in one of these files.
std::optional<CompilerMessage> messageAtLine(const std::string& text, const std::vector<std::string>& files);

}  // namespace warpglass::analysis

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <QDateTime>

// The history deletes nothing by itself. A clean-up lists runs, and deletes them if the user then agrees.

namespace warpglass::models {

struct StoredRun {
    std::filesystem::path path;
    QDateTime changedAt;
    double bytes = 0;
    std::string keptBecause;  ///< as in "starred"; empty if the clean-up would delete it
};

/// Every recording in the history, newest first. A clean-up keeps those that were changed within this many days, have
/// a star, a name or notes, are read-only or still being recorded, or were put there by the user.
/// Throws UserError if the stars and names cannot be read.
std::vector<StoredRun> storedRuns(int keptDays);

/// Returns the runs that a clean-up would delete. Throws as storedRuns() does.
std::vector<StoredRun> deletableRuns(int keptDays);

/// "3 runs, 1.2 GB"
std::string describeRuns(const std::vector<StoredRun>& runs);

/// Deletes a run's file. Throws UserError, also if a run is still recording into it.
void deleteRun(const std::filesystem::path& path);

}  // namespace warpglass::models

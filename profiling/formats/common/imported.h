#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "profiling/table/table.h"
#include "profiling/trace/counted_launch.h"
#include "profiling/trace/trace.h"

namespace warpglass::formats {

/// A GPU as a file describes it. What the file does not say stays empty.
struct ImportedGpu {
    std::string name;
    double memoryBytes = 0;
    std::string computeCapability;
    int multiprocessors = 0;
};

/// What another tool's file holds: events, or else tables that the tool has summed already.
struct Imported {
    std::string format;  ///< its name in the list of formats
    Trace trace;
    std::vector<Table> tables;            ///< with the names and columns of our own reports
    std::vector<CountedLaunch> launches;  ///< by the names in trace/counter_names.h; the only table then lists them
    std::vector<ImportedGpu> gpus;        ///< by the number of the device
    std::string startedAt;                ///< ISO 8601, UTC; empty if the file does not say
    std::vector<std::string> notices;     ///< sentences with no full stop, about what an undamaged file leaves out

    // These are set only for a damaged file.
    std::uint64_t skipped = 0;  ///< events or rows that could not be read
    std::string damage;  ///< why reading stopped early or lost a table, continuing a sentence: "is cut off at byte 120"
};

/// A callback that gets the fraction read, from 0 to 1, on the reading thread. Returning false cancels. May be empty.
using ReadProgress = std::function<bool(double share)>;

struct ReadCancelled : std::exception {
    const char* what() const noexcept override { return "Reading was cancelled"; }
};

/// Throws ReadCancelled.
inline void reportProgress(const ReadProgress& progress, double share) {
    if (progress && !progress(share)) throw ReadCancelled();
}

}  // namespace warpglass::formats

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "profiling/table/table.h"
#include "profiling/trace/trace.h"

namespace warpglass {

/// One of nsys's summaries: events grouped by name, with the largest total first.
struct Summary {
    std::string_view name;  ///< nsys's
    std::string_view title;
    std::string_view countColumn;
    std::string_view nameColumn;
    std::string_view nameLabel;
    std::string_view whenEmpty;
    Unit unit;  ///< Nanoseconds sums durations, and Megabytes sizes
    bool (*takes)(EventKind);

    Table of(const Trace& trace) const;
};

std::span<const Summary> summaries();

/// Several at the cost of one.
std::vector<Table> summarise(const Trace& trace, std::span<const Summary> wanted);

/// Null if there is none.
const Summary* findSummary(std::string_view name);

/// As nsys names it: "cudaMalloc", a kernel's whole signature, "[CUDA memcpy Host-to-Device]".
std::string operationName(const Batch& batch, const Operation& operation);

}  // namespace warpglass

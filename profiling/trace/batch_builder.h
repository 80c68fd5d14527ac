#pragma once

#include <map>
#include <string_view>

#include "profiling/trace/trace.h"

namespace warpglass {

/// Gathers events, and stores each name, operation and lane once.
class BatchBuilder {
public:
    NameId intern(std::string_view name);

    /// An event that has no start, or that ends before it, is counted as unfinished instead.
    void add(const Operation& operation, const Lane& lane, std::int64_t startNs, std::int64_t endNs,
             std::uint32_t correlation = 0);

    Losses& losses() { return batch_.losses; }

    /// Leaves the builder empty.
    Batch take();

private:
    Batch batch_;
    std::map<std::string, NameId, std::less<>> names_;
    std::map<Operation, OperationId> operations_;
    std::map<Lane, LaneId> lanes_;
};

}  // namespace warpglass

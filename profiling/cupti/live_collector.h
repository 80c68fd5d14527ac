#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "profiling/trace/trace.h"

namespace warpglass::cupti {

/// When to begin following page migrations, which a program that has none should not pay for.
enum class Migrations : std::uint8_t { FromFirstAllocation, Always, Never };

/// Traces somebody else's program while it runs. It never detaches CUPTI, which would race with the program's threads.
class LiveCollector {
public:
    /// Call it once in a process, as the driver starts. Throws Unavailable.
    explicit LiveCollector(Migrations migrations);

    struct Harvest {
        std::vector<Batch> batches;
        std::vector<std::string> problems;  ///< why activity is missing
    };

    /// What has finished since the previous call. The `last` also counts work under way as lost. One thread at a time.
    Harvest collect(bool last);

    /// What CUPTI's callbacks write, on the program's threads.
    struct Watch;

private:
    Watch* watch_ = nullptr;  ///< never freed: the callbacks go on while the process exits
    std::int64_t latestEndNs_ = 0;
};

}  // namespace warpglass::cupti

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/recording/recording.h"

namespace warpglass {

/// The recordings that stand in for a GPU. A step finds its run by its points, so a lesson's text can change freely.
class RecordedRuns {
public:
    /// Earlier ones are preferred.
    void add(std::shared_ptr<const Recording> recording) { recordings_.push_back(std::move(recording)); }
    const std::vector<std::shared_ptr<const Recording>>& all() const { return recordings_; }

    /// The request's points and no others, from the first recording that has them all. Null if none has.
    std::shared_ptr<const Recording> find(const Request& request) const;

    /// The values that the parameter could take alone, with the rest of the request as it is. Numbers ascend.
    std::vector<Value> valuesFor(const Request& request, const std::string& parameter) const;

private:
    std::vector<std::shared_ptr<const Recording>> recordings_;
};

bool needsGpu(const Request& request);

/// Why a run that has ended cannot serve a step, or nothing. A few skipped points are no reason.
std::string whyUnusable(const Recording& run);

}  // namespace warpglass

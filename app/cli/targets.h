#pragma once

#include <string>

#include "app/recording/messages.h"
#include "app/worker/saved_targets.h"

namespace warpglass {

/// Tells standard error what a launcher keeps us waiting for, each time that changes.
class WaitPrinter {
public:
    void update(const Progress& progress);

private:
    std::string latest_;
};

}  // namespace warpglass

#pragma once

#include <cstddef>
#include <string>

#include "app/worker/client.h"

// What standard error is told while a run goes on.

namespace warpglass {

/// Tells what a launcher keeps us waiting for, each time that changes.
class WaitPrinter {
public:
    void update(const Progress& progress);

private:
    std::string latest_;
};

/// Tells each of a recording's notices once.
class NoticePrinter {
public:
    void update(const Recording& recording);

private:
    std::size_t told_ = 0;
};

/// Tells each point as it arrives. Ctrl+C stops the run, which still gets its Ending.
void runWithProgress(WorkerClient& client, const Request& request, Recorder& recorder);

/// Throws UserError unless all so far is in the recorder's file.
void requireSaved(const Recorder& recorder);

}  // namespace warpglass

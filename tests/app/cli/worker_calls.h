#pragma once

#include <string>

#include <gtest/gtest.h>

#include "support/posix/child_process.h"
#include "tests/app/programs.h"

namespace warpglass::testing {

/// Calls warpglass-worker in a folder of the test's own.
class WorkerCalls : public ::testing::Test {
protected:
    Exit call(const std::string& arguments, const Words& environment = {}) const {
        return runToEnd(folder, splitWords("warpglass-worker " + arguments), environment);
    }

    bool hasGpu() const { return call("doctor").output.find("GPU 0") != std::string::npos; }

    const TemporaryFolder folder;
};

}  // namespace warpglass::testing

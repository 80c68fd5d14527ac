#pragma once

#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "gpu/harness/request.h"
#include "gpu/harness/trial.h"

namespace warpglass::testing {

bool gpuPresent();

/// The fixture of every test that needs a card.
class NeedsGpu : public ::testing::Test {
protected:
    void SetUp() override {
        if (!gpuPresent()) GTEST_SKIP() << "needs an NVIDIA GPU";
    }
};

struct Measured {
    Point point;
    Measurement measurement;
    std::string skipped;  ///< the reason, if it was
};

/// Measures points in this process, with one sample each. Values left out take their defaults. The budget is
/// ample, since on a busy machine a short forecast can come out far too long and skip the point.
std::vector<Measured> measure(const std::string& experiment, const std::vector<std::string>& variants,
                              const std::map<std::string, std::string>& values,
                              const Options& options = {.samples = 1, .budgetSeconds = 600});

/// Expects that there are points, and that every one ran and passed its check.
void expectAllOk(const std::vector<Measured>& points);

}  // namespace warpglass::testing

#pragma once

#include <string>

#include <gmock/gmock.h>

#include "app/recording/recording.h"
#include "tests/app/cli/worker_calls.h"

namespace warpglass::testing {

/// An experiment's folder, "doubling", whose variants are to write twice each element of a matrix.
class OwnCode : public WorkerCalls {
protected:
    OwnCode();

    /// Writes a file of the folder.
    void write(const std::string& name, const std::string& text) const;

    /// Writes a variant whose run has this body.
    void writeVariant(const std::string& name, const std::string& body, const std::string& before = "") const;

    /// Runs the folder, with few samples.
    Recording run(const std::string& line = "", const Words& environment = {});

    /// Returns a variant's first point. Throws if it has none.
    static const RecordedPoint& pointOf(const Recording& recording, const std::string& variant);

    static constexpr const char* arguments = "(const float* in, float* out, int rows, int columns)";
    static constexpr const char* rightBody = "for (int i = 0; i < rows * columns; ++i) out[i] = 2 * in[i];";
    static const std::string spec;

    Exit exit;  ///< of the latest run()
};

MATCHER_P2(endedAs, status, reason,
           "is " + statusName(status) + ", for a reason that " + ::testing::DescribeMatcher<std::string>(reason)) {
    *result_listener << "which is " << statusName(arg.status) << ": " << arg.reason;
    return arg.status == status && ::testing::Value(arg.reason, reason);
}

}  // namespace warpglass::testing

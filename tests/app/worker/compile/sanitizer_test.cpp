#include "app/worker/compile/sanitizer.h"

#include <gmock/gmock.h>

#include "app/analysis/explain/code_feedback.h"

namespace warpglass::worker {
namespace {

TEST(SanitizerLog, ARaceNamesBothAccessesAndItsMessageStandsAtTheFirst) {
    const SanitizerOutcome outcome = readSanitizerLog("racecheck", R"(========= COMPUTE-SANITIZER
========= Error: Race reported between Write access at sum(const int *, int *)+0x1f0 in /a b/solution.cu:9
=========     and Read access at sum(const int *, int *)+0x210 in /a b/solution.cu:11 [16128 hazards]
=========     and Read access at sum(const int *, int *)+0x260 in /a b/solution.cu:9 [3712 hazards]
=========
========= RACECHECK SUMMARY: 1 hazard displayed (1 error, 0 warnings)
)");
    EXPECT_TRUE(outcome.completed);
    EXPECT_THAT(outcome.finding,
                ::testing::StartsWith("racecheck: a write at solution.cu:9 races with a read at solution.cu:11. "));
    const auto message = analysis::messageAtLine("total[0] is 1, and should be 2. " + outcome.finding, {"solution.cu"});
    ASSERT_TRUE(message);
    EXPECT_EQ(message->line, 9);
    EXPECT_EQ(message->text, outcome.finding);
}

TEST(SanitizerLog, ARaceInCodeWithNoLinesNamesItsKernel) {
    const SanitizerOutcome outcome =
        readSanitizerLog("racecheck", R"(========= Warning: Race reported between Read access at f(int *)+0x70
=========     and Write access at f(int *)+0x90 [1 hazards]
)");
    EXPECT_FALSE(outcome.completed);
    EXPECT_THAT(outcome.finding,
                ::testing::StartsWith("racecheck: a read at f(int *) races with a write at f(int *). "));
}

TEST(SanitizerLog, AGarbledRaceIsStillAFinding) {
    EXPECT_THAT(readSanitizerLog("racecheck", "Race reported hazards]\nand hazards]\n").finding,
                ::testing::StartsWith("racecheck: "));
}

TEST(SanitizerLog, ABadAccessKeepsItsPlaceAndItsThread) {
    const SanitizerOutcome outcome = readSanitizerLog("memcheck", R"(========= Invalid __global__ read of size 4 bytes
=========     at f(const float *)+0x70 in /tmp/peeks.cu:4
=========     by thread (7,0,0) in block (0,0,0)
=========     Access to 0x7f00 is out of bounds
=========
========= ERROR SUMMARY: 1 error
)");
    EXPECT_EQ(
        outcome.finding,
        "memcheck: Invalid __global__ read of size 4 bytes at f(const float *) in peeks.cu:4 by thread (7,0,0) in "
        "block (0,0,0)");
}

}  // namespace
}  // namespace warpglass::worker

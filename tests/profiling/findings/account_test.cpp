// What holds for an account whatever its causes.

#include <array>
#include <set>

#include <gmock/gmock.h>

#include "tests/profiling/findings/queued_loop.h"

namespace warpglass {
namespace {

using namespace findings;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr auto ns = ScriptedTrace::ns;
constexpr auto clockNs = ScriptedTrace::clockNs;

TEST(Accounts, AnEmptyTraceGivesTablesThatSaySo) {
    const Account account = ScriptedTrace().account();
    for (const Table& table : {findingsTable(account), splitTable(account)}) {
        EXPECT_THAT(table.rows, IsEmpty());
        EXPECT_EQ(table.note, "No GPU work was traced.");
    }
}

TEST(Accounts, WhatIsTrivialBesideTheRestIsAPartButNoFinding) {
    ScriptedTrace script;
    script.copy(CopyKind::HostToDevice, MemoryKind::Pageable, 10'000'000, 0, 1000);
    script.kernel(1000, 20'000);
    EXPECT_THAT(script.all(), IsEmpty());
    EXPECT_THAT(script.account().parts, testing::Contains(testing::Field(&Part::cause, Cause::PageableCopies)));
}

TEST(Accounts, PinningIsExpectedToReachTheLinkOfAKnownCard) {
    ScriptedTrace script;
    script.processes = {{.process = 1, .gpus = {{0, "NVIDIA H100 80GB HBM3", 132}}}};
    script.copy(CopyKind::HostToDevice, MemoryKind::Pageable, 10'000'000, 0, 1000);
    EXPECT_NEAR(static_cast<double>(script.by("pageable-copies").atStakeNs), 0.8e6, 2);
    EXPECT_THAT(script.by("pageable-copies").evidence, HasSubstr("assumed to reach 50 GB/s"));
}

TEST(Accounts, TheTableRanksFindingsByTimeAtStake) {
    ScriptedTrace script;
    script.copy(CopyKind::HostToDevice, MemoryKind::Pageable, 10'000'000, 0, 1000);
    script.kernel(1000, 2000, 1, 50);
    const Table table = findingsTable(script.account());
    ASSERT_EQ(table.rows.size(), 2U);
    const auto cell = [&](std::size_t row, std::string_view name) { return table.rows[row][*table.columnIndex(name)]; };
    EXPECT_EQ(cell(0, "rule"), Cell("small-grids"));
    EXPECT_EQ(cell(0, "at_stake_ns"), Cell(ns(1000)));
    EXPECT_EQ(cell(0, "end_ns"), Cell(clockNs(3000)));
    EXPECT_EQ(cell(1, "rule"), Cell("pageable-copies"));
}

TEST(Accounts, AreOfTheProcessThatIdlesLongestWhoseCorrelationIdsAreItsOwn) {
    ScriptedTrace script;
    script.findsSteps = false;
    script.launchStorm(101, 5000);
    script.place.process = 2;
    script.launchStorm(199, 5);
    EXPECT_EQ(script.by("launch-bound").atStakeNs, 198 * ns(7));
    EXPECT_THAT(findingsTable(script.account()).note, HasSubstr("(Process 2 · GPU 0)"));
}

TEST(Accounts, ARangeIsJudgedAsPartOfTheWholeTrace) {
    QueuedLoop loop;
    for (int round = 0; round < 20; ++round) {
        loop.hostCall("cudaGetDevice", round == 9 ? 2000 : 1);
        loop.launch(1000);
        loop.now = std::int64_t{round + 1} * 10'000;
    }
    const auto within = [&](std::int64_t from, std::int64_t to) {
        return loop.account(1, steps::Span{clockNs(from), clockNs(to)}).found;
    };
    EXPECT_THAT(within(89'500, 122'000), testing::Not(testing::Contains(testing::Field(&Finding::rule, "first-call"))))
        << "the first call in a range is not the program's first";
    EXPECT_THAT(within(10'100, 10'900), IsEmpty());
    const std::vector<Finding> idle = within(14'000, 14'050);
    ASSERT_EQ(idle.size(), 1);
    EXPECT_EQ(idle[0].atStakeNs, ns(50));
    EXPECT_EQ(idle[0].startNs, clockNs(14'000));
    EXPECT_EQ(idle[0].endNs, clockNs(14'050));
}

ScriptedTrace randomTrace(unsigned seed, std::int64_t& at) {
    constexpr std::array calls{"cudaLaunchKernel", "cudaLaunchKernel", "cudaMemcpy",       "cudaMalloc",
                               "cudaFree",         "cuInit",           "cuCtxSynchronize", "cudaGetDevice"};
    constexpr std::array directions{CopyKind::HostToDevice, CopyKind::DeviceToHost, CopyKind::UnifiedHostToDevice};
    std::mt19937 random(seed);
    const auto below = [&](std::size_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    ScriptedTrace script;
    const std::uint32_t longest = 50U << seed % 5;
    for (std::uint32_t id = 1; id <= 600; ++id) {
        script.place = {.process = below(2), .thread = below(3), .device = below(2)};
        script.call(calls[below(calls.size())], at += 1 + below(100), below(longest), id);
        if (seed % 2 == 0 && id % 20 == 0)
            script.range(seed % 4 == 0 ? "ProfilerStep#" + std::to_string(id) : "phase", at, below(1000));
        at += 1 + below(20);
        if (below(2) == 0) {
            script.kernel(at, below(longest), id, below(200), below(5) == 0 ? "ncclKernel" : "work");
        } else {
            script.copy(directions[below(3)], below(2) == 0 ? MemoryKind::Pageable : MemoryKind::Pinned,
                        1U << below(20), at, below(longest), id);
        }
    }
    return script;
}

TEST(Accounts, OfRandomTracesAddUpExactlyInAnyOrder) {
    std::set<Cause> seen;
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        std::int64_t at = 0;
        const ScriptedTrace script = randomTrace(seed, at);
        EXPECT_EQ(script.account(1), script.account(2));
        for (const Account& account :
             {script.account(), script.account(1, steps::Span{clockNs(at / 3), clockNs(at / 2)}),
              script.account(1, steps::Span{clockNs(-500), clockNs(2 * at)})}) {
            std::int64_t sumNs = 0;
            for (const Part& part : account.parts) {
                sumNs += part.ns;
                seen.insert(part.cause);
            }
            EXPECT_EQ(sumNs, account.span.lengthNs());
            for (const Finding& one : account.found) {
                EXPECT_THAT(account.parts, testing::Contains(testing::Field(&Part::ns, one.atStakeNs))) << one.rule;
                EXPECT_LE(account.span.startNs, one.startNs) << one.rule;
                EXPECT_LT(one.startNs, one.endNs) << one.rule;
                EXPECT_LE(one.endNs, account.span.endNs) << one.rule;
            }
        }
    }
    EXPECT_GE(seen.size(), causeCount - 3);
}

}  // namespace
}  // namespace warpglass

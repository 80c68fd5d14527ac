#include <map>

#include <gmock/gmock.h>

#include "gpu/experiments/matmul/planning/forecast.cuh"

namespace warpglass::matmul {
namespace {

constexpr Costs costs{.stepNs = 600, .aloneNs = 700, .tileNs = 3000, .handOverNs = 1500};

/// Plays the schedule one worker after another, so a worker that waits for a later one is caught.
void expectEachStepOnce(const Schedule& schedule) {
    struct Progress {
        int stepsDone = 0;
        std::vector<int> workers;
    };
    std::map<std::pair<int, int>, Progress> tiles;
    for (int worker = 0; worker < schedule.workers; ++worker) {
        int handOvers = 0;
        for (int turn = 0; const Task task = schedule.task(worker, turn); ++turn) {
            ASSERT_LT(task.tileRow, schedule.tilesDown);
            ASSERT_LT(task.tileColumn, schedule.tilesAcross);
            Progress& tile = tiles[{task.tileRow, task.tileColumn}];
            ASSERT_EQ(task.firstStep, tile.stepsDone);
            ASSERT_EQ(task.helpers, std::ssize(tile.workers));
            ASSERT_EQ(worker - task.helpers, tile.workers.empty() ? worker : tile.workers.front());
            tile.stepsDone = task.endStep;
            tile.workers.push_back(worker);
            handOvers += task.endStep < schedule.steps ? 1 : 0;
        }
        ASSERT_LE(handOvers, worker < schedule.sharers ? 1 : 0) << "the workspace has one place for each sharer";
    }
    ASSERT_EQ(std::ssize(tiles), schedule.tiles());
    for (const auto& [place, tile] : tiles) ASSERT_EQ(tile.stepsDone, schedule.steps);
}

TEST(MatmulSchedule, CoversEachStepOfEachTileOnce) {
    for (const Tiling& tiling : {Tiling{128, 128, 8, 2, 1}, Tiling{64, 32, 32, 4, 1}, Tiling{256, 256, 64, 1, 2}}) {
        for (const int sms : {1, 7, 46, 132}) {
            for (const int n : {1, 31, 129, 256, 777, 1537, 2049, 3333}) {
                SCOPED_TRACE(::testing::Message() << tiling.rows << " rows, " << sms << " SMs, n = " << n);
                for (const Schedule& schedule : schedulesFor(tiling, n, sms)) expectEachStepOnce(schedule);
            }
        }
    }
    for (const Schedule& schedule : schedulesFor({128, 128, 8, 2, 1}, 32768, 132)) expectEachStepOnce(schedule);
}

TEST(MatmulSchedule, SharesStepsOnlyWhereTheLastWaveIsThin) {
    const Tiling tiling{128, 128, 8, 1, 1, costs};
    const auto fastest = [&](int n, int sms) {
        return std::ranges::min(schedulesFor(tiling, n, sms), {},
                                [&](const Schedule& schedule) { return forecastNs(tiling, schedule, sms); });
    };
    EXPECT_GE(fastest(12 * 128, 132).sharers, 4 * 12) << "144 tiles leave 12 for the second wave";
    EXPECT_EQ(fastest(12 * 128, 144).sharers, 0);
    EXPECT_EQ(fastest(12 * 128, 145).sharers, 0);
}

}  // namespace
}  // namespace warpglass::matmul

// Choose the tile by the size: forecast the time of every way to do the work, and take the least.
//
// A large tile loads the least for each multiply-add, but a small matrix has too few of them to keep every SM busy.
// Sharing a tile's steps among workers cures that too, at the price of passing sums through memory.

#pragma once

#include <cmath>
#include <vector>

#include "gpu/cuda/grid.h"
#include "gpu/experiments/matmul/planning/schedule.cuh"

namespace warpglass::matmul {

// Fitted to the times of every schedule at 15 sizes, on an H200. Only their proportions matter, which change less from
// card to card.
struct Costs {
    double stepNs;      // of one block's step, while the SM has enough blocks to be busy
    double aloneNs;     // the least that a step takes, however idle the SM is
    double tileNs;      // to start a tile and to store it
    double handOverNs;  // to pass one worker's sums to another
};

// How a kernel divides the work. The tile is that of one worker.
struct Tiling {
    int rows;
    int columns;
    int depth;  // the values of k in one step
    int blocksPerSm;
    int blocksPerWorker;
    Costs costs;
};

inline double forecastNs(const Tiling& tiling, const Schedule& schedule, int sms) {
    const Costs& costs = tiling.costs;
    const auto waveNs = [&](int workers, double steps) {
        const double blocksOnSm = cuda::blocksFor(std::int64_t{workers} * tiling.blocksPerWorker, sms);
        return costs.tileNs + steps * std::max(costs.aloneNs, blocksOnSm * costs.stepNs);
    };
    const int fullWaves = schedule.tiles() / schedule.workers;
    const int rest = schedule.tiles() % schedule.workers;
    const double fullNs = fullWaves * waveNs(schedule.workers, schedule.steps);
    if (schedule.sharers == 0) return fullNs + (rest > 0 ? waveNs(rest, schedule.steps) : 0);

    const double workersPerTile = static_cast<double>(schedule.sharers) / rest;
    const double secondTileNs = schedule.sharers % rest == 0 ? 0 : costs.tileNs;
    return fullNs + waveNs(schedule.sharers, std::ceil(schedule.steps / workersPerTile)) + secondTileNs +
           std::ceil(workersPerTile) * costs.handOverNs;
}

// Padding takes a launch, and reads and writes both factors.
inline double paddingNs(std::size_t matrixBytes) {
    constexpr double launchNs = 3000;
    constexpr double bytesPerNs = 2800;
    return launchNs + 4 * static_cast<double>(matrixBytes) / bytesPerNs;
}

// Those that are worth a forecast.
inline std::vector<Schedule> schedulesFor(const Tiling& tiling, int n, int sms) {
    constexpr int bandRows = 2048;
    constexpr int mostWorkersPerTile = 8;
    const int room = std::max(sms * tiling.blocksPerSm / tiling.blocksPerWorker, 1);
    const auto count = [n](int size) { return static_cast<int>(cuda::blocksFor(n, size)); };
    Schedule schedule{count(tiling.rows), count(tiling.columns), count(tiling.depth), bandRows / tiling.rows, room, 0};
    schedule.workers = std::min(room, schedule.tiles());
    std::vector<Schedule> all{schedule};

    const int rest = schedule.tiles() % room;
    const auto share = [&](int sharers) {
        if (sharers <= rest || sharers > std::min(room, rest * std::min(schedule.steps, mostWorkersPerTile))) return;
        schedule.workers = schedule.tiles() < room ? sharers : room;
        schedule.sharers = sharers;
        all.push_back(schedule);
    };
    for (int perTile = 2; perTile <= mostWorkersPerTile; ++perTile) share(perTile * rest);
    for (int perSm = 1; perSm <= tiling.blocksPerSm; ++perSm) share(perSm * sms / tiling.blocksPerWorker);
    return all;
}

}  // namespace warpglass::matmul

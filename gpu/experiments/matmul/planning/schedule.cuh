// Stream-K: share out the steps of k, and not only the tiles.
//
// 144 tiles on 132 SMs take two waves, and in the second nearly every SM is idle. So only full waves are dealt out as
// whole tiles. The steps of the remaining tiles are laid end to end, and cut into equal ranges, one for each worker. A
// worker is a block that stays until the end, or a cluster of them. Where the cuts fall at the same steps in every
// tile, this is called split-K.

#pragma once

#include <algorithm>
#include <cstdint>

namespace warpglass::matmul {

// Some steps of one tile of C.
struct Task {
    int tileRow = 0;
    int tileColumn = 0;
    int firstStep = 0;
    int endStep = 0;
    int helpers = 0;  // the workers just before this one, which have the tile's earlier steps

    constexpr explicit operator bool() const { return firstStep < endStep; }
};

struct Schedule {
    int tilesDown;
    int tilesAcross;
    int steps;  // in each tile
    int band;   // see taskIn
    int workers;
    int sharers;  // how many of them share the tiles that make no full wave. With 0, those are dealt out whole too

    constexpr int tiles() const { return tilesDown * tilesAcross; }

    // What a worker does in its turns 0, 1, 2 and so on, until the task is empty.
    constexpr Task task(int worker, int turn) const {
        if (sharers == 0) {
            const int tile = worker + turn * workers;
            return tile < tiles() ? taskIn(tile, 0, steps, 0) : Task{};
        }
        const int fullWaves = tiles() / workers;
        if (turn < fullWaves) return taskIn(worker + turn * workers, 0, steps, 0);
        if (worker >= sharers) return {};

        const std::int64_t sharedSteps = std::int64_t{tiles() % workers} * steps;
        const auto begin = static_cast<int>(sharedSteps * worker / sharers);
        const auto end = static_cast<int>(sharedSteps * (worker + 1) / sharers);

        // A range may reach into two tiles. The later comes first, since the next worker will wait for it.
        const int tile = (end - 1) / steps - (turn - fullWaves);
        const int start = tile * steps;
        if (start + steps <= begin) return {};
        const auto firstWorker = static_cast<int>((std::int64_t{start + 1} * sharers - 1) / sharedSteps);
        return taskIn(fullWaves * workers + tile, std::max(begin - start, 0), std::min(end - start, int{steps}),
                      worker - firstWorker);
    }

    // Tiles are numbered down the columns of a band of rows. One wave then covers a patch of C that is about square,
    // which needs the least of A and B, so that most is found in the L2 cache.
    constexpr Task taskIn(int tile, int firstStep, int endStep, int helpers) const {
        const int top = tile / (band * tilesAcross) * band;
        const int height = std::min(int{band}, tilesDown - top);
        const int inBand = tile - top * tilesAcross;
        return {top + inBand % height, inBand / height, firstStep, endStep, helpers};
    }
};

}  // namespace warpglass::matmul

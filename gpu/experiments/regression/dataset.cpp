#include "gpu/experiments/regression/dataset.h"

#include "gpu/harness/random.h"

namespace warpglass::regression {
namespace {

Samples makeSamples(std::int64_t first, std::int64_t count, double xOffset, std::int64_t seed) {
    const RandomStream positions(seed, 0);
    const RandomStream noise(seed, 1);
    Samples samples{std::vector<float>(count), std::vector<float>(count)};
#pragma omp parallel for if (count > 100'000)
    for (std::int64_t i = 0; i < count; ++i) {
        samples.x[i] = static_cast<float>(xOffset + 10 * positions.signedUniform(first + i));
        samples.y[i] = static_cast<float>(25.0 * samples.x[i] + 50 + 50 * noise.gaussian(first + i));
    }
    return samples;
}

}  // namespace

Dataset makeDataset(std::int64_t points, double xOffset, std::int64_t seed) {
    const std::int64_t training = points * 4 / 5;
    return {makeSamples(0, training, xOffset, seed), makeSamples(training, points - training, xOffset, seed)};
}

}  // namespace warpglass::regression

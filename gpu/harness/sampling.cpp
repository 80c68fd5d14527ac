#include "gpu/harness/sampling.h"

#include "support/statistics.h"

namespace warpglass {

bool StoppingRule::satisfiedBy(const std::vector<double>& samplesNs, double elapsedSeconds) const {
    const std::size_t count = samplesNs.size();
    if (count == 0) return false;
    const double secondsAfterNext = elapsedSeconds + elapsedSeconds / static_cast<double>(count);
    if (secondsAfterNext > budgetSeconds) return true;
    if (exactCount > 0) return count >= exactCount;

    const bool slow = elapsedSeconds >= slowSeconds;
    if (count >= (slow ? fewestSamples : mostSamples)) return true;
    return count >= (slow ? fewestSlowSamples : fewestSamples) && medianUncertainty(samplesNs) <= steadyUncertainty;
}

}  // namespace warpglass

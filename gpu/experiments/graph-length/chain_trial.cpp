// A graph is built and instantiated once, and launched many times. A longer one needs fewer launches, but takes longer
// to build. Solves that do not fill a last graph get a shorter one of their own.

#include "gpu/experiments/graph-length/chain_trial.h"

#include "support/clock.h"

namespace warpglass::graph_length {

void ChainTrial::allocate() {
    SolveTrial::allocate();
    const std::int64_t startNs = nowNs();
    if (solves() >= length_) whole_ = cuda::instantiate(buildChain(length_));
    if (solves() % length_ != 0) remainder_ = cuda::instantiate(buildChain(solves() % length_));
    buildNs_ = nowNs() - startNs;
}

void ChainTrial::launchSolves() {
    for (std::int64_t i = 0; i < solves() / length_; ++i) CUDA_CHECK(cudaGraphLaunch(whole_.get(), stream()));
    if (remainder_) CUDA_CHECK(cudaGraphLaunch(remainder_.get(), stream()));
}

void ChainTrial::release() {
    whole_ = {};
    remainder_ = {};
    SolveTrial::release();
}

Verdict ChainTrial::check() {
    Verdict verdict = SolveTrial::check();
    verdict.outputs["build_ns"] = static_cast<double>(buildNs_);
    return verdict;
}

}  // namespace warpglass::graph_length

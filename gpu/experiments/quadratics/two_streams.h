#pragma once

#include "gpu/cuda/owners.h"
#include "gpu/experiments/quadratics/kernels.h"

namespace warpglass::quadratics {

/// Queues solves on a main stream, with the steps that may overlap on a second one.
class TwoStreams {
public:
    /// Returns at once. Work queued on the main stream afterwards follows the whole solve.
    void enqueueSolve(Kernels& kernels, cudaStream_t main);

private:
    void makeWait(cudaStream_t waiter, cudaStream_t awaited);

    cuda::Stream side_ = cuda::makeStream();
    cuda::Event reached_ = cuda::makeEvent(cudaEventDisableTiming);
};

}  // namespace warpglass::quadratics

// One solve on two streams. A stream keeps its own work in order, and events order it against the other's.

#include "gpu/experiments/quadratics/two_streams.h"

namespace warpglass::quadratics {

void TwoStreams::enqueueSolve(Kernels& kernels, cudaStream_t main) {
    cudaStream_t side = side_.get();

    makeWait(side, main);  // fork
    kernels.launch(Step::SquareB, main);
    kernels.launch(Step::MinusFourAc, side);
    makeWait(main, side);  // join

    kernels.launch(Step::Sum, main);
    kernels.launch(Step::SquareRoot, main);

    makeWait(side, main);  // fork
    kernels.launch(Step::AddRoot, main);
    kernels.launch(Step::SubtractRoot, side);
    kernels.launch(Step::DividePlus, main);
    kernels.launch(Step::DivideMinus, side);
    makeWait(main, side);  // join
}

// The GPU does the waiting, not the host. A wait is for the event as it was last recorded, so one event serves all.
void TwoStreams::makeWait(cudaStream_t waiter, cudaStream_t awaited) {
    CUDA_CHECK(cudaEventRecord(reached_.get(), awaited));
    CUDA_CHECK(cudaStreamWaitEvent(waiter, reached_.get()));
}

}  // namespace warpglass::quadratics

// One flat graph, captured from code that was written for streams.
//
// While a stream is captured, nothing sent to it runs: each launch becomes a node, and each wait for an event an edge.
// The graph has eight kernel nodes for every solve, and no nesting.

#include "gpu/experiments/graph-length/chain_trial.h"
#include "gpu/experiments/quadratics/two_streams.h"

namespace warpglass::graph_length {
namespace {

class Flat final : public ChainTrial {
public:
    using ChainTrial::ChainTrial;

private:
    cuda::Graph buildChain(std::int64_t length) override {
        quadratics::TwoStreams streams;
        return cuda::capture(stream(), [&] {
            for (std::int64_t i = 0; i < length; ++i) streams.enqueueSolve(kernels(), stream());
        });
    }
};

}  // namespace

std::unique_ptr<Trial> makeFlat(const quadratics::Setup& setup) {
    return std::make_unique<Flat>(setup);
}

}  // namespace warpglass::graph_length

// A graph of graphs. One solve is built node by node, and a chain of child-graph nodes then repeats it.
//
// A child-graph node holds a copy of a whole graph, and finishes when all of that has finished. So one edge between
// neighbours is enough to keep the solves in order.

#include "gpu/experiments/graph-length/chain_trial.h"

namespace warpglass::graph_length {
namespace {

using quadratics::indexOf;
using quadratics::Step;
using quadratics::steps;

class ChildGraphs final : public ChainTrial {
public:
    using ChainTrial::ChainTrial;

private:
    // A kernel node for each step, with an edge from every step whose result it reads.
    cuda::Graph buildSolve() {
        cuda::Graph solve = cuda::makeGraph();
        std::array<cudaGraphNode_t, steps.size()> nodes{};
        for (const auto& [step, label, after] : steps) {
            std::vector<cudaGraphNode_t> awaited;
            for (const std::optional<Step>& earlier : after) {
                if (earlier) awaited.push_back(nodes[indexOf(*earlier)]);
            }
            const cudaKernelNodeParams kernel = kernels().node(step);
            CUDA_CHECK(
                cudaGraphAddKernelNode(&nodes[indexOf(step)], solve.get(), awaited.data(), awaited.size(), &kernel));
        }
        return solve;
    }

    cuda::Graph buildChain(std::int64_t length) override {
        const cuda::Graph solve = buildSolve();
        cuda::Graph chain = cuda::makeGraph();
        std::vector<cudaGraphNode_t> awaited;
        for (std::int64_t i = 0; i < length; ++i) {
            cudaGraphNode_t child = nullptr;
            CUDA_CHECK(cudaGraphAddChildGraphNode(&child, chain.get(), awaited.data(), awaited.size(), solve.get()));
            awaited = {child};
        }
        return chain;
    }
};

}  // namespace

std::unique_ptr<Trial> makeChildGraphs(const quadratics::Setup& setup) {
    return std::make_unique<ChildGraphs>(setup);
}

}  // namespace warpglass::graph_length

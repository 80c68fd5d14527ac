#pragma once

#include "gpu/experiments/graph-length/variants.h"
#include "gpu/experiments/quadratics/solve_trial.h"

namespace warpglass::graph_length {

/// Launches the solves `length` at a time, as graphs that a variant builds.
class ChainTrial : public quadratics::SolveTrial {
public:
    explicit ChainTrial(const quadratics::Setup& setup) : SolveTrial(setup), length_(setup.point.integer("length")) {}

    void allocate() override;
    void release() override;
    Verdict check() override;

protected:
    /// A graph of this many solves, each after the one before.
    virtual cuda::Graph buildChain(std::int64_t length) = 0;

private:
    void launchSolves() override;
    std::int64_t solvesPerLaunch() const override { return length_; }

    std::int64_t length_;
    cuda::GraphExec whole_;
    cuda::GraphExec remainder_;
    std::int64_t buildNs_ = 0;
};

}  // namespace warpglass::graph_length

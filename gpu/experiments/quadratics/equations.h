#pragma once

#include <cstdint>
#include <vector>

#include "gpu/harness/measurement.h"

namespace warpglass::quadratics {

/// The coefficients of ax² + bx + c = 0.
struct Equations {
    std::vector<float> a, b, c;
};

struct Solution {
    std::vector<float> plus;   ///< (−b + root) ÷ 2a
    std::vector<float> minus;  ///< (−b − root) ÷ 2a
    std::int64_t solves = 0;   ///< as the GPU counted them
};

/// Each has two real roots, and b ≠ 0: with b = 0 one root is the other negated, which would hide a wrong sign.
Equations makeEquations(std::int64_t count);

/// The error is the worst root's, against the formula in double and relative to its equation's larger root.
/// Every solve gives the same roots, so only their count can show that one was left out.
Verdict judge(const Equations& equations, const Solution& solution, std::int64_t solvesWanted);

}  // namespace warpglass::quadratics

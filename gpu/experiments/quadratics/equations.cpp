#include "gpu/experiments/quadratics/equations.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "gpu/harness/random.h"

namespace warpglass::quadratics {

Equations makeEquations(std::int64_t count) {
    const RandomStream random(/*seed=*/1, /*stream=*/0);
    Equations equations{std::vector<float>(count), std::vector<float>(count), std::vector<float>(count)};
    for (std::int64_t i = 0; i < count; ++i) {
        const auto awayFromZero = [&](int draw, double least) {
            const double value = random.signedUniform(3 * i + draw);
            return value + std::copysign(least, value);
        };
        // Roots of opposite signs make b² and −4ac both positive, so that their sum loses no digits.
        const double a = awayFromZero(0, 0.5);
        const double larger = awayFromZero(1, 2);
        const double smaller = -std::copysign(awayFromZero(2, 0.5), larger);
        equations.a[i] = static_cast<float>(a);
        equations.b[i] = static_cast<float>(-a * (larger + smaller));
        equations.c[i] = static_cast<float>(a * larger * smaller);
    }
    return equations;
}

Verdict judge(const Equations& equations, const Solution& solution, std::int64_t solvesWanted) {
    // The roundings of the eight steps add up to at most 4 units of roundoff. This allows twice that.
    constexpr double unitRoundoff = std::numeric_limits<float>::epsilon() / 2;
    constexpr std::size_t listedRows = 8;
    Verdict verdict{.tolerance = 8 * unitRoundoff,
                    .listing = Listing{"The first equations", {"a", "b", "c", "Root with +", "Root with −"}}};

    for (std::size_t i = 0; i < equations.a.size(); ++i) {
        const double a = equations.a[i];
        const double b = equations.b[i];
        const double c = equations.c[i];
        const double root = std::sqrt(b * b - 4 * a * c);
        const double largerRoot = (std::abs(b) + root) / std::abs(2 * a);
        const auto compare = [&](float found, double wanted) {
            const double error = std::abs(found - wanted) / largerRoot;
            if (std::isnan(error) || error > verdict.error) verdict.error = error;
            if (!verdict.passes() && verdict.reason.empty()) {
                verdict.reason = fmt::format("A root of equation {} is {}, and should be {:.8g}", i, found, wanted);
            }
        };
        compare(solution.plus[i], (-b + root) / (2 * a));
        compare(solution.minus[i], (-b - root) / (2 * a));
        if (i < listedRows) verdict.listing->rows.push_back({a, b, c, solution.plus[i], solution.minus[i]});
    }

    if (verdict.passes() && solution.solves != solvesWanted) {
        verdict.error = 1;
        verdict.reason = fmt::format("{} solves ran, and {} should have", solution.solves, solvesWanted);
    }
    return verdict;
}

}  // namespace warpglass::quadratics

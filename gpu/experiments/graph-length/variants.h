#pragma once

#include "gpu/experiments/quadratics/problem.h"

namespace warpglass::graph_length {

std::unique_ptr<Trial> makeChildGraphs(const quadratics::Setup& setup);
std::unique_ptr<Trial> makeFlat(const quadratics::Setup& setup);

}  // namespace warpglass::graph_length

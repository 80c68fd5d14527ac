#pragma once

#include "gpu/experiments/quadratics/problem.h"

namespace warpglass::launch_modes {

std::unique_ptr<Trial> makeSynchronous(const quadratics::Setup& setup);
std::unique_ptr<Trial> makeStreams(const quadratics::Setup& setup);
std::unique_ptr<Trial> makeGraph(const quadratics::Setup& setup);

}  // namespace warpglass::launch_modes

#pragma once

#include "gpu/experiments/transpose/matrix.h"
#include "gpu/harness/trial.h"

namespace warpglass::transpose {

std::unique_ptr<Trial> makeCopy(const Matrix& input);
std::unique_ptr<Trial> makeNaive(const Matrix& input);
std::unique_ptr<Trial> makeTiled(const Matrix& input);
std::unique_ptr<Trial> makePadded(const Matrix& input);

}  // namespace warpglass::transpose

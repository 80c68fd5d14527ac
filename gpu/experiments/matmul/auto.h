// Use the best library that is there, so that one program runs on every machine.
//
// The choice looks at the machine and not at the matrices. Compare it with `openblas` at small sizes, with transfers
// counted, to see when that is the wrong choice.

#pragma once

#include "gpu/experiments/matmul/trial.h"
#include "support/build.h"

namespace warpglass::matmul {

template <class T>
TrialPointer makeAuto(const Setup<T>& setup) {
    if constexpr (build::hasCuda) {
        if (setup.gpuPresent) return makeCublas(setup);
    }
    return makeOpenBlas(setup);
}

}  // namespace warpglass::matmul

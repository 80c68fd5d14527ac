#pragma once

#include "gpu/experiments/inversion/batch.h"
#include "gpu/harness/trial.h"

namespace warpglass::inversion {

/// Both must outlive the trial. All variants download into the same batch, so that its pages are mapped only once.
template <class T>
struct Setup {
    const Batch<T>& matrices;
    Batch<T>& inverses;
};

/// Takes the variant and its `block` from the point, and everything else from the matrices.
template <class T>
std::unique_ptr<Trial> makeTrial(const Setup<T>& setup, const Point& point);

template <class T>
std::unique_ptr<Trial> makeCublas(const Setup<T>& setup);
template <class T>
std::unique_ptr<Trial> makeCublasNoPivot(const Setup<T>& setup);
template <class T>
std::unique_ptr<Trial> makeCublasMatinv(const Setup<T>& setup);

}  // namespace warpglass::inversion
